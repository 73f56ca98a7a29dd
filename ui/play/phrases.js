// Sentences about a table. They name colours, not people, so that every language can decline them.

import { COLOURS, otherColour } from "../board/stacks.js";
import { botName, colourName, gameOf, rulesName, say } from "../words.js";

/** @param {Setup} setup @returns {Colour | undefined} the only person at this screen, if there is one */
export function soleHuman({ seats, live }) {
  if (live) return live.seat ?? undefined;
  const bot = COLOURS.find((colour) => seats[colour].level);
  return bot && otherColour(bot);
}

/** Whether somebody at this screen plays a colour. @param {Setup} setup @param {Colour} colour */
export const isOwn = ({ seats, live }, colour) =>
  live ? live.seat === colour : !seats[colour].level;

/** @param {Setup} setup */
export const isWatching = ({ live }) => Boolean(live && !live.seat);

/** @param {Setup} setup */
export const allowsHelp = ({ live }) => !live || live.hints;

/** @param {Setup} setup */
export const isSeries = (setup) => setup.to_games !== 1;

/** @param {Setup} setup @param {Colour} colour */
export function seatName(setup, colour) {
  const { name, level } = setup.seats[colour];
  if (level) return botName(level);
  return name || (soleHuman(setup) === colour ? say("web.you") : colourName(colour));
}

/** The rules, and which game of what series this is. @param {Setup} setup @param {number} number */
export function occasion(setup, number) {
  const rules = rulesName(setup.rules);
  if (!isSeries(setup)) return say("web.one_game", { rules });
  if (setup.to_games) return say("web.game_of", { rules, number, games: setup.to_games });
  if (setup.to_points) return say("web.game_to", { rules, number, count: setup.to_points });
  return say("web.game_number", { rules, number });
}

/**
 * @param {string} code whose words have a form ending in ".you"
 * @param {Setup} setup
 * @param {Colour} colour
 * @param {Record<string, string | number>} values
 */
export const about = (code, setup, colour, values = {}) =>
  say(soleHuman(setup) === colour ? `${code}.you` : code, { name: colourName(colour), ...values });

/** @param {Game} game */
export function opening({ opening, starter, is_set_up }) {
  if (is_set_up) return say("web.set_up");
  if (!opening.length) return say("play.winner_starts", { name: colourName(starter) });
  const [white, black] = opening[opening.length - 1];
  return say("play.opening", { white, black, name: colourName(starter) });
}

/** @param {Setup} setup @param {PastTurn} turn @param {string} play written or spoken */
export const played = (setup, { colour, roll, steps }, play) =>
  about(steps.length ? "web.played" : "web.blocked", setup, colour, { roll: roll.join("-"), play });

/** @param {Call} call */
export const isOffer = ({ call }) => call === "double" || call === "beaver";

/** @param {Setup} setup @param {Call} said */
export function called(setup, said) {
  const call = said.call === "double" && said.cube.owner ? "redouble" : said.call;
  const value = said.cube.value * (isOffer(said) ? 2 : 1);
  return about(`called.${call}`, setup, said.colour, { value });
}

/** @param {Setup} setup @param {Result} result */
export const victory = (setup, { winner, points }) =>
  winner ? about("web.wins", setup, winner, { count: points }) : say("drawn");

/** Why a game counts what it does. @param {Result} result @param {Rules} rules */
export function reason({ winner, ending, cube, passed, jacoby }, rules) {
  if (!winner) return say(`drawn.${gameOf(rules.name)}`);
  const sides = { winner: colourName(winner), loser: colourName(otherColour(winner)) };
  const why = `${say(`ending.${ending ?? (passed ? "passed" : "resigned")}`, sides)}.`;
  if (jacoby) return `${why} ${say("result.jacoby")}`;
  return cube > 1 && !passed ? `${why} ${say("result.cube", { value: cube })}` : why;
}

/** @param {Table} table between two games, or after the last */
export function seriesState({ setup, score, is_over }) {
  if (!isSeries(setup)) return "";
  if (!is_over) return say("play.score", score);
  const [leader, trailer] = COLOURS.toSorted((a, b) => score[b] - score[a]);
  const points = { most: score[leader], least: score[trailer] };
  if (points.most === points.least) return say("play.series_drawn", points);
  return about("web.wins_series", setup, leader, points);
}

/** @typedef {{value: number, onlySingles: boolean}} Stake what the cube makes of the ladder */

/** @param {Standing} standing @param {Stake} stake */
export const lossNow = ({ loss }, { value, onlySingles }) => value * (onlySingles ? 1 : loss);

/** What a side must do to lose less. @param {Standing} standing @param {Stake} stake */
export function ladderTask({ rung, loss }, { value, onlySingles }) {
  if (onlySingles) return say("web.ladder.jacoby");
  if (!rung) return say("web.ladder.foot", { points: value * loss });
  const code = rung.checkers ? rung.ending : "bear_off";
  return say(`web.ladder.${code}`, { count: rung.checkers, points: value * rung.points });
}

/** @param {string[]} helps */
export const helpMark = (helps) =>
  say("web.with_help", { helps: helps.map((help) => say(`web.help.${help}`)).join(", ") });

/** Which game of a rotation this is, if it is one. @param {Setup} setup @param {Game} game */
export const rotated = (setup, { rules }) => (rules.name === setup.rules ? "" : gameOf(rules.name));

/** What is special about a game, if anything. @param {Setup} setup @param {Game} game */
export function gameMark(setup, game) {
  const { is_crawford, helps } = game;
  const name = rotated(setup, game);
  const marks = [
    isWatching(setup) && say("web.live.watching"),
    name && rulesName(name),
    is_crawford && say("web.crawford"),
    helps.length && helpMark(helps),
  ];
  return marks.filter(Boolean).join(" · ");
}
