// What a tournament's pages say of it, and how they look things up in it.

import { formatDate, list, rulesName, say } from "../i18n.js";
import { memberName } from "./parts.js";

/** @typedef {Schemas["TournamentView"]} Tournament */
/** @typedef {Schemas["PairingView"]} Pairing */

/** @param {Tournament} tournament @param {string | null} id */
export const nameIn = ({ entrants }, id) =>
  memberName(entrants.find((each) => each.id === id) ?? { name: "" });

/** @param {Pairing} pairing */
export const isPlayable = ({ progress }) => progress === "open" || progress === "reported";

/** @param {Pairing} pairing */
export const placeOf = ({ is_consolation, round, board }) => `${is_consolation} ${round} ${board}`;

/** Sort pairings into their rounds. @param {Pairing[]} pairings */
export function byRound(pairings) {
  /** @type {Pairing[][]} */
  const rounds = [];
  for (const pairing of pairings) (rounds[pairing.round - 1] ??= []).push(pairing);
  return rounds;
}

/** @param {Schemas["TournamentSummary"]} tournament */
export const termsWords = ({ terms, time }) =>
  [
    say(`web.tournament.system.${terms.system}`),
    rulesName(terms.rules),
    say("web.brief.to_points", { count: terms.length }),
    formatDate(time).replaceAll(" ", "\u00a0"),
  ].join(" · ");

/** @param {Schemas["TournamentSummary"]} tournament */
export function stageWords({ stage, size, current_round: round, rounds, winners, terms }) {
  if (stage === "entries") return say("web.tournament.entered", { number: size });
  if (winners.length) return say("web.tournament.won_by", { names: list(winners.map(memberName)) });
  if (stage !== "playing") return say("web.tournament.finished");
  if (terms.system === "knockout") return say("web.tournament.under_way");
  return say("web.tournament.round_of", { round, rounds });
}

/** A knockout's last rounds have names. @param {Tournament} tournament @param {Pairing} pairing */
export function roundWords({ terms, rounds }, { round, is_consolation }) {
  const left = terms.system === "knockout" ? rounds - Number(is_consolation) - round : -1;
  const named = ["final", "semi_finals", "quarter_finals"][left];
  return named ? say(`web.tournament.stage.${named}`) : say("web.tournament.round", { round });
}

/** @param {Tournament} tournament @param {Pairing} pairing */
export function placeWords(tournament, pairing) {
  const [round, { board, is_consolation }] = [roundWords(tournament, pairing), pairing];
  if (is_consolation) return `${say("web.tournament.consolation")} · ${round}`;
  const isNumbered = tournament.terms.system !== "knockout";
  return isNumbered ? `${round} · ${say("web.tournament.board", { board })}` : round;
}
