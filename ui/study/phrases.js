// Words about matches and their decisions.

import { COLOURS } from "../board/stacks.js";
import { settings } from "../settings.js";
import { botName, canSay, colourName, decimal, gameOf, rulesName, say } from "../words.js";

/** @param {string} name */
export const personName = (name) => name || say("web.you");

/** @param {Match} match @param {Colour} colour */
export function playerName({ people, players }, colour) {
  if (people[colour] === "") return say("web.you");
  const { name } = players[colour];
  const level = name.match(/^triktrak (\w+)$/)?.[1]; // as a record names our bots
  return level && canSay(`level.${level}`) ? botName(level) : name || colourName(colour);
}

/** The side of whoever is looking, as far as that is known. @param {Match} match */
export const ownSide = ({ people }) =>
  COLOURS.find((colour) => ["", ...settings.me].some((name) => name === people[colour])) ?? "white";

/** @param {Match} match */
export const matchKind = ({ rules, length, table }) =>
  [rulesName(rules), length ? say("record.match", { length }) : !table && say("record.money")]
    .filter(Boolean)
    .join(", ");

/** Boards of different games can look alike. @param {Match} match @param {GameListing} game */
export function gameName(match, { number, score, rules }) {
  const name = say("record.game", { number, score: `${score.white}–${score.black}` });
  return match.rules === "backgammon" ? name : `${name}, ${rulesName(gameOf(rules))}`;
}

/** @param {number | null | undefined} pr */
export const rating = (pr) => (typeof pr === "number" ? decimal(pr, false, 1) : "–");

/** @param {Decision} decision */
export const isMistake = ({ grade }) => grade === "error" || grade === "blunder";

/** The roll, or the kind of cube decision. @param {Decision} decision */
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

/** The score and the options, which the board does not show. @param {Position} position */
export function stakes({ match, jacoby, cube }) {
  if (!match) return jacoby && !cube?.owner ? say("stakes.jacoby") : "";
  const score = say("stakes.score", { ...match.score, length: match.length });
  const isAtMatchPoint =
    COLOURS.filter((each) => match.score[each] === match.length - 1).length === 1;
  const note = match.crawford ? "stakes.crawford" : isAtMatchPoint && "stakes.post_crawford";
  return cube && note ? `${score} ${say(note)}` : score;
}
