import { classes, html } from "../html.js";
import { isForfeit } from "../play/phrases.js";
import { say } from "../i18n.js";

/**
 * A player's score. After a forfeit it says Won or Lost instead, as the loser may have more points.
 * @param {{points: number | string, colour: Colour, result?: SeriesResult | null}} props
 */
export function Score({ points, colour, result }) {
  if (!isForfeit(result)) {
    return html`<span class="score"
      ><span class="unseen">${say("web.score")} </span>${points}</span
    >`;
  }
  const lost = result?.winner !== colour;
  return html`<span class=${classes({ score: true, lost })}
    >${say(lost ? "web.lost" : "web.won")}</span
  >`;
}
