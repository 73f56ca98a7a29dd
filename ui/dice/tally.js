// Statistics of each side's rolls, beside the ranges that fair dice would give.

import { COLOURS } from "../board/stacks.js";
import { html } from "../html.js";
import { seatName } from "../play/phrases.js";
import { decimal, say } from "../i18n.js";

const SPREADS_ALLOWED = 2; // chance stays within so many standard deviations 19 times in 20
const FACES = [1, 2, 3, 4, 5, 6];
const ALL_ROLLS = FACES.flatMap((first) => FACES.map((second) => [first, second]));

/** @typedef {(roll: number[]) => number} Measure */
/** @type {Measure} */
const doubles = ([first, second]) => Number(first === second);
/** @type {Measure} */
const pips = ([first, second]) => (first === second ? 4 * first : first + second);
/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @typedef {{roll: number[], among: number[][]}} Throw with the rolls that it could have been */

/** @param {SealedDice} dice @param {Colour} colour @returns {Throw[]} */
const throwsOf = ({ games }, colour) =>
  games.flatMap(({ rolls, starter, plays_the_opening }) =>
    rolls
      .map((roll, turn) => ({
        roll,
        among: ALL_ROLLS.filter((each) => turn || !plays_the_opening || !doubles(each)),
      }))
      .filter((_, turn) => (turn % 2 === 0) === (starter === colour)),
  );

/** @param {Throw[]} throws @param {Measure} measure */
function tally(throws, measure) {
  const means = throws.map(({ among }) => sum(among.map(measure)) / among.length);
  const variances = throws.map(
    ({ among }, at) => sum(among.map((roll) => (measure(roll) - means[at]) ** 2)) / among.length,
  );
  return {
    total: sum(throws.map(({ roll }) => measure(roll))),
    mean: sum(means),
    spread: Math.sqrt(sum(variances)),
  };
}

/** @param {{total: number, mean?: number, spread: number}} figure */
function Cell({ total, mean, spread }) {
  const write = (/** @type {number} */ value) =>
    mean === undefined ? decimal(value, true, 1) : Math.max(Math.round(value), 0);
  const [least, most] = [-1, 1].map((side) => write((mean ?? 0) + side * SPREADS_ALLOWED * spread));
  return html`<td>
    <strong>${write(total)}</strong><small>${say("web.fair.usual", { least, most })}</small>
  </td>`;
}

/** @param {{dice: SealedDice, setup: Setup, luck?: ByColour<{total: number, spread: number}>}} props */
export function Tally({ dice, setup, luck }) {
  const throws = COLOURS.map((colour) => throwsOf(dice, colour));
  /** @param {string} label @param {Child[]} cells */
  const row = (label, cells) =>
    html`<tr>
      <th scope="row">${label}</th>
      ${cells}
    </tr>`;
  /** @param {Measure} measure */
  const cells = (measure) => throws.map((each) => html`<${Cell} ...${tally(each, measure)} />`);
  return html`<table class="tally">
    <tr>
      <td></td>
      ${COLOURS.map((colour) => html`<th scope="col"><span class="disc ${colour}"></span> <bdi>${seatName(setup, colour)}</bdi></th>`)}
    </tr>
    ${row(
      say("web.fair.rolls"),
      throws.map((each) => html`<td><strong>${each.length}</strong></td>`),
    )}
    ${row(say("web.fair.doubles"), cells(doubles))} ${row(say("web.fair.pips"), cells(pips))}
    ${
      luck &&
      row(
        say("figure.luck"),
        COLOURS.map((colour) => html`<${Cell} ...${luck[colour]} />`),
      )
    }
  </table>`;
}
