import { COLOURS } from "../board/stacks.js";
import { html } from "../html.js";
import {
  gameTitle,
  gameWinner,
  helpBadge,
  isSeries,
  seatName,
  seriesResult,
} from "../play/phrases.js";
import { formatTime, say } from "../i18n.js";
import { Score } from "./score.js";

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
 * Both players in a row, each with a colour and a score.
 * @param {{name: (colour: Colour) => string, score?: Table["score"], result: SeriesResult | null}} props
 */
export const Players = ({ name, score, result }) =>
  html`<p class="players">
    ${COLOURS.map(
      (colour) =>
        html`<span>
          <span class="disc ${colour}"></span>
          <bdi>${name(colour)}</bdi>
          ${score && html`<${Score} points=${score[colour]} ...${{ colour, result }} />`}
        </span>`,
    )}
  </p>`;

/**
 * A stored game in a list. Its buttons are the children.
 * @param {{game: Listing, children: Child}} props
 */
export function ListedGame({ game, children }) {
  const { setup, result, score, helps, series_result } = game;
  const state = result ? gameWinner(setup, result) : say("web.unfinished", { count: game.turns });
  const ending = seriesResult(setup, series_result, score);
  return html`<li class="listed">
    <div>
      <${Players}
        name=${(/** @type {Colour} */ colour) => seatName(setup, colour)}
        score=${isSeries(setup) && score}
        result=${series_result}
      />
      ${ending && html`<p>${ending}</p>`}
      <p class="beside">
        ${!result?.forfeit && html`<span>${ending ? say("web.last_game", { result: state }) : state}</span>`}
        ${helps.length > 0 && html`<span class="badge">${helpBadge(helps)}</span>`}
      </p>
      <p class="quiet">${gameTitle(setup, game.number)} · ${formatTime(game.time)}</p>
    </div>
    <div class="choices">${children}</div>
  </li>`;
}
