import { useState } from "preact/hooks";
import { requestFile, useQuery } from "../api.js";
import { DownloadButton } from "../components/download.js";
import { html } from "../html.js";
import { LinkButton, Select, ErrorMessage } from "../components/controls.js";
import { Empty } from "../components/empty.js";
import { LoadingOrError, Page } from "../components/page.js";
import { FigureTable } from "../study/figures.js";
import { personName, rating } from "../study/phrases.js";
import { Tabs } from "../study/tabs.js";
import { PlayerPicker, usePlayerNames } from "../study/player-picker.js";
import { formatDate, language, list, say } from "../i18n.js";

export function ProgressPage() {
  const { people, error, names, player } = usePlayerNames();
  const [game, setGame] = useState("");
  const { data, error: progressError } = useQuery(
    "GET /progress",
    people && { player, game: game || null },
  );
  if (!people) return html`<${LoadingOrError} error=${error} />`;
  return html`<${Page} title=${say("web.tab.progress")}>
    <${Tabs} />
    <${PlayerPicker} ...${{ people, names }} />
    ${
      (game || data?.games[1]) &&
      html`<${Select}
        label=${say("web.new.rules")}
        value=${game}
        onChange=${setGame}
        choices=${[["", say("web.progress.all_games")], ...(data?.games ?? []).map((each) => [each, say(`rules.${each}`)])]}
      />`
    }
    <${ErrorMessage} text=${progressError} />
    ${data?.matches.length === 0 && html`<${Empty} words=${say("web.progress.none")}><${LinkButton} primary href="/analyse" label=${say("web.analyse.title")} /><//>`}
    ${
      data?.matches[0] &&
      html`
        <h2>${say("web.progress.over_time")}</h2>
        <${Chart} marks=${data.matches} />
        <h2>${say("review.kinds")}</h2>
        <${Kinds} kinds=${data.kinds} />
        <h2>${say("review.all_matches")}</h2>
        <${FigureTable} names=${[list(names.map(personName))]} players=${[data.overall]} />
        <div class="tools">
          <${LinkButton} primary href="/drill" label=${say("web.drill.title")} />
          <${DownloadButton}
            file=${() => requestFile("GET /drills/deck.apkg", { player, language })}
            label=${say("web.drill.anki")}
          />
        </div>
      `
    }
  <//>`;
}

/** A dot for each match, and a line for the last few together. @param {{marks: Schemas["MatchProgress"][]}} props */
function Chart({ marks }) {
  const step = 5 * Math.ceil(Math.max(...marks.map(({ pr }) => pr), 1) / 20);
  const top = step * Math.ceil(Math.max(...marks.map(({ pr }) => pr), 1) / step);
  const x = (/** @type {number} */ index) =>
    marks.length > 1 ? 3 + (94 * index) / (marks.length - 1) : 50;
  const y = (/** @type {number} */ pr) => 100 * (1 - pr / top);
  const levels = Array.from({ length: top / step + 1 }, (_, index) => index * step);
  const trend = marks.map(({ recent_pr }, index) => `${x(index)},${y(recent_pr)}`).join(" ");
  return html`<figure class="chart">
    <svg role="group" aria-label=${say("web.progress.over_time")}>
      ${levels.map(
        (pr) =>
          html`<line x2="100%" y1="${y(pr)}%" y2="${y(pr)}%" /><text x="-6" y="${y(pr)}%"
              >${pr}</text
            >`,
      )}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points=${trend} /></svg>
      ${marks.map(({ match, day: date, opponent, pr }, index) => {
        const words = [formatDate(date), opponent, `PR ${rating(pr)}`].filter(Boolean).join(", ");
        return html`<a href="/match/${match}" tabindex="-1" aria-hidden="true">
          <circle cx="${x(index)}%" cy="${y(pr)}%" r="5"><title>${words}</title></circle>
        </a>`;
      })}
    </svg>
    <p class="quiet ends">
      <span>${formatDate(marks[0].day)}</span
      ><span>${formatDate(marks[marks.length - 1].day)}</span>
    </p>
    <figcaption class="quiet">
      ${say("web.progress.key", { first: rating(marks[0].pr), recent: rating(marks.at(-1)?.recent_pr) })}
    </figcaption>
  </figure>`;
}

/** @param {{kinds: Schemas["KindCost"][]}} props */
function Kinds({ kinds }) {
  return html`<table class="figures kinds">
    <thead>
      <tr>
        <td></td>
        <th scope="col">${say("review.share")}</th>
        <th scope="col">${say("figure.decisions")}</th>
        <th scope="col">PR</th>
      </tr>
    </thead>
    <tbody>
      ${kinds.map(
        ({ kind, decisions, pr, share }) =>
          html`<tr>
            <th scope="row" style=${{ "--length": `${(100 * share) / (kinds[0].share || 1)}%` }}>
              ${say(`kind.${kind.replaceAll(/\W/g, "_")}`)}
            </th>
            <td>${rating(share)}</td>
            <td>${decisions}</td>
            <td>${rating(pr)}</td>
          </tr>`,
      )}
    </tbody>
  </table>`;
}
