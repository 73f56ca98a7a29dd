// The coordinates of everything, in pixels. The board is laid out *along* its twelve columns and *across*
// them, and on a tall screen it is turned upright, so that the checkers stay large.

import { BAR, OFF, otherColour } from "./stacks.js";

// Along the board, in column widths.
const EDGE = 0.22;
const BAR_START = EDGE + 6;
const TRAY_START = BAR_START + 1 + 6 + EDGE;
const TRAY = 0.9;
const LENGTH = TRAY_START + TRAY + EDGE;
const MOST_IN_A_TRAY = 15;

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {Spot & {width: number, height: number}} Box */
/** @typedef {{kind: "point" | "bar" | "off", along: number, far: boolean}} Slot */

export class Geometry {
  /**
   * @param {{width: number, height: number, upright: boolean}} size
   * @param {Rules} rules
   * @param {Colour} bottom whose home lies at the near side, by the trays
   * @param {boolean} clockwise
   */
  constructor({ width, height, upright }, rules, bottom, clockwise) {
    this.upright = upright;
    this.clockwise = clockwise;
    /** On parallel tracks the far player bears off at the other end, into a tray of their own. */
    this.lead = rules.is_parallel ? TRAY + EDGE : 0;
    const columns = this.lead + LENGTH;
    const [longest, widest] = this.upright ? [height, width] : [width, height];
    /** The strip of frame that holds the names of the points. */
    this.rail = Math.max(
      this.upright ? 26 : 18,
      Math.min(longest / (upright ? 22 : 30), widest / 21),
    );
    const field = Math.max(widest - 2 * this.rail, 2);
    this.diameter = Math.min((0.95 * longest) / columns, field / 10.3);
    this.column = Math.min(longest / columns, 1.4 * this.diameter);
    this.length = columns * this.column;
    this.breadth = Math.min(field, 12.4 * this.diameter) + 2 * this.rail;
    /** How far a stack may extend. It leaves a lane for the dice, and between the trays, a cube. */
    this.reach = Math.min(this.breadth / 2 - this.rail - 0.58 * this.diameter, 5 * this.diameter);
    this.die = Math.min(0.98 * this.diameter, (upright ? 0.9 : 0.8) * this.column);
    this.width = this.upright ? this.breadth : this.length;
    this.height = this.upright ? this.length : this.breadth;
    this.slots = slotsOf(rules, bottom);
  }

  /** @param {number} along in columns @param {number} depth in pixels from the near or far side */
  spot(along, depth, far = false) {
    const forward = (this.lead + along) * this.column;
    const across = far ? depth : this.breadth - depth;
    if (this.upright) return { x: this.clockwise ? across : this.breadth - across, y: forward };
    return { x: this.clockwise ? this.length - forward : forward, y: across };
  }

