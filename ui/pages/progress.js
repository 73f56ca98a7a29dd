import { useState } from "preact/hooks";
import { requestFile } from "../api.js";
import { DownloadButton } from "../components/download.js";
import { html } from "../html.js";
import { LinkButton, Select, ErrorMessage } from "../components/controls.js";
import { Empty } from "../components/empty.js";
import { LoadingOrError, Page } from "../components/page.js";
import { FigureTable } from "../study/figures.js";
import { WorkNotice, useFollowingQuery } from "../study/following.js";
import { personName, rating } from "../study/phrases.js";
import { Tabs } from "../study/tabs.js";
import { PlayerPicker, usePlayerNames } from "../study/player-picker.js";
import { topicLink, trainerLink } from "../trainers/links.js";
import { formatDate, hasText, language, list, say } from "../i18n.js";

export function ProgressPage() {
  const who = usePlayerNames();
  return who.people
    ? html`<${Progress} ...${who} />`
    : html`<${LoadingOrError} error=${who.error} />`;
}

/** @param {import("../study/player-picker.js").Who} props */
function Progress({ people, names, player, work }) {
  const [game, setGame] = useState("");
  const { data, error } = useFollowingQuery("GET /progress", { player, game: game || null }, work);
  return html`<${Page} title=${say("web.tab.progress")}>
    <${Tabs} />
    <${WorkNotice} work=${work} />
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
    <${ErrorMessage} text=${error} />
    ${data?.matches.length === 0 && !work.isBusy && html`<${Empty} words=${say("web.progress.none")}><${LinkButton} primary href="/analyse" label=${say("web.analyse.title")} /><${LinkButton} href="/drill" label=${say("web.train.title")} /><//>`}
    ${
      data?.matches[0] &&
      html`
        <${StudyNext} topics=${data.study} />
        <h2>${say("web.progress.over_time")}</h2>
        <${Chart} marks=${data.matches} />
        <h2>${say("review.kinds")}</h2>
        <${Kinds} kinds=${data.kinds} />
        <${CubeErrors} costs=${data.cube_errors} />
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
              ${topicName(kind)}
            </th>
            <td>${rating(share)}</td>
            <td>${decisions}</td>
            <td>${rating(pr)}</td>
          </tr>`,
      )}
    </tbody>
  </table>`;
}

/** @param {string} name a kind of position, or a way to go wrong with the cube */
const topicName = (name) =>
  say(hasText(`cube_error.${name}`) ? `cube_error.${name}` : `kind.${name.replaceAll(/\W/g, "_")}`);

/** @param {{costs: Schemas["CubeCost"][]}} props */
function CubeErrors({ costs }) {
  if (!costs.length) return null;
  const most = Math.max(...costs.map(({ share }) => share)) || 1;
  return html`<h2>${say("web.progress.cube")}</h2>
    <table class="figures kinds cube-errors">
      <thead>
        <tr>
          <td></td>
          <th scope="col">${say("review.share")}</th>
          <th scope="col">${say("web.progress.mistakes")}</th>
        </tr>
      </thead>
      <tbody>
        ${costs.map(
          ({ way, share, mistakes }) =>
            html`<tr>
              <th scope="row" style=${{ "--length": `${(100 * share) / most}%` }}>
                ${topicName(way)}
              </th>
              <td>${rating(share)}</td>
              <td>${mistakes}</td>
            </tr>`,
        )}
      </tbody>
    </table>`;
}

/** @param {{topics: Schemas["Topic"][]}} props */
function StudyNext({ topics }) {
  if (!topics.length) return null;
  return html`<h2>${say("web.progress.study")}</h2>
    <ol class="listings study-next">
      ${topics.map(
        ({ name, share, mistakes, blunders, trainer, rules }) =>
          html`<li class="listed" key=${name}>
            <div>
              <strong>${topicName(name)}</strong>
              <p class="quiet">
                ${say("web.progress.evidence", { mistakes, share: rating(share) })}
              </p>
            </div>
            <div class="choices">
              ${trainer && html`<${LinkButton} icon="learn" href=${trainerLink(trainer, rules)} label=${say(`web.trainer.${trainer}`)} />`}
              ${blunders > 0 && html`<${LinkButton} icon="play" href=${topicLink(name)} label=${say("web.progress.drill")} />`}
            </div>
          </li>`,
      )}
    </ol>`;
}
