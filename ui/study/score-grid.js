// One cube decision at every score. A letter in each cell says what its colour says.

import { useState } from "preact/hooks";
import { useQuery } from "../api.js";
import { otherColour } from "../board/stacks.js";
import { html } from "../html.js";
import { ErrorMessage, Select } from "../components/controls.js";
import { capitalised, colourName, decimal, say } from "../i18n.js";
import { positionLink } from "./links.js";

const LENGTHS = [3, 5, 7, 9, 11, 15, 25];
const USUAL_LENGTH = 7;
/** Each action with its class and its words, in the order of the letters in the catalogue. */
const ACTIONS = [
  ["no double", "wait", "course.no_double"],
  ["double, take", "take", "course.double_take"],
  ["double, pass", "pass", "course.double_pass"],
  ["too good", "play-on", "web.grid.too_good"],
];

/** @param {string | null} action null for a dead cube */
function lookOf(action) {
  const at = ACTIONS.findIndex(([name]) => name === action);
  if (at < 0) return { kind: "dead", letter: "–", words: say("web.grid.dead") };
  const [, kind, code] = ACTIONS[at];
  return { kind, letter: say("web.grid.letters").split(" ")[at], words: say(code) };
}

/** Whether the mover could double at some score. @param {Position} position */
export const hasGrid = ({ roll, cube, cube_limit, mover }) =>
  Boolean(!roll && cube && cube.owner !== otherColour(mover) && cube.value !== cube_limit);

/** @param {{position: Position}} props */
export function ScoreGrid({ position }) {
  const { xgid: id, rules, mover, match } = position;
  const colours = [mover, otherColour(mover)];
  const own = match && colours.map((colour) => match.length - match.score[colour]);
  const isListed = match && match.length > 1 && match.length <= Math.max(...LENGTHS);
  const [length, setLength] = useState(isListed ? match.length : USUAL_LENGTH);
  const lengths = [...new Set([...LENGTHS, isListed ? match.length : USUAL_LENGTH])];
  const { data, error } = useQuery("GET /position/cube/scores", { id, rules, cube: true, length });
  const [doubler, taker] = colours.map(colourName);

  /** @param {Schemas["ScoreCell"]} cell */
  function link({ xgid, needs, action, equities }) {
    const { kind, letter, words } = lookOf(action);
    const points = (needs ?? []).map((need, at) => [colours[at], length - need]);
    const score = needs
      ? say("stakes.score", { ...Object.fromEntries(points), length })
      : `${capitalised(say("record.money"))}.`;
    const figures = Object.entries(equities).map(
      ([course, equity]) => `${say(`course.${course}`)} ${decimal(equity, true, 3)}`,
    );
    const label = [`${letter}: ${words}.`, score, ...figures].join("\n");
    return html`<a
      class="action ${kind}"
      href=${positionLink({ ...position, xgid })}
      title=${label}
      aria-label=${label}
      aria-current=${String(needs) === String(own) && !match?.crawford ? "true" : undefined}
      >${letter}</a
    >`;
  }

  const shown = new Set(data?.rows.flat().map(({ action }) => action));
  const keys = [...ACTIONS.map(([name]) => name), ...(shown.has(null) ? [null] : [])].map(lookOf);
  return html`<div class="score-grid">
    <div class="above">
      <${Select}
        label=${say("web.grid.length")}
        value=${String(length)}
        choices=${lengths.sort((a, b) => a - b).map((each) => [`${each}`, `${each}`])}
        onChange=${(/** @type {string} */ text) => setLength(Number(text))}
      />
      ${data && html`<p>${capitalised(say("record.money"))} ${link(data.money)}</p>`}
    </div>
    <${ErrorMessage} text=${error} />
    ${!data && !error && html`<p role="status">${say("web.thinking")}</p>`}
    ${
      data &&
      html`<div class="scores">
        <table aria-label=${say("web.grid.title")}>
          <tr>
            <td></td>
            ${data.rows[0].map(({ needs }) => html`<th scope="col">${needs?.[1]}</th>`)}
          </tr>
          ${data.rows.map(
            (row) =>
              html`<tr>
                <th scope="row">${row[0].needs?.[0]}</th>
                ${row.map((cell) => html`<td>${link(cell)}</td>`)}
              </tr>`,
          )}
        </table>
      </div>`
    }
    <div class="key">
      ${keys.map(({ kind, letter, words }) => html`<p><span class="action ${kind}">${letter}</span> ${words}</p>`)}
    </div>
    <p class="quiet">${say("web.grid.key", { doubler, taker })}</p>
  </div>`;
}
