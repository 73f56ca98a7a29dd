import { useState } from "preact/hooks";
import { API, useAnswer } from "../api.js";
import { html } from "../html.js";
import { LinkButton, Select, Trouble } from "../parts/controls.js";
import { Missing, Page } from "../parts/page.js";
import { FigureTable } from "../study/figures.js";
import { personName, rating } from "../study/phrases.js";
import { Tabs } from "../study/tabs.js";
import { WhoIsMe, useMe } from "../study/who.js";
import { day, language, list, say } from "../words.js";

export function ProgressPage() {
  const { people, error, names, query } = useMe();
  const [game, setGame] = useState("");
  /** @type {{data?: Progress, error?: string}} */
  const { data, error: trouble } = useAnswer(
    people && `/progress?${query}${game && `&game=${game}`}`,
  );
  if (!people) return html`<${Missing} error=${error} />`;
  return html`<${Page} title=${say("web.tab.progress")}>
    <${Tabs} />
    <${WhoIsMe} ...${{ people, names }} />
    ${
      (game || data?.games[1]) &&
      html`<${Select}
        label=${say("web.new.rules")}
        value=${game}
        onChange=${setGame}
        choices=${[["", say("web.progress.all_games")], ...(data?.games ?? []).map((each) => [each, say(`rules.${each}`)])]}
      />`
    }
    <${Trouble} text=${trouble} />
    ${data?.matches.length === 0 && html`<p>${say("web.progress.none")}</p>`}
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
          <${LinkButton}
            download
            icon="save"
            href="${API}/drills/deck.apkg?${query}&language=${language}"
            label=${say("web.drill.anki")}
          />
        </div>
      `
    }
  <//>`;
}

/** A dot for each match, and a line for the last few together. @param {{marks: Mark[]}} props */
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
        const words = [day(date), opponent, `PR ${rating(pr)}`].filter(Boolean).join(", ");
        return html`<a href="/match/${match}" tabindex="-1" aria-hidden="true">
          <circle cx="${x(index)}%" cy="${y(pr)}%" r="5"><title>${words}</title></circle>
        </a>`;
      })}
    </svg>
    <p class="quiet ends">
      <span>${day(marks[0].day)}</span><span>${day(marks[marks.length - 1].day)}</span>
    </p>
    <figcaption class="quiet">
      ${say("web.progress.key", { first: rating(marks[0].pr), recent: rating(marks.at(-1)?.recent_pr) })}
    </figcaption>
  </figure>`;
}

/** @param {{kinds: Progress["kinds"]}} props */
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
