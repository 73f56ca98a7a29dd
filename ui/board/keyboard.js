// The keys of the board. They act only while the focus is on it.

import { announce } from "../announce.js";
import { say } from "../i18n.js";
import { latinKey } from "../keys.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/** Each key, and the catalogue code of its description. */
export const KEYS = [
  ["← ↑ → ↓", "arrows"],
  ["N", "next"],
  ["Enter", "enter"],
  ["Shift + Enter", "other"],
  ["1 – 6", "die"],
  ["S", "swap"],
  ["D", "double"],
  ["U", "undo"],
  ["H", "hint"],
  ["B", "read"],
];

/**
 * @param {KeyboardEvent} event
 * @param {object} board
 * @param {Place} board.place that has the focus
 * @param {import("./geometry.js").Geometry} board.geometry
 * @param {import("../play/use-turn.js").Control | null} board.control
 * @param {(place: Place) => void} board.focus
 * @param {() => string} board.describe
 * @param {() => void} [board.onHint]
 * @param {(kind: string) => void} [board.beforeRoll]
 */
export function handleKey(
  event,
  { place, geometry, control, focus, describe, onHint, beforeRoll },
) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = latinKey(event);
  const undo = control?.undo;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    enter: () => (control?.isWhole ? control.confirm() : control?.tap(place, event.shiftKey)),
    n: () => control && focus(nextOf(control.movable, place, event.shiftKey ? -1 : 1)),
    s: control?.swap,
    u: undo,
    backspace: undo,
    h: onHint,
    b: () => announce(describe()),
  };
  if (beforeRoll) {
    Object.assign(actions, { enter: () => beforeRoll("roll"), d: () => beforeRoll("double") });
  }
  if (key in ARROWS) focus(neighbour(geometry, place, ARROWS[key]));
  else if (/^[1-6]$/.test(key)) control?.playDie(place, Number(key));
  else if (!(key in actions)) return;
  else if (!control && !beforeRoll && key !== "b") announce(say("web.wait"));
  else if (!event.repeat) actions[key]?.();
  event.preventDefault();
}

/** @param {Place[]} places @param {Place} place @param {1 | -1} direction */
function nextOf(places, place, direction) {
  const at = places.indexOf(place);
  return (at < 0 ? places[0] : places.at((at + direction) % places.length)) ?? place;
}

/** @param {import("./geometry.js").Geometry} geometry @param {Place} place @param {number[]} way */
function neighbour(geometry, place, [right, down]) {
  const from = geometry.label(place);
  const ahead = Object.keys(geometry.slots).flatMap((other) => {
    const { x, y } = geometry.label(other);
    const [dx, dy] = [x - from.x, y - from.y];
    const isInLine = Math.abs(dx * down - dy * right) < 1;
    return isInLine && dx * right + dy * down > 0 ? [{ other, gap: Math.hypot(dx, dy) }] : [];
  });
  return ahead.sort((a, b) => a.gap - b.gap)[0]?.other ?? place;
}
