// A member's page: their rating over time, their record against each opponent, and their results.

import { useState } from "preact/hooks";
import { Button, ErrorMessage } from "../components/controls.js";
import { html } from "../html.js";
import { decimal, formatDate, rulesName, say } from "../i18n.js";
import { useClubQuery, usePaging } from "./data.js";
import { MemberTools } from "./member-tools.js";
import { Badges } from "./members.js";
import { GameSelect, Initial, MemberLink, memberName, rounded, useChosenGame } from "./parts.js";
import { ResultList } from "./result-list.js";

const FIRST_RATING = 1500;
const RIVALS_AT_FIRST = 8;

/** @param {{club: import("./parts.js").Club, id: string}} props */
export function Profile({ club: { me }, id }) {
  const [chosen, choose] = useChosenGame();
  const { data: profile, error } = useClubQuery("GET /club/members/{key}", {
    key: id,
    rules: chosen,
  });
  const paging = usePaging(chosen);
  const { data: results } = useClubQuery(
    "GET /club/results",
    profile && { member: id, rules: profile.rules, ...paging.query },
  );
  if (!profile) return html`<${ErrorMessage} text=${error} />`;
  const { member, games, rules, ratings } = profile;
  const choices = [...new Set([...games, rules])];
  return html`<div class="club-bar">
      <div class="profile-name">
        <${Initial} member=${member} />
        <div>
          <h2><bdi>${memberName(member)}</bdi></h2>
          <p class="beside">
            ${games.length > 0 && choices.length === 1 && html`<span class="quiet">${rulesName(rules)}</span>`}<${Badges}
              member=${member}
              me=${me}
            />
          </p>
        </div>
      </div>
      ${games.length > 0 && choices.length > 1 && html`<${GameSelect} games=${choices} value=${rules} onChange=${choose} />`}
    </div>
    ${me && html`<${MemberTools} member=${member} me=${me} />`}
    ${
      ratings.length
        ? html`<${Figures} profile=${profile} /><${Graph} ratings=${ratings} /><${Rivals}
              profile=${profile}
            />`
        : html`<p class="quiet">${say("web.club.unrated")}</p>`
    }
    ${
      results &&
      results.length > 0 &&
      html`<h2>${say("web.club.results")}</h2>
        <${ResultList} results=${paging.shown(results)} me=${me} />${paging.buttons(results)}`
    }`;
}

/** @param {{profile: Schemas["Profile"]}} props */
function Figures({ profile: { rating, place, wins, losses, experience, pr, pr_matches } }) {
  const figures = [
    [say("web.club.rating"), rounded(rating)],
    [say("web.club.place"), place],
    [say("web.club.score"), `${wins}–${losses}`],
    [say("web.club.experience"), experience],
    [say("web.club.pr", { matches: pr_matches }), pr !== null && decimal(pr, false, 1)],
  ];
  return html`<dl class="club-figures">
    ${figures.map(
      ([label, value]) =>
        value &&
        html`<div>
          <dt>${label}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}

/** The rating after each match. @param {{ratings: Schemas["Profile"]["ratings"]}} props */
function Graph({ ratings }) {
  const values = [FIRST_RATING, ...ratings.map(([, rating]) => rating)];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const step = [10, 25, 50, 100].find((each) => most - least <= 3 * each) ?? 250;
  const [bottom, top] = [step * Math.floor(least / step), step * Math.ceil(most / step)];
  const y = (/** @type {number} */ rating) => (100 * (top - rating)) / (top - bottom);
  const levels = Array.from({ length: (top - bottom) / step + 1 }, (_, at) => bottom + at * step);
  const line = values.map((rating, at) => `${(100 * at) / ratings.length},${y(rating)}`).join(" ");
  const words = say("web.club.graph", { least: rounded(least), most: rounded(most) });
  return html`<figure class="chart rating-chart">
    <svg role="img" aria-label=${words}>
      ${levels.map((level) => html`<line x2="100%" y1="${y(level)}%" y2="${y(level)}%" /><text x="-6" y="${y(level)}%">${level}</text>`)}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <polygon points="0,100 ${line} 100,100" />
        <polyline points=${line} />
      </svg>
      <circle cx="100%" cy="${y(values[ratings.length])}%" r="4.5" />
    </svg>
    <p class="quiet ends">
      <span>${formatDate(ratings[0][0])}</span
      ><span>${formatDate(ratings[ratings.length - 1][0])}</span>
    </p>
  </figure>`;
}

/** @param {{profile: Schemas["Profile"]}} props */
function Rivals({ profile: { rivals, rules } }) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? rivals : rivals.slice(0, RIVALS_AT_FIRST);
  return html`<h2>${say("web.club.head_to_head")}</h2>
    <ul class="club-rows rivals">
      ${shown.map(
        (rival) =>
          html`<li key=${rival.id}>
            <div><${MemberLink} member=${rival} rules=${rules} /></div>
            <span
              class="share-won"
              style=${{ "--won": `${(100 * rival.wins) / (rival.wins + rival.losses)}%` }}
            ></span>
            <strong>${rival.wins}–${rival.losses}</strong>
          </li>`,
      )}
    </ul>
    ${shown.length < rivals.length && html`<${Button} icon="more" label=${say("web.club.all_rivals")} onClick=${() => setShowsAll(true)} />`}`;
}
