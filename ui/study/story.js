// How a review opens: the story of the game, and its costliest moments.

import { LinkButton, ErrorMessage } from "../components/controls.js";
import { Page } from "../components/page.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { NoteText } from "../library/notes.js";
import { moveNumber } from "../play/move-list.js";
import { go } from "../router.js";
import { Graph } from "./graph.js";
import { Moments } from "./moments.js";
import { gameName, matchForfeit, ownSide, playerName, question } from "./phrases.js";
import { Ratings } from "./ratings.js";

/** @param {Schemas["ReviewView"] & {decisions: Decision[], error?: string}} props */
export function Story({
  match,
  game,
  decisions,
  comments,
  actions,
  story,
  turning_point,
  costliest,
  is_final,
  error,
}) {
  const linkTo = (/** @type {number} */ at) => `/match/${match.id}/${game.number}?at=${at}`;
  const side = ownSide(match);
  const forfeit = game.number === match.games && matchForfeit(match);
  // The comments on the game itself, and any on an action that was not judged.
  const general = Object.entries(comments).filter(([action]) => !actions.includes(Number(action)));
  const moments = costliest.map((at) => {
    const decision = decisions[at];
    const heading = say("web.review.moment", {
      move: moveNumber(decision.turn),
      name: playerName(match, decision.colour),
      question: question(decision),
    });
    return { decision, heading, href: linkTo(at) };
  });
  return html`<${Page} title=${gameName(match, game)} kind="wide match">
    <${ErrorMessage} text=${error} />
    <div class="story">
      <div>
        <p class="lead">${[...story, forfeit].filter(Boolean).join(" ")}</p>
        ${general.map(([, text]) => html`<${NoteText} text=${text} />`)}
        ${!is_final && html`<p class="quiet" role="status">${say("web.review.deeper")}</p>`}
        <div class="tools">
          <${LinkButton}
            primary
            icon="table"
            href=${linkTo(0)}
            label=${say("web.review.every_move")}
          />
          ${turning_point !== null && html`<${LinkButton} icon="turning" href=${linkTo(turning_point)} label=${say("web.turning")} />`}
          <${LinkButton} href="/match/${match.id}" label=${say("web.review.whole_match")} />
        </div>
      </div>
      <div>
        <${Ratings} match=${match} prs=${game.prs} />
        <${Graph}
          decisions=${decisions}
          at=${turning_point ?? 0}
          side=${side}
          name=${playerName(match, side)}
          onChosen=${(/** @type {number} */ at) => go(linkTo(at))}
        />
        <p class="quiet">${say("review.graph", { name: playerName(match, side) })}</p>
      </div>
    </div>
    <h2>${say("web.review.costliest")}</h2>
    ${moments.length ? html`<${Moments} ...${{ match, moments }} />` : html`<p>${say("web.review.no_mistakes")}</p>`}
  <//>`;
}
