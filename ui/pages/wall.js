// A tournament on a screen that nobody touches. Its type is as large as the screen allows.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { usePolledQuery } from "../api.js";
import { Entrants } from "../club/tournament-entrants.js";
import { Brackets, Rounds } from "../club/tournament-matches.js";
import { Standings, Winners } from "../club/tournament-standings.js";
import { stageWords, termsWords } from "../club/tournament-words.js";
import { ErrorMessage } from "../components/controls.js";
import { useTitle } from "../components/page.js";
import { html } from "../html.js";
import { say } from "../i18n.js";

const TYPE = { least: 14, most: 64 }; // pixels
const STANDINGS = { rows: 14, columns: 3 }; // more rows than that begin another column
const TURN_MS = 12_000;

/** @param {{id: string}} props */
export function WallPage({ id: secret }) {
  const { data: tournament, error } = usePolledQuery(
    "GET /club/walls/{secret}",
    { secret },
    () => false,
  );
  useTitle(tournament?.terms.name ?? say("web.tournament.wall"));
  const screen = useFitting(JSON.stringify([tournament, error]));
  return html`<main class="wall" ref=${screen}>
    <header>
      <div>
        <h1><bdi>${tournament?.terms.name ?? say("web.tournament.wall")}</bdi></h1>
        ${tournament && html`<p class="quiet">${termsWords(tournament)}</p>`}
      </div>
      ${tournament && (tournament.winners.length ? html`<${Winners} tournament=${tournament} />` : html`<p class="eyebrow">${stageWords(tournament)}</p>`)}
    </header>
    <${ErrorMessage} text=${error} />
    ${tournament && html`<${Body} tournament=${tournament} />`}
  </main>`;
}

/** @param {{tournament: import("../club/tournament-words.js").Tournament}} props */
function Body({ tournament }) {
  const { stage, terms, entrants, current_round } = tournament;
  if (stage === "entries") return html`<${Entrants} tournament=${tournament} />`;
  if (terms.system === "knockout")
    return html`<div class="wall-body"><${Brackets} tournament=${tournament} /></div>`;
  const columns = Math.min(Math.ceil(entrants.length / STANDINGS.rows), STANDINGS.columns);
  const rows = Math.ceil(entrants.length / columns);
  return html`<div class="wall-body" style=${{ "--columns": columns }}>
    <section class="rounds">
      <h2 class="on-screen">${say("web.tournament.matches")}</h2>
      <${Rounds} tournament=${tournament} shown=${current_round} />
    </section>
    <section>
      <h2>${say("web.tournament.standings")}</h2>
      <div class="tables">
        ${Array.from({ length: columns }, (_, at) => html`<${Standings} tournament=${tournament} rows=${entrants.slice(at * rows, (at + 1) * rows)} />`)}
      </div>
    </section>
  </div>`;
}

/**
 * Give an element the largest type in which it fits the screen. If even the smallest does not, a
 * wide screen shows one part after another.
 * @param {string} content changes when the element's content does
 */
function useFitting(content) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const wall = /** @type {HTMLElement} */ (element.current);
    const overflows = (/** @type {Element} */ each) => each.scrollWidth > each.clientWidth + 1;
    function fit() {
      let { least, most } = TYPE;
      while (most - least > 0.5) {
        const size = (least + most) / 2;
        wall.style.setProperty("--type", `${size}px`);
        const isTooWide = [wall, ...wall.querySelectorAll(".bracket, .tables")].some(overflows);
        if (isTooWide || wall.offsetHeight > innerHeight) most = size;
        else least = size;
      }
      wall.style.setProperty("--type", `${least}px`);
    }
    fit();
    document.fonts.ready.then(fit);
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  }, [content]);
  useEffect(() => {
    const timer = setInterval(() => {
      const isAtEnd = scrollY + innerHeight >= document.body.scrollHeight - 1;
      if (innerWidth > innerHeight && innerHeight > 500)
        scrollTo({ top: isAtEnd ? 0 : scrollY + 0.9 * innerHeight, behavior: "smooth" });
    }, TURN_MS);
    const lock = navigator.wakeLock?.request().catch(() => {}); // it needs HTTPS
    return () => {
      clearInterval(timer);
      lock?.then((held) => held?.release());
    };
  }, []);
  return element;
}
