// A player beside the board: the face, the name, the score, the clock and the ladder.

import { Avatar } from "../components/avatar.js";
import { Score } from "../components/score.js";
import { classes, html } from "../html.js";
import { colourName, say } from "../i18n.js";
import { settings } from "../settings.js";
import { ladderTask } from "./phrases.js";

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string | null} [level] of a bot
 * @property {Standing} standing
 * @property {Stakes} stakes
 * @property {number} [score]
 * @property {SeriesResult | null} [result] of the series, where its end is being shown
 * @property {boolean} [isToPlay]
 * @property {Child} [clock]
 * @property {Child} [bubble]
 */

/** @param {Player & {colour: Colour, side: string}} props */
export function Strip({ name, level, standing, stakes, score, result, colour, side, ...rest }) {
  const hasLadder = stakes.ladder.length > 0;
  const pips = say("web.pips", { count: standing.pips });
  return html`<section
    class=${classes({ strip: true, [side]: true, "to-play": rest.isToPlay, "with-ladder": hasLadder })}
    aria-label=${colourName(colour)}
  >
    <${Avatar} ...${{ level, colour }} />
    <div class="who">
      <bdi class=${level ? undefined : "typed"}>${name}</bdi>
      ${settings.pips && html`<span class="pips" title=${pips} data-number=${standing.pips}><span>${pips}</span></span>`}
    </div>
    <div class="counts">
      ${rest.clock}
      ${score !== undefined && html`<${Score} points=${score} ...${{ colour, result }} />`}
    </div>
    ${hasLadder && html`<${Ladder} ...${{ standing, stakes }} />`} ${rest.bubble}
  </section>`;
}

/** @param {{standing: Standing, stakes: Stakes}} props */
function Ladder({ standing, stakes }) {
  const loss = stakes.points[standing.loss];
  return html`<div class="rung">
    <p class="task">${ladderTask(standing, stakes)}</p>
    <div class="ladder" role="img" aria-label=${say("web.ladder.now", { count: loss })}>
      <small>${say("web.ladder.caption")}</small>
      ${stakes.ladder.map(
        (points) => html`<span class=${classes({ now: points === loss })}>${points}</span>`,
      )}
    </div>
  </div>`;
}
