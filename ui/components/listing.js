import { COLOURS, otherColour } from "../board/stacks.js";
import { classes, html } from "../html.js";
import {
  gameTitle,
  gameWinner,
  helpBadge,
  isSeries,
  seatName,
  seriesResult,
  soleHuman,
} from "../play/phrases.js";
import { formatDay, formatHour, say } from "../i18n.js";
import { Avatar } from "./avatar.js";
import { Icon } from "./icon.js";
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
 * A game or a match in a list, by its latest game. Its buttons are the children.
 * @param {{game: Listing, isBrief?: boolean, below?: Child, children: Child}} props
 */
export function ListedSeries({ game, isBrief, below, children }) {
  const { setup, result, score, helps, series_result } = game;
  const state = result ? gameWinner(setup, result) : say("web.unfinished", { count: game.turns });
  const own = soleHuman(setup);
  const rival = own && setup.seats[otherColour(own)];
  const outcome = own && series_result?.winner && (series_result.winner === own ? "won" : "lost");
  const when = isBrief ? formatDay(game.time) : formatHour(game.time);
  return html`<div class=${classes({ listed: true, series: true, [outcome || "level"]: true })}>
    ${rival?.level ? html`<${Avatar} level=${rival.level} />` : html`<span class="avatar friend"><${Icon} name=${setup.live ? "link" : "people"} /></span>`}
    <div>
      <${Players}
        name=${(/** @type {Colour} */ colour) => seatName(setup, colour)}
        score=${isSeries(setup) && score}
        result=${series_result}
      />
      ${!isBrief && html`<p class="outcome">${seriesResult(setup, series_result, score) || state}</p>`}
      <p class="quiet">
        ${`${gameTitle(setup, game.number)} · ${when} `}
        ${!isBrief && helps.length > 0 && html`<span class="badge">${helpBadge(helps)}</span>`}
      </p>
    </div>
    <div class="choices">${children}</div>
    ${below}
  </div>`;
}
