import { classes, html } from "../html.js";
import { translation } from "./geometry.js";

/** @typedef {{colour: Colour, value: number, used: boolean}} Die */

const SPACING = 1.18;
/** The pips of each face, as cells of a grid of three by three. A die yet to be rolled is a 0. */
const FACES = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {Colour} colour
 * @param {number[]} values in the order shown
 * @param {Step[]} steps that have been played
 * @param {boolean} isOver whether the rest cannot be played either
 * @returns {Die[]}
 */
export function diceAfter(colour, values, steps, isOver) {
  const played = steps.map(({ die }) => die);
  return values.map((value) => {
    const at = played.indexOf(value);
    if (at >= 0) played.splice(at, 1);
    return { colour, value, used: isOver || at >= 0 };
  });
}

/** @param {Colour} colour */
export const unrolledDice = (colour) => diceAfter(colour, [0, 0], [], false);

/** @param {import("./geometry.js").Geometry} geometry @param {Die[]} dice @param {Colour} bottom */
export function diceArea(geometry, dice, bottom) {
  const { x, y } = geometry.dice(dice.some(({ colour }) => colour === bottom));
  const [width, height] = [(dice.length * SPACING + 0.1) * geometry.die, 1.24 * geometry.die];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** @param {{area: import("./geometry.js").Box, size: number, dice: Die[]}} props */
export function Dice({ area, size, dice }) {
  return dice.map(({ colour, value, used }, index) => {
    const x = area.x + area.width / 2 + (index - (dice.length - 1) / 2) * SPACING * size;
    const transform = `${translation({ x, y: area.y + area.height / 2 })} scale(${size / 100})`;
    return html`<g class=${classes({ die: true, [colour]: true, used })} style=${{ transform }}>
      <g>
        <rect class="body" x="-50" y="-50" width="100" height="100" rx="20" />
        ${FACES[value].map(
          (cell) =>
            html`<circle
              r="9.5"
              cx=${((cell % 3) - 1) * 26}
              cy=${Math.floor(cell / 3 - 1) * 26}
            />`,
        )}
      </g>
    </g>`;
  });
}
