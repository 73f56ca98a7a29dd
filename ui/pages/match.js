import { useState } from "preact/hooks";
import { request, requestFile, useMutation, usePolledQuery } from "../api.js";
import { COLOURS } from "../board/stacks.js";
import { DownloadButton } from "../components/download.js";
import { html } from "../html.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { Icon } from "../components/icon.js";
import { Players } from "../components/listing.js";
import { LoadingOrError, Page } from "../components/page.js";
import { moveNumber } from "../play/move-list.js";
import { scoreThen } from "../play/phrases.js";
import { linesSetting } from "../settings.js";
import { DeleteMatch } from "../study/delete-match.js";
import { FigureTable } from "../study/figures.js";
import { EditHeading } from "../study/edit-heading.js";
import {
  gameName,
  gameResult,
  matchForfeit,
  matchKind,
  playerName,
  question,
  rating,
} from "../study/phrases.js";
import { Moments } from "../study/moments.js";
import { Ratings } from "../study/ratings.js";
import { Tabs } from "../study/tabs.js";
import { decimal, formatDate, language, list, say } from "../i18n.js";

const MOMENTS_SHOWN = 3;

/** @param {{id: string}} props */
export function MatchPage({ id }) {
  const [requests, setRequests] = useState(0);
  const { data: match, error } = usePolledQuery(
    "GET /matches/{key}",
    { key: id, in_lines: linesSetting() },
    (it) => it.is_final && !it.is_deepening,
    requests,
  );
  if (!match) return html`<${LoadingOrError} error=${error} />`;
  const { players, score, result, details, games, reviewed, warnings, worst, scale } = match;
  const names = COLOURS.map((colour) => playerName(match, colour));
  const askAgain = () => setRequests(requests + 1);
  const { date, ...others } = details;
  const forfeit = matchForfeit(match);
  const about = [
    matchKind(match),
    !forfeit && `${score.white}–${score.black}`,
    date && formatDate(date),
  ];
  const turned = match.turning_point;
  const moments = worst.map(({ game, index, decision }) => {
    const at = { game, move: moveNumber(decision.turn), name: playerName(match, decision.colour) };
    const heading = say("web.review.moment_in_game", { ...at, question: question(decision) });
    return { decision, heading, href: `/match/${id}/${game}?at=${index}` };
  });
  return html`<${Page} title=${names.join(" – ")} kind="wide match">
    <p class="quiet">${[...about, ...Object.values(others)].filter(Boolean).join(" · ")}</p>
    ${
      forfeit &&
      html`<div>
        <${Players}
          name=${(/** @type {Colour} */ colour) => playerName(match, colour)}
          ...${{ score, result }}
        />
        <p>${`${forfeit} ${scoreThen(score)}`}</p>
      </div>`
    }
    <${ErrorMessage} text=${error} />
    <div class="progress" role="status">
      ${!match.is_final && html`<progress max=${games} value=${reviewed} aria-hidden="true"></progress>`}
      ${!match.is_final && say(reviewed < games ? "web.review.progress" : "web.review.deeper", { reviewed, games })}
      ${match.is_deepening && html`<progress max=${games} value=${match.deep_games} aria-hidden="true"></progress>`}
      ${match.is_deepening && say("web.review.deep_progress", { reviewed: match.deep_games, games })}
    </div>
    <${Ratings}
      match=${match}
      prs=${{ white: players.white.pr, black: players.black.pr }}
      bands=${{ white: players.white.band, black: players.black.band }}
    />
    ${
      turned &&
      html`<a class="turning" href="/match/${id}/${turned.game}?at=${turned.index}"
        ><${Icon} name="turning" /><span>${turned.words}</span></a
      >`
    }
    ${worst.length > 0 && html`<h2>${say("review.worst")}</h2>`}
    <${Moments} match=${match} moments=${moments.slice(0, MOMENTS_SHOWN)} />
    ${
      moments.length > MOMENTS_SHOWN &&
      html`<details class="fold">
        <summary><strong>${say("web.review.more_mistakes")}</strong></summary>
        <${Moments} match=${match} moments=${moments.slice(MOMENTS_SHOWN)} />
      </details>`
    }
    <details class="fold">
      <summary><strong>${say("web.review.all_figures")}</strong></summary>
      <${FigureTable}
        names=${names}
        players=${COLOURS.map((each) => players[each])}
        isMatch=${match.length > 0}
      />
      <p class="quiet">${say("review.key")}</p>
      ${scale !== 1 && html`<p class="quiet">${say("review.scaled", { ratio: decimal(scale, false, 1) })}</p>`}
    </details>
    <h2>${say("advice.games")}</h2>
    <ul class="listings">
      ${match.game_list.map((game) => html`<${ListedGame} ...${{ match, game }} />`)}
    </ul>
    <${Engines} match=${match} onBegun=${askAgain} />
    ${!match.is_outdated && html`<${DeepReview} match=${match} onBegun=${askAgain} />`}
    ${
      warnings.length > 0 &&
      html`<details>
        <summary>${say("web.review.warnings", { count: warnings.length })}</summary>
        <ul>
          ${warnings.map((warning) => html`<li>${warning}</li>`)}
        </ul>
      </details>`
    }
    <${MatchTools} match=${match} onSaved=${askAgain} />
    <${Tabs} />
  <//>`;
}

