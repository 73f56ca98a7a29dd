// Sentences about matches and their decisions.

import { COLOURS } from "../board/stacks.js";
import { forfeitCause, isForfeit } from "../play/phrases.js";
import { settings } from "../settings.js";
import { botName, hasText, colourName, decimal, gameOf, rulesName, say } from "../i18n.js";

/** @param {string} name */
export const personName = (name) => name || say("web.you");

/** Return the level of a player who is one of our bots. @param {string} name */
export function botLevel(name) {
  const level = name.match(/^triktrak (\w+)$/)?.[1]; // so a record names them
  return level && hasText(`level.${level}`) ? level : null;
}

/** @param {Match} match @param {Colour} colour */
export function playerName(match, colour) {
  if (match.people[colour] === "") return say("web.you");
  const level = botLevel(match.players[colour].name);
  return level ? botName(level) : match.players[colour].name || colourName(colour);
}

/** Return the user's side, or White if that is not known. @param {Match} match */
export const ownSide = ({ people }) =>
  COLOURS.find((colour) => ["", ...settings.me].some((name) => name === people[colour])) ?? "white";

/** @param {Match} match */
export const matchKind = ({ rules, length, table }) =>
  [rulesName(rules), length ? say("record.match", { length }) : !table && say("record.money")]
    .filter(Boolean)
    .join(", ");

/** Name a game, with its rules, since the boards of different games can look alike. @param {Match} match @param {GameListing} game */
export function gameName(match, { number, score, rules }) {
  const name = say("record.game", { number, score: `${score.white}–${score.black}` });
  return match.rules === "backgammon" ? name : `${name}, ${rulesName(gameOf(rules))}`;
}

/** Say who won a match by a forfeit, and why. It is empty for any other match. @param {Match} match */
export function matchForfeit({ result, people }) {
  if (!result?.winner || !isForfeit(result)) return "";
  const code = people[result.winner] === "" ? "web.wins_match.you" : "web.wins_match";
  return `${say(code, { name: colourName(result.winner) })}. ${forfeitCause(result)}`;
}

/** @param {Match} match @param {GameListing} game */
export function gameResult(match, { winner, points, forfeit }) {
  if (points === null) return say("record.unfinished");
  if (!winner) return say("record.drawn");
  const values = { name: playerName(match, winner), points };
  return say(forfeit ? `record.by_${forfeit}` : "record.played", values);
}

/** @param {number | null | undefined} pr */
export const rating = (pr) => (typeof pr === "number" ? decimal(pr, false, 1) : "–");

/** @param {Decision} decision */
export const isMistake = ({ grade }) => grade === "error" || grade === "blunder";

/** Name the roll, or the kind of cube decision. @param {Decision} decision */
export const question = ({ position, subject }) =>
  position.roll?.join("-") ?? say(`review.subject.${subject}`);

/** @param {Decision} decision */
export function verdict(decision) {
  const { choices, made, cost, grade, counts, is_too_close, doubling } = decision;
  const best = choices[0].words;
  if (made === null && doubling && !is_too_close) return say(`verdict.${doubling.verdict}`);
  if (made === null) {
    return say(is_too_close ? "web.review.close_best" : "web.review.best", { best });
  }
  const values = { best, made: choices[made].words, cost: decimal(cost, false, 3) };
  if (!counts && !isMistake(decision)) return say("web.review.no_decision", values);
  if (is_too_close) {
    return say("web.review.too_close", { ...values, rival: choices[made ? 0 : 1].words });
  }
  return say(`review.${grade}`, values);
}

/** Describe the score and the options, which the board does not show. @param {Position} position */
export function describeStakes({ match, cube, stakes, is_post_crawford }) {
  if (!match) return stakes.only_singles_count ? say("stakes.jacoby") : "";
  const score = say("stakes.score", { ...match.score, length: match.length });
  const note = match.crawford ? "stakes.crawford" : is_post_crawford && "stakes.post_crawford";
  return cube && note ? `${score} ${say(note)}` : score;
}
