// Sentences about a table. A name in them may be a person's or a colour's, and is never declined.

import { COLOURS, otherColour } from "../board/stacks.js";
import { botName, colourName, gameOf, rulesName, say, capitalised } from "../i18n.js";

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

/** Return what a sentence calls a side: its typed name, or else its colour. @param {Pick<Setup, "seats"> | undefined} setup @param {Colour} colour */
export const sideName = (setup, colour) => setup?.seats[colour].name || colourName(colour);

/** Name the rules, and the game's place in its series. @param {Setup} setup @param {number} number */
export function gameTitle(setup, number) {
  const rules = rulesName(setup.rules);
  if (!isSeries(setup)) return say("web.one_game", { rules });
  if (setup.to_games) return say("web.game_of", { rules, number, games: setup.to_games });
  if (setup.to_points) return say("web.game_to", { rules, number, count: setup.to_points });
  return say("web.game_number", { rules, number });
}

/**
 * Say something of a player, as "you" if that is the only person at this screen.
 * @param {string} code for which the catalogue also has `${code}.you`
 * @param {Setup} setup
 * @param {Colour} colour
 * @param {Record<string, string | number>} values
 */
export const sayAbout = (code, setup, colour, values = {}) =>
  say(soleHuman(setup) === colour ? `${code}.you` : code, {
    name: sideName(setup, colour),
    ...values,
  });

/** @param {Setup} setup @param {Game} game */
export function opening(setup, { opening, starter, is_set_up }) {
  if (is_set_up) return say("web.set_up");
  if (!opening.length) return say("play.winner_starts", { name: sideName(setup, starter) });
  const [white, black] = opening[opening.length - 1];
  return say("play.opening", { white, black, name: sideName(setup, starter) });
}

/** @param {Setup} setup @param {PastTurn} turn @param {string} play written or spoken */
export const played = (setup, { colour, roll, steps }, play) =>
  sayAbout(steps.length ? "web.played" : "web.blocked", setup, colour, {
    roll: roll.join("-"),
    play,
  });

/** @param {Setup} setup @param {Call} call */
export const called = (setup, { name, colour, value }) =>
  sayAbout(`called.${name}`, setup, colour, { value });

/** @param {Setup} setup @param {Result} result */
export const gameWinner = (setup, { winner, points }) =>
  winner ? sayAbout("web.wins", setup, winner, { count: points }) : say("drawn");

/** Return how many times the stake a game counted. @param {Result} result */
export const multipleOf = ({ points, cube }) => points / cube;

/** Return the players' word for a kind of win. @param {Result} result */
export function winName(result) {
  if (!result.winner) return say("drawn");
  const isNamed = result.passed || result.forfeit || result.reason === "mother_pinned";
  return say(
    `web.win.${isNamed ? (result.forfeit ? "forfeit" : result.reason) : multipleOf(result)}`,
  );
}

/** Explain how a game ended, and why it counts what it does. @param {Result} result @param {Rules} rules @param {Setup} setup */
export function reason({ winner, reason: code, cube, passed, jacoby }, rules, setup) {
  if (!winner) return say(`drawn.${gameOf(rules.name)}`);
  const why = endingSentence(code, winner, setup);
  if (jacoby) return `${why} ${say("result.jacoby")}`;
  return cube > 1 && !passed ? `${why} ${say("result.cube", { value: cube })}` : why;
}

/** @param {string} code a game's reason, or a forfeit's cause @param {Colour} winner @param {Setup} [setup] */
function endingSentence(code, winner, setup) {
  const names = { winner: sideName(setup, winner), loser: sideName(setup, otherColour(winner)) };
  const words = say(`ending.${code}`, names);
  return `${words.startsWith(names.loser) ? words : capitalised(words)}.`;
}

/** @param {SeriesResult | null} [result] */
export const isForfeit = (result) => Boolean(result && result.cause !== "score");

/** Give the score at which a match was forfeited. @param {Table["score"]} score @param {Setup} [setup] */
export const scoreThen = (score, setup) =>
  say("web.score_then", {
    ...score,
    first: sideName(setup, "white"),
    second: sideName(setup, "black"),
  });

/** @param {Setup} setup @param {Colour} winner */
export const forfeitWinner = (setup, winner) =>
  sayAbout(isSeries(setup) ? "web.live.wins_series" : "web.live.wins", setup, winner);

/** @param {SeriesResult} result @param {Setup} [setup] */
export const forfeitCause = ({ winner, cause }, setup) =>
  winner ? endingSentence(cause, winner, setup) : "";

/**
 * Say who won a series, and how. It is empty while the series goes on, and after a single game
 * whose own result says it all.
 * @param {Setup} setup
 * @param {SeriesResult | null} result
 * @param {Table["score"]} score
 */
export function seriesResult(setup, result, score) {
  if (result?.winner && isForfeit(result)) {
    return `${forfeitWinner(setup, result.winner)}. ${forfeitCause(result, setup)}`;
  }
  if (!result || !isSeries(setup)) return "";
  const { winner } = result;
  if (!winner) return say("play.series_drawn", { most: score.white, least: score.black });
  const points = { most: score[winner], least: score[otherColour(winner)] };
  return sayAbout("web.wins_series", setup, winner, points);
}

/** Say what a side must do to lose less. @param {Standing} standing @param {Stakes} stakes */
export function ladderTask({ rung, loss }, { points, only_singles_count }) {
  if (only_singles_count) return say("web.ladder.jacoby");
  if (!rung) return say("web.ladder.foot", { points: points[loss] });
  const code = rung.checkers ? rung.ending : "bear_off";
  return say(`web.ladder.${code}`, { count: rung.checkers, points: points[rung.points] });
}

/** @param {string[]} helps */
export const helpBadge = (helps) =>
  say("web.with_help", { helps: helps.map((help) => say(`web.help.${help}`)).join(", ") });

/** Return the name of this game, if the series plays several in turn. @param {Setup} setup @param {Game} game */
export const rotationGame = (setup, { rules }) =>
  rules.name === setup.rules ? "" : gameOf(rules.name);

/** Return the text of a game's badge, which lists what is special about it. @param {Setup} setup @param {Game} game */
export function gameBadge(setup, game) {
  const { is_crawford, helps } = game;
  const name = rotationGame(setup, game);
  const marks = [
    isWatching(setup) && say("web.live.watching"),
    name && rulesName(name),
    is_crawford && say("web.crawford"),
    helps.length && helpBadge(helps),
  ];
  return marks.filter(Boolean).join(" · ");
}
