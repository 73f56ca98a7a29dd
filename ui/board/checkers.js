// The checkers, animated from wherever they were last drawn.

import { useLayoutEffect, useRef } from "preact/hooks";
import { classes, html } from "../html.js";
import { translation } from "./geometry.js";
import { glideTime, useGlide } from "./motion.js";
import { heightOf, identify, isCounted } from "./stacks.js";

/**
 * @param {object} props
 * @param {import("./geometry.js").Geometry} props.geometry
 * @param {Stacks} props.stacks
 * @param {Place[]} props.movable whose top checkers are ringed
 * @param {{letter: string, gains: Record<Place, number>}} props.last the play to mark
 * @param {import("./pointer.js").HeldChecker | null} props.held
 */
export function Checkers({ geometry, stacks, movable, last, held }) {
  const checkers = useRef(/** @type {import("./stacks.js").Checker[]} */ ([]));
  const shock = useRef(/** @type {HTMLElement | null} */ (null));
  const earlier = new Map(checkers.current.map((checker) => [checker.id, checker]));
  checkers.current = identify(stacks, checkers.current);
  /** @type {Place | undefined} */
  let hitAt;
  // The order of the elements never changes, since moving one would restart its animation.
  const drawn = checkers.current.map(({ id, letter, place, index }, order) => {
    const count = heightOf(stacks, place);
    const isTop = index === count - 1;
    const isHeld = isTop && held?.place === place;
    const carried = isHeld ? held.spot : null;
    const from = earlier.get(id)?.place;
    const wasHit =
      geometry.slots[place].kind === "bar" &&
      Boolean(from && stacks[from]?.[0] && stacks[from][0] !== letter);
    if (wasHit) hitAt = from;
    const look = classes({
      checker: true,
      [letter === "w" ? "white" : "black"]: true,
      off: geometry.slots[place].kind === "off",
      held: isHeld,
      movable: isTop && movable.includes(place),
      moved: letter === last.letter && count - index <= (last.gains[place] ?? 0),
    });
    const props = {
      ...{ geometry, look, place, wasHit },
      transform: translation(carried ?? geometry.checker(place, index, count)),
      layer: carried ? checkers.current.length + 1 : order + 1,
      isCarried: Boolean(carried),
      count:
        isTop && !carried && isCounted(stacks, place) ? count - stacks[place].indexOf(letter) : 0,
    };
    return { id, node: html`<${Checker} key=${id} ...${props} />` };
  });
  useLayoutEffect(() => {
    if (!hitAt || !glideTime()) return;
    const at = translation(geometry.checker(hitAt, 0, 1));
    shock.current?.animate(
      { transform: [`${at} scale(0.9)`, `${at} scale(2.4)`], opacity: [1, 0] },
      { duration: 1.6 * glideTime(), delay: 0.7 * glideTime(), easing: "ease-out" },
    );
  });
  return html`<div class="checkers" aria-hidden="true">
    ${drawn.sort((a, b) => a.id - b.id).map(({ node }) => node)}
    <div class="shock" key="shock" ref=${shock} />
  </div>`;
}

/**
 * @param {object} props
 * @param {import("./geometry.js").Geometry} props.geometry
 * @param {string} props.look its classes
 * @param {Place} props.place
 * @param {string} props.transform
 * @param {number} props.layer
 * @param {boolean} props.isCarried
 * @param {boolean} props.wasHit
 * @param {number} props.count to write on it, or 0
 */
function Checker({ geometry, look, place, transform, layer, isCarried, wasHit, count }) {
  const element = useGlide(transform, geometry, { isCarried, wasHit });
  return html`<div
    ref=${element}
    class=${look}
    data-at=${place}
    style=${{ transform, zIndex: layer }}
  >
    <div data-count=${count > 0 && geometry.slots[place].kind !== "off" ? count : undefined} />
  </div>`;
}
