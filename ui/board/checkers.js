// The checkers, animated from wherever they were last drawn.

import { useLayoutEffect, useRef } from "preact/hooks";
import { classes, html } from "../html.js";
import { slowness } from "../settings.js";
import { translation } from "./geometry.js";
import { heightOf, identify, isCounted } from "./stacks.js";

const GLIDE_MS = 240;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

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
  checkers.current = identify(stacks, checkers.current);
  const drawn = checkers.current.map(({ id, letter, place, index }) => {
    const count = heightOf(stacks, place);
    const isTop = index === count - 1;
    const carried = isTop && held?.place === place ? held.spot : null;
    const props = {
      geometry,
      letter,
      place,
      spot: carried ?? geometry.checker(place, index, count),
      isCarried: Boolean(carried),
      isMovable: isTop && movable.includes(place),
      isMarked: letter === last.letter && count - index <= (last.gains[place] ?? 0),
      count:
        isTop && !carried && isCounted(stacks, place) ? count - stacks[place].indexOf(letter) : 0,
    };
    return { props, node: html`<${Checker} key=${id} ...${props} />` };
  });
  drawn.sort((a, b) => Number(a.props.isCarried) - Number(b.props.isCarried));
  return html`<g>${drawn.map(({ node }) => node)}</g>`;
}

/**
 * @param {object} props
 * @param {import("./geometry.js").Geometry} props.geometry
 * @param {string} props.letter
 * @param {Place} props.place
 * @param {import("./geometry.js").Spot} props.spot
 * @param {boolean} props.isCarried
 * @param {boolean} props.isMovable
 * @param {boolean} props.isMarked
 * @param {number} props.count to write on it, or 0
 */
function Checker({ geometry, letter, place, spot, isCarried, isMovable, isMarked, count }) {
  const transform = translation(spot);
  const element = useGlide(transform, geometry, isCarried);
  const radius = geometry.diameter / 2;
  const { width, height } = geometry.slab;
  const look = { checker: true, white: letter === "w", black: letter === "b", carried: isCarried };
  const body =
    geometry.slots[place].kind === "off"
      ? html`<rect class="body" x=${-width / 2} y=${-height / 2} ...${{ width, height }} rx="2" />`
      : html`
          <circle class="shadow" r=${radius} cy=${radius * 0.07} />
          <circle class="body" r=${radius * 0.96} />
          <circle class="groove" r=${radius * 0.66} />
          ${isMovable && html`<circle class="movable" r=${radius * 0.93} />`}
          ${isMarked && html`<circle class=${classes({ moved: true, ring: count })} r=${radius * (count ? 0.66 : 0.26)} />`}
          ${count > 0 && html`<text font-size=${radius * 0.9}>${count}</text>`}
        `;
  return html`<g ref=${element} class=${classes(look)} data-at=${place} style=${{ transform }}>
    ${body}
  </g>`;
}

/** @param {string} transform @param {object} geometry @param {boolean} isCarried */
function useGlide(transform, geometry, isCarried) {
  const element = useRef(/** @type {SVGGElement | null} */ (null));
  const before = useRef({ transform, geometry });
  useLayoutEffect(() => {
    const node = /** @type {SVGGElement} */ (element.current);
    const [gliding] = node.getAnimations();
    const from = gliding ? getComputedStyle(node).transform : before.current.transform;
    const hasMoved = before.current.geometry === geometry && from !== transform;
    before.current = { transform, geometry };
    gliding?.cancel();
    if (hasMoved && !isCarried && !reducedMotion.matches && slowness()) {
      const timing = { duration: GLIDE_MS * slowness(), easing: "cubic-bezier(0.2, 0.6, 0.3, 1)" };
      node.animate({ transform: [from, transform] }, timing);
    }
  }, [transform, geometry]);
  return element;
}
