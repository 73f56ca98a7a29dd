// The figures behind a cube decision: each side's wins, the take point and the gammon values.

import { useQuery } from "../api.js";
import { otherColour } from "../board/stacks.js";
import { html } from "../html.js";
import { ErrorMessage } from "../components/controls.js";
import { capitalised, colourName, decimal, say } from "../i18n.js";

const VISIBLE_CHANCE = 0.0005;
const LARGEST_NAMED_WIN = 3; // the ladder's wins go by their numbers

/**
 * A position, and what was found for the player on roll, so that the figures agree with the verdict.
 * @typedef {{id: string, rules: string, cube: boolean, judged: Schemas["EarlierSearch"]}} CubeQuestion
 * @typedef {Schemas["SideView"]} Side
 * @typedef {{label: string, cells: string[], isPart?: boolean}} Row
 */

/**
 * @param {Chances} chances of the player who decides
 * @param {boolean} isMover
 * @param {number | null} double_take
 */
export const judgedAs = ({ wins, losses }, isMover, double_take) =>
  isMover ? { wins, losses, double_take } : { wins: losses, losses: wins, double_take };

/** @param {Decision} decision @returns {CubeQuestion} */
export function cubeQuestion({ position, colour, choices, doubling }) {
  const take = choices.find(({ name }) => name === "take");
  const double_take = doubling?.equities.double_take ?? (take ? -take.equity : null);
  const judged = judgedAs(choices[0], colour === position.mover, double_take);
  return { id: position.xgid, rules: position.rules, cube: Boolean(position.cube), judged };
}

/** @param {number} chance */
const percent = (chance) => say("figure.percent", { number: decimal(100 * chance, false, 1) });

/** @param {Side} side */
const winning = ({ wins }) => Object.values(wins).reduce((sum, chance) => sum + chance);

/** @param {Schemas["CubeFiguresView"]} figures @param {Side[]} sides the mover's first @param {boolean} hasCube @returns {Row[]} */
function rowsOf({ take_point, dead_take_point }, sides, hasCube) {
  const [mover, opponent] = sides;
  const kinds = Object.keys(mover.wins).map(Number);
  const name = (/** @type {number} */ count) =>
    Math.max(...kinds) > LARGEST_NAMED_WIN
      ? say("web.points", { count })
      : say(`web.panel.win.${count}`);
  /** @param {string} label @param {(side: Side) => string} write */
  const row = (label, write, isPart = false) => ({ label, cells: sides.map(write), isPart });
  /** @param {number} kind @returns {(side: Side) => string} */
  const value =
    (kind) =>
    ({ gammon_values: now, gammon_values_taken: taken }) =>
      decimal(now[kind]) + (taken ? ` (${decimal(taken[kind])})` : "");
  const draw = 1 - winning(mover) - winning(opponent);
  /** @type {Row[]} */
  const rows = [row(say("advice.win"), (side) => percent(winning(side)))];
  for (const kind of kinds.length > 1 ? kinds : [])
    rows.push(row(name(kind), (side) => percent(side.wins[kind]), true));
  if (draw > VISIBLE_CHANCE) rows.push(row(say("advice.draw"), () => percent(draw)));
  rows.push(row(say("web.panel.cubeless"), (side) => decimal(side.cubeless, true, 3)));
  if (Math.abs(mover.cubeless - mover.cubeless_money) > VISIBLE_CHANCE) {
    const label = capitalised(say("record.money"));
    rows.push(row(label, (side) => decimal(side.cubeless_money, true, 3), true));
  }
  if (take_point !== null && dead_take_point !== null) {
    const dead = capitalised(say("web.panel.dead"));
    rows.push(
      { label: say("web.panel.take_point"), cells: ["", percent(take_point)] },
      { label: dead, cells: ["", percent(dead_take_point)], isPart: true },
    );
  }
  if (hasCube && kinds.length > 1) {
    const label = say(mover.gammon_values_taken ? "web.panel.value_taken" : "web.panel.value");
    rows.push(row(label, value(kinds[1])));
    rows.push(...kinds.slice(2).map((kind) => row(name(kind), value(kind), true)));
  }
  return rows;
}

/** @param {{question: CubeQuestion}} props */
export function CubeFigures({ question }) {
  const { data, error } = useQuery("POST /position/cube/figures", { body: question });
  if (!data) return html`<div class="cube-figures"><${ErrorMessage} text=${error} /></div>`;
  const colours = [data.mover, otherColour(data.mover)];
  const sides = colours.map((colour) => data.sides[colour]);
  return html`<div class="cube-figures">
    <table class="figures">
      <thead>
        <tr>
          <td></td>
          ${colours.map((colour) => html`<th scope="col">${colourName(colour)}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rowsOf(data, sides, question.cube).map(
          ({ label, cells, isPart }) =>
            html`<tr class=${isPart ? "part" : ""}>
              <th scope="row">${label}</th>
              ${cells.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}
