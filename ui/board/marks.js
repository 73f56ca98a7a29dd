// Overlays: the names of the points, where checkers were, where they may land, a play as arrows, and the way home.

import { html } from "../html.js";
import { settings } from "../settings.js";
import { BAR, OFF, afterSteps, heightOf, isCounted } from "./stacks.js";

const CLEAR_OF_COUNT = 0.34; // of a checker's diameter

/** @typedef {import("./geometry.js").Geometry} Geometry */
/** @typedef {import("./geometry.js").Spot} Spot */

/** @param {Geometry} geometry @param {Stacks} stacks @param {Place} place @param {number} more */
function above(geometry, stacks, place, more = 1) {
  const height = heightOf(stacks, place) + more;
  return geometry.checker(place, height - 1, height);
}

/** The names of the points, and the count of each tray. @param {{geometry: Geometry, names: import("./names.js").Names, stacks: Stacks}} props */
export function Labels({ geometry, names, stacks }) {
  const { slots, rail, upright } = geometry;
  /** @param {Place} place */
  function label(place) {
    if (slots[place].kind === "off") return stacks[place]?.length;
    return slots[place].kind === "point" && settings.numbers !== "none" && names.point(place);
  }
  return html`<g class="labels" font-size=${upright ? rail * 0.44 : Math.max(12, rail * 0.48)}>
    ${Object.keys(slots).map((place) => html`<text ...${geometry.label(place)}>${label(place) || ""}</text>`)}
  </g>`;
}

/** @param {{geometry: Geometry, stacks: Stacks, gains: Record<Place, number>}} props */
export function Vacated({ geometry, stacks, gains }) {
  return Object.entries(gains).flatMap(([place, gain]) =>
    Array.from({ length: -gain }, (_, index) => {
      const { x, y } = above(geometry, stacks, place, index + 1);
      return html`<circle class="vacated" cx=${x} cy=${y} r=${geometry.diameter * 0.4} />`;
    }),
  );
}

/**
 * @param {{geometry: Geometry, stacks: Stacks, hits: Record<Place, boolean>, aim?: Place}} props
 */
export function Landings({ geometry, stacks, hits, aim }) {
  return Object.entries(hits).map(([place, hit]) => {
    const { x, y } = above(geometry, stacks, place, hit ? 0 : 1);
    const radius = geometry.diameter * (place === aim ? 0.5 : 0.34);
    return html`<circle class="landing" data-at=${place} cx=${x} cy=${y} r=${radius} />`;
  });
}

/** @typedef {{stacks: Stacks, colour: Colour, steps: Step[]}} ShownPlay */

/** @param {{geometry: Geometry, rules: Rules, play: ShownPlay}} props */
export function Arrows({ geometry, rules, play: { stacks: start, colour, steps } }) {
  const track = rules.tracks[colour];
  let stacks = start;
  const arrows = steps.map((step) => {
    const places = [track[step.source], track[step.target]];
    const from = above(geometry, stacks, places[0], 0);
    stacks = afterSteps(stacks, rules, colour, [step]);
    return { move: String(places), places, from, to: above(geometry, stacks, places[1], 0) };
  });
  return arrows.map((arrow) => {
    // Of equal moves, the top checker is shown going to the top, so that their arrows do not cross.
    const equal = arrows.filter(({ move }) => move === arrow.move);
    const ends = [arrow.from, equal.toReversed()[equal.indexOf(arrow)].to];
    const spots = ends.map((end, at) =>
      isCounted(start, arrow.places[at])
        ? toward(end, ends[1 - at], CLEAR_OF_COUNT * geometry.diameter)
        : end,
    );
    return html`<${Arrow} spots=${spots} width=${geometry.diameter * 0.13} />`;
  });
}

/** @param {Spot} from @param {Spot} to @param {number} pixels */
function toward(from, to, pixels) {
  const share = pixels / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}

/** @param {{geometry: Geometry, track: Place[]}} props */
export function Route({ geometry, track }) {
  const spots = [BAR - 1, 13, 12, OFF].map((point) => {
    const { along, far } = geometry.slots[track[point]];
    return geometry.spot(along, geometry.rail + geometry.reach * 0.78, far);
  });
  return html`<g class="route"><${Arrow} spots=${spots} width=${geometry.diameter * 0.16} /></g>`;
}

/** @param {{spots: Spot[], width: number}} props */
function Arrow({ spots, width }) {
  const [before, tip] = spots.slice(-2);
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  /** @param {number} back from the tip @param {number} aside */
  const near = (back, aside) => ({
    x: tip.x - width * (back * Math.cos(angle) + aside * Math.sin(angle)),
    y: tip.y - width * (back * Math.sin(angle) - aside * Math.cos(angle)),
  });
  /** @param {Spot[]} corners */
  const path = (corners) => `M${corners.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  const shaft = path([...spots.slice(0, -1), near(2.2, 0)]);
  const head = `${path([near(0.4, 0), near(2.4, 1.1), near(2.4, -1.1)])}Z`;
  return html`<g class="arrow">
    <path class="edge" d=${shaft + head} stroke-width=${width * 1.5} />
    <path d=${shaft} stroke-width=${width} />
    <path class="head" d=${head} stroke-width=${width} />
  </g>`;
}
