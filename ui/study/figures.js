import { html } from "../html.js";
import { decimal, language, say } from "../i18n.js";
import { rating } from "./phrases.js";

/**
 * Players' figures, side by side.
 * @param {{names: string[], players: Figures[], isMatch?: boolean}} props
 */
export function FigureTable({ names, players, isMatch }) {
  /** @param {number | null} worth */
  function result(worth) {
    if (worth === null) return "–";
    return isMatch ? worth.toLocaleString(language, { style: "percent" }) : decimal(worth, true);
  }
  /** @type {Record<string, (player: Figures) => string | number>} */
  const rows = {
    pr: ({ pr }) => rating(pr),
    band: ({ band }) => (band ? say(`band.${band}`) : "–"),
    checker_pr: ({ checker_pr }) => rating(checker_pr),
    cube_pr: ({ cube_pr }) => rating(cube_pr),
    decisions: ({ decisions }) => decisions,
    errors: ({ errors }) => errors,
    blunders: ({ blunders }) => blunders,
    luck: ({ luck }) => decimal(luck, true),
    ...(players[0].result !== null && {
      result: (player) => result(player.result),
      result_without_luck: (player) => result(player.result_without_luck),
    }),
  };
  return html`<table class="figures">
    <thead>
      <tr>
        <td></td>
        ${names.map((name) => html`<th scope="col"><bdi>${name}</bdi></th>`)}
      </tr>
    </thead>
    <tbody>
      ${Object.entries(rows).map(
        ([figure, write]) =>
          html`<tr class=${figure}>
            <th scope="row">
              ${say(`figure.${figure}`)}${figure === "pr" && html` <small>${say("web.review.lower_is_better")}</small>`}
            </th>
            ${players.map((player) => html`<td>${write(player)}</td>`)}
          </tr>`,
      )}
    </tbody>
  </table>`;
}