/** The button for a deep review, or a note that it has been done. @param {{match: WholeMatch, onBegun: () => void}} props */
function DeepReview({ match: { id, games, deep_games, is_final, is_deepening }, onBegun }) {
  const mutation = useMutation();
  if (deep_games === games) return html`<p class="quiet">${say("web.review.deep_done")}</p>`;
  const begin = () => request("POST /matches/{key}/deep", { key: id }).then(onBegun);
  return html`<div class="tools">
      <${Button}
        icon="analyse"
        label=${say("web.review.deep")}
        disabled=${!is_final || is_deepening}
        onClick=${() => mutation.run(begin)}
      />
    </div>
    <${ErrorMessage} text=${mutation.error} />`;
}

/** @param {{match: WholeMatch, game: GameListing}} props */
function ListedGame({ match, game }) {
  const { number, prs } = game;
  return html`<li>
    <a class="listed" href="/match/${match.id}/${number}">
      <div>${gameName(match, game)}: <bdi>${gameResult(match, game)}</bdi></div>
      <strong>${prs ? `PR ${COLOURS.map((each) => rating(prs[each])).join(" / ")}` : "…"}</strong>
    </a>
  </li>`;
}

/** Which engine made the review, with a button to redo it if that engine is outdated. @param {{match: WholeMatch, onBegun: () => void}} props */
function Engines({ match: { id, engines, is_outdated, is_deepening }, onBegun }) {
  const mutation = useMutation();
  if (!engines.length) return null;
  const names = list(engines.map((name) => name || "1"));
  const begin = () => request("POST /matches/{key}/again", { key: id }).then(onBegun);
  if (!is_outdated) return html`<p class="quiet">${say("web.review.engine", { names })}</p>`;
  return html`<p>${say("web.review.old_engine", { names })}</p>
    <div class="tools">
      <${Button}
        primary
        icon="analyse"
        label=${say("web.review.again")}
        disabled=${is_deepening}
        onClick=${() => mutation.run(begin)}
      />
    </div>
    <${ErrorMessage} text=${mutation.error} />`;
}

/** The buttons that edit, download and delete a match. @param {{match: WholeMatch, onSaved: () => void}} props */
function MatchTools({ match, onSaved }) {
  const { id, formats, games, reviewed } = match;
  const file = (/** @type {any} */ extension) =>
    requestFile("GET /matches/{key}/file.{extension}", { key: id, extension, language });
  return html`<div class="tools">
    <${EditHeading} ...${{ match, onSaved }} />
    ${reviewed === games && html`<${DownloadButton} file=${() => file("html")} label=${say("web.review.report")} />`}
    ${formats.map((kind) => html`<${DownloadButton} file=${() => file(kind)} label=${`.${kind}`} />`)}
    <${DeleteMatch} id=${id} />
  </div>`;
}
