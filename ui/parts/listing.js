import { COLOURS } from "../board/stacks.js";
import { html } from "../html.js";
import { helpMark, isSeries, occasion, seatName, victory } from "../play/phrases.js";
import { moment, say } from "../words.js";

/** A stored game or match that cannot be read. @param {{children: Child}} props */
export const Damaged = ({ children }) =>
  html`<li class="listed">
    <div>
      <p><strong>${say("web.damaged")}</strong></p>
      <p class="quiet">${say("web.damaged.explained")}</p>
    </div>
    <div class="choices">${children}</div>
  </li>`;

/**
 * A stored game in a list, with what can be done to it.
 * @param {{game: Listing, children: Child}} props
 */
export function ListedGame({ game, children }) {
  const { setup, result, score, helps } = game;
  if (game.is_damaged) return html`<${Damaged}>${children}<//>`;
  const state = result ? victory(setup, result) : say("web.unfinished", { count: game.turns });
  return html`<li class="listed">
    <div>
      <p class="players">
        ${COLOURS.map(
          (colour) =>
            html`<span>
              <span class="disc ${colour}"></span>
              <bdi>${seatName(setup, colour)}</bdi>
              ${isSeries(setup) && html`<span class="score">${score[colour]}</span>`}
            </span>`,
        )}
      </p>
      <p class="beside">
        <span>${state}</span
        >${helps.length > 0 && html`<span class="badge">${helpMark(helps)}</span>`}
      </p>
      <p class="quiet">${occasion(setup, game.number)} · ${moment(game.time)}</p>
    </div>
    <div class="choices">${children}</div>
  </li>`;
}
