// A tournament's matches, as a list and as a bracket.

import { Icon } from "../components/icon.js";
import { classes, html } from "../html.js";
import { list, say } from "../i18n.js";
import { byRound, nameIn, placeOf, placeWords, roundWords } from "./tournament-words.js";

/** @typedef {import("./tournament-words.js").Pairing} Pairing */
/**
 * @typedef {object} Props
 * @property {import("./tournament-words.js").Tournament} tournament
 * @property {(pairing: Pairing) => (() => void) | false} [opener] gives what a tap on a match does
 */

/** @param {Props & {pairing: Pairing, note?: string}} props */
function Match({ tournament, pairing, opener, note }) {
  const { players, progress, winner, is_online } = pairing;
  const side = (/** @type {string | null} */ id) => {
    const hasWon = id && id === winner && progress !== "bye";
    const flags = {
      "player-line": true,
      victor: hasWon,
      beaten: winner && id !== winner,
      nobody: !id,
    };
    const absence = progress === "bye" ? say("web.tournament.bye") : "…";
    return html`<span class=${classes(flags)}>
      <bdi class=${id && "typed"}>${id ? nameIn(tournament, id) : absence}</bdi>
      ${hasWon && html`<${Icon} name="done" /><span class="unseen">${say("web.won")}</span>`}
    </span>`;
  };
  const state =
    (progress === "reported" && say("web.club.pending")) ||
    (progress === "walkover" && say("web.tournament.walkover")) ||
    (is_online && say("web.tournament.online"));
  const notes = [note, state].filter(Boolean).join(" · ");
  const open = opener?.(pairing);
  const flags = {
    pairing: true,
    [`is-${progress}`]: true,
    own: tournament.me && players.includes(tournament.me),
  };
  return html`<${open ? "button" : "div"} class=${classes(flags)} onClick=${open || undefined}>
    ${tournament.terms.system !== "knockout" && html`<span class="board-number">${progress !== "bye" && pairing.board}</span>`}
    <span class="both">${players.map(side)}${notes && html`<small>${notes}</small>`}</span>
  <//>`;
}

/** @param {Props & {pairings: Pairing[]}} props */
export const MatchList = ({ pairings, ...props }) =>
  html`<ul class="pairings">
    ${pairings.map((pairing) => {
      const note =
        props.tournament.terms.system === "knockout" && placeWords(props.tournament, pairing);
      return html`<li key=${placeOf(pairing)}><${Match} ...${{ pairing, note, ...props }} /></li>`;
    })}
  </ul>`;

/** Every round of a Swiss or a round robin. A screen shows one, and paper all. @param {Props & {shown: number}} props */
export const Rounds = ({ shown, ...props }) =>
  byRound(props.tournament.pairings).map(
    (pairings, index) =>
      html`<section class=${classes({ "tournament-round": true, "on-paper": index + 1 !== shown })}>
        <h3 class="on-paper">${roundWords(props.tournament, pairings[0])}</h3>
        <${MatchList} pairings=${pairings} ...${props} />
        <${SittingOut} tournament=${props.tournament} pairings=${pairings} />
      </section>`,
  );

/** Who has no match in a round of a round robin. @param {Props & {pairings: Pairing[]}} props */
function SittingOut({ tournament, pairings }) {
  const busy = new Set(pairings.flatMap(({ players }) => players));
  const free = tournament.entrants.filter(({ id, is_withdrawn }) => !is_withdrawn && !busy.has(id));
  if (tournament.terms.system !== "round_robin" || !free.length) return null;
  const names = list(free.map(({ id }) => nameIn(tournament, id)));
  return html`<p class="quiet sitting-out">${say("web.tournament.sitting_out", { names })}</p>`;
}

/** The main draw of a knockout, and its consolation if it has one. @param {Props} props */
export const Brackets = (props) =>
  [false, true].map((isConsolation) => {
    const own = props.tournament.pairings.filter((each) => each.is_consolation === isConsolation);
    const title = say(isConsolation ? "web.tournament.consolation" : "web.tournament.main");
    const rounds = byRound(own);
    /** A match with those that lead to it. A bye is left out. @param {Pairing} pairing @returns {Child} */
    function branch(pairing) {
      const { round, board, progress } = pairing;
      const feeders = (rounds[round - 2] ?? []).slice(2 * board - 2, 2 * board).map(branch);
      if (progress === "bye" && !feeders.some(Boolean)) return null;
      return html`<div class="branch" style=${{ "--earlier": round - 1 }}>
        <div class="feeders">${feeders}</div>
        <div class="tip"><${Match} pairing=${pairing} ...${props} /></div>
      </div>`;
    }
    return (
      own.length > 0 &&
      html`<section class="draw" style=${{ "--rounds": rounds.length }}>
        <h2>${title}</h2>
        <div class="bracket" role="group" aria-label=${title} tabindex="0">
          <div>
            <div class="round-names">
              ${rounds.map(([first]) => html`<h3>${roundWords(props.tournament, first)}</h3>`)}
            </div>
            ${branch(own[own.length - 1])}
          </div>
        </div>
      </section>`
    );
  });
