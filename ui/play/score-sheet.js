// The games of a match, with the score after each, and the turn that decided it.

import { useQuery } from "../api.js";
import { COLOURS } from "../board/stacks.js";
import { ErrorMessage } from "../components/controls.js";
import { Icon } from "../components/icon.js";
import { html } from "../html.js";
import { gameOf, percent, rulesName, say } from "../i18n.js";
import { moveNumber } from "./move-list.js";
import { isSeries, seatName, sideName, winName } from "./phrases.js";

/** Each game links to its replay. @param {{id: string, setup: Setup}} props */
export function ScoreSheet({ id, setup }) {
  const { data: lines, error } = useQuery("GET /tables/{key}/sheet", { key: id });
  if (!lines) return html`<${ErrorMessage} text=${error} />`;
  /** @param {Schemas["SheetLine"]} line */
  const how = ({ result, rules }) =>
    [
      gameOf(rules) !== gameOf(setup.rules) && rulesName(gameOf(rules)),
      result ? winName(result) : say("record.unfinished"),
      result && result.cube > 1 && `×${result.cube}`,
    ]
      .filter(Boolean)
      .join(" · ");
  return html`<table class="figures score-sheet">
    <thead>
      <tr>
        <td></td>
        <td></td>
        ${COLOURS.map(
          (colour) =>
            html`<th scope="col">
              <span class="disc ${colour}"></span
              ><span class="unseen">${seatName(setup, colour)}</span>
            </th>`,
        )}
      </tr>
    </thead>
    <tbody>
      ${lines.map(
        (line) =>
          html`<tr>
            <th scope="row">
              <a href="/game/${id}/${line.number}">${say("play.game", { number: line.number })}</a>
            </th>
            <td>${how(line)}</td>
            ${COLOURS.map(
              (colour) =>
                html`<td class=${line.result?.winner === colour ? "won" : undefined}>
                  ${line.score[colour]}
                </td>`,
            )}
          </tr>`,
      )}
    </tbody>
  </table>`;
}

/** @param {{table: Table}} props */
export function TurningPoint({ table: { id, setup, result } }) {
  const { data: point } = useQuery("GET /tables/{key}/turning-point", { key: id });
  if (!point || !result?.winner) return null;
  const words = say("web.turning.game", {
    thrower: sideName(setup, point.colour),
    roll: point.roll.join("-"),
    before: percent(point.before),
    after: percent(point.after),
  });
  const where = { game: point.game, move: moveNumber(point.turn) };
  return html`<a class="turning" href="/game/${id}/${point.game}?turn=${point.turn}">
    <${Icon} name="turning" />
    <span
      ><strong>${say(isSeries(setup) ? "web.turning.in_game" : "web.turning.at", where)}</strong
      >${words}</span
    >
  </a>`;
}
