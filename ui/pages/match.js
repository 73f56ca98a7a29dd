import { useState } from "preact/hooks";
import { API, request, useErrand, usePolled } from "../api.js";
import { COLOURS } from "../board/stacks.js";
import { html } from "../html.js";
import { Button, LinkButton, Trouble } from "../parts/controls.js";
import { Missing, Page } from "../parts/page.js";
import { linesQuery } from "../settings.js";
import { DeleteMatch } from "../study/deleting.js";
import { FigureTable } from "../study/figures.js";
import { EditHeading } from "../study/heading.js";
import { gameName, matchKind, playerName, question, rating, verdict } from "../study/phrases.js";
import { Tabs } from "../study/tabs.js";
import { day, decimal, language, list, say } from "../words.js";

/** @param {{id: string}} props */
export function MatchPage({ id }) {
  const [requests, setRequests] = useState(0);
  /** @type {{data?: WholeMatch, error?: string}} */
  const { data: match, error } = usePolled(
    `/matches/${id}${linesQuery()}`,
    (it) => it.is_final && !it.is_deepening,
    requests,
  );
  if (!match) return html`<${Missing} error=${error} />`;
  const { players, score, details, games, reviewed, warnings, worst, scale } = match;
  const names = COLOURS.map((colour) => playerName(match, colour));
  const askAgain = () => setRequests(requests + 1);
  const { date, ...others } = details;
  const about = [matchKind(match), `${score.white}–${score.black}`, date && day(date)];
  return html`<${Page} title=${names.join(" – ")} kind="match">
    <p class="quiet">${[...about, ...Object.values(others)].filter(Boolean).join(" · ")}</p>
    <${Trouble} text=${error} />
    <div class="progress" role="status">
      ${!match.is_final && html`<progress max=${games} value=${reviewed} aria-hidden="true"></progress>`}
      ${!match.is_final && say(reviewed < games ? "web.review.progress" : "web.review.deeper", { reviewed, games })}
      ${match.is_deepening && html`<progress max=${games} value=${match.deep_games} aria-hidden="true"></progress>`}
      ${match.is_deepening && say("web.review.deep_progress", { reviewed: match.deep_games, games })}
    </div>
    <${FigureTable}
      names=${names}
      players=${COLOURS.map((each) => players[each])}
      isMatch=${match.length > 0}
    />
    <details>
      <summary>${say("web.review.what_it_means")}</summary>
      <p>${say("review.key")}</p>
    </details>
    <${Engines} match=${match} onBegun=${askAgain} />
    ${!match.is_outdated && html`<${Deepening} match=${match} onBegun=${askAgain} />`}
    ${scale !== 1 && html`<p class="quiet">${say("review.scaled", { ratio: decimal(scale, false, 1) })}</p>`}
    ${
      warnings.length > 0 &&
      html`<details>
        <summary>${say("web.review.warnings", { count: warnings.length })}</summary>
        <ul>
          ${warnings.map((warning) => html`<li>${warning}</li>`)}
        </ul>
      </details>`
    }
    <h2>${say("advice.games")}</h2>
    <ul class="listings">
      ${match.game_list.map((game) => html`<${ListedGame} ...${{ match, game }} />`)}
    </ul>
    ${worst.length > 0 && html`<h2>${say("review.worst")}</h2>`}
    <ul class="listings">
      ${worst.map(({ game, index, decision }) => {
        const at = { game, turn: decision.turn + 1, name: playerName(match, decision.colour) };
        return html`<li>
          <a class="listed" href="/match/${id}/${game}?at=${index}">
            <div>
              <p class="quiet">${say("review.at", { ...at, question: question(decision) })}</p>
              <p class="verdict ${decision.grade}">${verdict(decision)}</p>
              <p>${decision.why.slice(0, 2).join(" ")}</p>
            </div>
          </a>
        </li>`;
      })}
    </ul>
    <${Keeping} match=${match} onSaved=${askAgain} />
    <${Tabs} />
  <//>`;
}

/** The offer of the deep level, or a note that it has been used. @param {{match: WholeMatch, onBegun: () => void}} props */
function Deepening({ match: { id, games, deep_games, is_final, is_deepening }, onBegun }) {
  const errand = useErrand();
  if (deep_games === games) return html`<p class="quiet">${say("web.review.deep_done")}</p>`;
  const begin = () => request(`/matches/${id}/deep`, {}).then(onBegun);
  return html`<div class="tools">
      <${Button}
        icon="analyse"
        label=${say("web.review.deep")}
        disabled=${!is_final || is_deepening}
        onClick=${() => errand.run(begin)}
      />
    </div>
    <${Trouble} text=${errand.error} />`;
}

/** @param {{match: WholeMatch, game: GameListing}} props */
function ListedGame({ match, game }) {
  const { number, winner, points, prs } = game;
  const unwon = say(points === null ? "record.unfinished" : "record.drawn");
  const result = winner ? `${playerName(match, winner)} +${points}` : unwon;
  return html`<li>
    <a class="listed" href="/match/${match.id}/${number}">
      <div>${gameName(match, game)}: <bdi>${result}</bdi></div>
      <strong>${prs ? `PR ${COLOURS.map((each) => rating(prs[each])).join(" / ")}` : "…"}</strong>
    </a>
  </li>`;
}

/** Which engine made the review, and the offer of a fresh one. @param {{match: WholeMatch, onBegun: () => void}} props */
function Engines({ match: { id, engines, is_outdated, is_deepening }, onBegun }) {
  const errand = useErrand();
  if (!engines.length) return null;
  const names = list(engines.map((name) => name || "1"));
  const begin = () => request(`/matches/${id}/again`, {}).then(onBegun);
  if (!is_outdated) return html`<p class="quiet">${say("web.review.engine", { names })}</p>`;
  return html`<p>${say("web.review.old_engine", { names })}</p>
    <div class="tools">
      <${Button}
        primary
        icon="analyse"
        label=${say("web.review.again")}
        disabled=${is_deepening}
        onClick=${() => errand.run(begin)}
      />
    </div>
    <${Trouble} text=${errand.error} />`;
}

/** Editing a match, taking it away, or deleting it. @param {{match: WholeMatch, onSaved: () => void}} props */
function Keeping({ match, onSaved }) {
  const { id, formats, games, reviewed } = match;
  const file = (/** @type {string} */ kind) =>
    `${API}/matches/${id}/file.${kind}?language=${language}`;
  return html`<div class="tools">
    <${EditHeading} ...${{ match, onSaved }} />
    ${reviewed === games && html`<${LinkButton} download icon="save" href=${file("html")} label=${say("web.review.report")} />`}
    ${formats.map((kind) => html`<${LinkButton} download icon="save" href=${file(kind)} label=${`.${kind}`} />`)}
    <${DeleteMatch} id=${id} />
  </div>`;
}
