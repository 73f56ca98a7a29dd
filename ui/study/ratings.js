import { COLOURS } from "../board/stacks.js";
import { Avatar } from "../components/avatar.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { botLevel, playerName, rating } from "./phrases.js";

/** Both players, each with a large PR. @param {{match: Match, prs: ByColour<number | null> | null, bands?: ByColour<string | null>}} props */
export const Ratings = ({ match, prs, bands }) =>
  html`<div class="ratings">
    ${COLOURS.map(
      (colour) =>
        html`<div>
          <${Avatar} level=${botLevel(match.players[colour].name)} colour=${colour} />
          <bdi>${playerName(match, colour)}</bdi>
          <p><small>PR</small> <strong>${rating(prs?.[colour])}</strong></p>
          <span class="quiet"
            >${bands?.[colour] ? say(`band.${bands[colour]}`) : say("web.review.lower_is_better")}</span
          >
        </div>`,
    )}
  </div>`;