  /** @param {number} along the middle @param {number} columns @param {[number, number]} depths */
  box(along, columns, [from, to], far = false) {
    const a = this.spot(along - columns / 2, from, far);
    const b = this.spot(along + columns / 2, to, far);
    const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    return { x, y, width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
  }

  /** @returns {import("./case.js").Plan} */
  get plan() {
    const { length, breadth, rail, column, diameter, reach } = this;
    const x = (/** @type {number} */ along) => (this.lead + along) * column;
    const slots = Object.entries(this.slots);
    const field = { y: rail, width: 6 * column, height: breadth - 2 * rail };
    const tray = { width: TRAY * column, height: reach };
    return {
      ...{ length, breadth, rail, column, diameter, reach },
      bar: x(BAR_START + 0.5),
      fields: [EDGE, BAR_START + 1].map((along) => ({ ...field, x: x(along) })),
      trays: slots
        .filter(([, { kind }]) => kind === "off")
        .map(([, { along, far }]) => ({
          ...tray,
          x: x(along - TRAY / 2),
          y: far ? rail : breadth - rail - reach,
        })),
      points: slots
        .filter(([, { kind }]) => kind === "point")
        .map(([place, { along, far }]) => ({ x: x(along), far, isOdd: Number(place) % 2 > 0 })),
    };
  }

  /** The SVG transform that takes the plan to the screen. */
  get turning() {
    const { upright, clockwise, length, breadth } = this;
    if (upright) return clockwise ? "matrix(0 1 1 0 0 0)" : `matrix(0 1 -1 0 ${breadth} 0)`;
    return clockwise ? `matrix(-1 0 0 1 ${length} 0)` : undefined;
  }

  /** A borne-off checker, seen on its edge. */
  get slab() {
    return this.box(0, TRAY * 0.84, [0, (0.86 * this.reach) / MOST_IN_A_TRAY]);
  }

  /** @param {Place} place */
  label(place) {
    const { along, far } = this.slots[place];
    return this.spot(along, this.rail * 0.45, far);
  }

  /** The area in which a touch means this place. @param {Place} place */
  area(place) {
    const { kind, along, far } = this.slots[place];
    const depth = kind === "bar" ? this.rail + this.#barReach : this.breadth / 2;
    return this.box(along, kind === "off" ? TRAY + 2 * EDGE : 1, [0, depth], far);
  }

  /** @param {Spot} spot @returns {Place | undefined} */
  placeAt({ x, y }) {
    return Object.keys(this.slots).find((place) => {
      const area = this.area(place);
      return x >= area.x && x <= area.x + area.width && y >= area.y && y <= area.y + area.height;
    });
  }

  /** The centre of a checker. @param {Place} place @param {number} index @param {number} count */
  checker(place, index, count) {
    const { kind, along, far } = this.slots[place];
    const { rail, diameter } = this;
    if (kind === "off") {
      return this.spot(along, rail + ((index + 0.5) * this.reach) / MOST_IN_A_TRAY, far);
    }
    const reach = kind === "bar" ? this.#barReach : this.reach;
    const offset = diameter / 2 + index * Math.min(diameter, (reach - diameter) / (count - 1 || 1));
    return this.spot(along, kind === "bar" ? rail + reach - offset : rail + offset, far);
  }

  /** Upright, the dice lie in the middle of the bar. */
  get #barReach() {
    return this.upright ? this.breadth / 2 - this.rail - 2.45 * this.die : this.reach;
  }

  /** Return the cube's spot: between the trays, or at the end of the bar beside its owner's tray. @param {Place | null} tray */
  cube(tray) {
    if (!tray) return this.spot(TRAY_START + TRAY / 2, this.breadth / 2);
    return this.spot(BAR_START + 0.5, 0.45 * this.die + 2, this.slots[tray].far);
  }

  /** The middle of a player's dice: in the half at their right hand. @param {boolean} isBottom */
  dice(isBottom) {
    if (this.upright) return this.spot(BAR_START + 0.5, this.breadth / 2);
    return this.spot(BAR_START + (isBottom !== this.clockwise ? 4 : -3), this.breadth / 2);
  }
}

/** @param {Rules} rules @param {Colour} bottom @returns {Record<Place, Slot>} */
function slotsOf({ tracks, has_bar }, bottom) {
  /** @type {Record<Place, Slot>} */
  const slots = {};
  for (let point = 1; point < BAR; point++) {
    const column = point <= 12 ? 12 - point : point - 13;
    const along = EDGE + column + (column < 6 ? 0.5 : 1.5);
    slots[tracks[bottom][point]] = { kind: "point", along, far: point > 12 };
  }
  for (const track of [tracks[bottom], tracks[otherColour(bottom)]]) {
    const [first, last] = [slots[track[BAR - 1]], slots[track[1]]];
    if (has_bar) slots[track[BAR]] = { kind: "bar", along: BAR_START + 0.5, far: first.far };
    const along = last.along > BAR_START ? TRAY_START + TRAY / 2 : -TRAY / 2;
    slots[track[OFF]] = { kind: "off", along, far: last.far };
  }
  return slots;
}

/** @param {Spot} spot @returns {string} as CSS */
export const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;
