// The keys of entering a match. 1 to 6 are always dice, so the other digits choose plays.

import { useLayoutEffect } from "preact/hooks";
import { plainKey } from "../components/dice-pad.js";

/** The keys of the second and later plays. Enter takes the marked one. */
export const PLAY_KEYS = ["7", "8", "9", "0"];

/** Each key, and the catalogue code of its description. */
export const KEYS = [
  ["1 – 6", "web.edit.dice"],
  ["Enter", "web.enter.key.accept"],
  ["7 8 9 0", "web.enter.key.others"],
  ["↑ ↓", "web.enter.key.mark"],
  ["← →", "web.enter.key.step"],
  ["Backspace", "web.undo"],
  ["D", "call.double"],
  ["T", "call.take"],
  ["P", "call.pass"],
  ["B", "call.beaver"],
  ["R", "web.resign"],
  ["E", "web.enter.type"],
  ["S", "web.enter.swap"],
  ["I", "web.enter.insert"],
  ["Delete", "web.enter.delete"],
  ["End", "web.enter.end"],
];

/** @param {import("./use-entry.js").Entry} entry @param {(dialog: string) => void} open */
export function useEntryKeys(entry, open) {
  useLayoutEffect(() => {
    /** @type {Record<string, () => unknown>} */
    const actions = {
      ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((die) => [die, () => entry.addDie(die)])),
      ...Object.fromEntries(PLAY_KEYS.map((key, at) => [key, () => entry.choose(at + 1)])),
      enter: () => entry.accept(),
      " ": () => entry.accept(),
      arrowup: () => entry.mark(-1),
      arrowdown: () => entry.mark(1),
      arrowleft: () => entry.step(-1),
      arrowright: () => entry.step(1),
      backspace: () => entry.back(),
      d: () => entry.call("double"),
      t: () => entry.call("take"),
      p: () => entry.call("pass"),
      b: () => entry.call("beaver"),
      r: () => entry.draft.may_roll && open("resign"),
      e: () => entry.draft.may_roll && open("type"),
      s: () => entry.draft.spot.at || entry.send({ kind: "swap" }),
      i: () => entry.insert(),
      delete: () => entry.line && entry.send({ kind: "delete" }),
      home: () => entry.goTo({ game: entry.draft.spot.game, at: 0 }),
      end: () => entry.goTo(),
    };
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const [key, target] = [plainKey(event), /** @type {Element} */ (event.target)];
      const isForBoard = target.closest(".board") && !/^\d$/.test(key);
      const isForButton = target.closest("button, a") && ["enter", " "].includes(key);
      if (!Object.hasOwn(actions, key) || isForBoard || isForButton) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.repeat && (!key.startsWith("arrow") || entry.waiting.length)) return;
      // The next Enter is then for the play, and not for whatever was clicked last.
      /** @type {HTMLElement | null} */ (document.querySelector(".prompt .now"))?.focus({
        preventScroll: true,
      });
      entry.queue(actions[key]);
    }
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  }, []);
}
