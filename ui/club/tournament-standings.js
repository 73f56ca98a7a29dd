// Who leads a tournament, and who has won it.

import { Icon } from "../components/icon.js";
import { classes, html } from "../html.js";
import { list, say } from "../i18n.js";
import { memberName } from "./parts.js";
import { nameIn } from "./tournament-words.js";

/** @typedef {{tournament: import("./tournament-words.js").Tournament}} Props */

const LARGEST_GRID = 14;

/**
 * A round robin that is not too large also shows who has beaten whom, where there is room.
 * @param {Props & {rows?: Schemas["EntrantView"][]}} props
 */
export function Standings({ tournament, rows = tournament.entrants }) {
  const { terms, entrants, pairings, me } = tournament;
  const isSwiss = terms.system === "swiss";
  const grid = !isSwiss && entrants.length <= LARGEST_GRID ? entrants : [];
  const hasBegun = pairings.some(({ progress }) => progress === "played");
  /** @param {string} id @param {string} other */
  function cell(id, other) {
    if (id === other) return html`<td class="cross self"></td>`;
    const met = pairings.find(({ players }) => players.includes(id) && players.includes(other));
    const isDecided = met?.winner && met.progress !== "reported";
    return html`<td class="cross">${isDecided && Number(met.winner === id)}</td>`;
  }
  return html`<table class="ladder-table standings">
    <thead>
      <tr>
        <td></td>
        <th scope="col">${say("web.club.name")}</th>
        ${grid.map((each) => html`<th scope="col" class="cross"><bdi>${[...memberName(each)].slice(0, 3).join("")}</bdi></th>`)}
        <th scope="col">${say("web.club.score")}</th>
        ${isSwiss && html`<th scope="col"><abbr title="Buchholz">BH</abbr></th>`}
        <th scope="col"><abbr title="Sonneborn–Berger">SB</abbr></th>
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr key=${row.id} class=${classes({ own: row.id === me })}>
            <td>
              ${hasBegun && html`<span class="place ${tournament.winners.length ? `place-${row.place}` : ""}">${row.place}</span>`}
            </td>
            <th scope="row">
              <bdi>${memberName(row)}</bdi>
              ${row.is_withdrawn && html`<small>${say("web.tournament.withdrawn")}</small>`}
            </th>
            ${grid.map((other) => cell(row.id, other.id))}
            <td><strong>${row.wins}–${row.losses}</strong></td>
            ${isSwiss && html`<td>${row.buchholz}</td>`}
            <td>${row.sonneborn_berger}</td>
          </tr>`,
      )}
    </tbody>
  </table>`;
}

/** @param {Props} props */
export function Winners({ tournament }) {
  const { winners, consolation_winner } = tournament;
  const name = nameIn(tournament, consolation_winner);
  return (
    winners.length > 0 &&
    html`<div class="champion">
      <${Icon} name="trophy" />
      <div>
        <p class="eyebrow">${say("web.tournament.first_place")}</p>
        <p><strong>${list(winners.map(memberName))}</strong></p>
        ${consolation_winner && html`<p>${say("web.tournament.consolation")}: <bdi>${name}</bdi></p>`}
      </div>
    </div>`
  );
}
