// The analysis of a decision as plain text, for a font of fixed width.

import { bigChance, chances } from "../play/advice.js";
import { decimal, say } from "../i18n.js";
import { verdict } from "./phrases.js";

const WIDTH = 72;

/** Align the first column on the left, and the others on the right. @param {string[][]} rows */
function table(rows) {
  const width = (/** @type {number} */ at) => Math.max(...rows.map((row) => row[at].length));
  /** @param {string} cell @param {number} at */
  const padded = (cell, at) => (at ? cell.padStart(width(at)) : cell.padEnd(width(at)));
  return rows.map((row) => row.map(padded).join("  ").trimEnd()).join("\n");
}

/** @param {string} text */
const wrapped = (text) => text.replace(new RegExp(`(.{1,${WIDTH}})( +|$)`, "g"), "$1\n").trimEnd();

/** Forums mark a rollout with an R. @param {{plies: number, games: number}} choice */
const depth = ({ plies, games }) => (games ? "R" : String(plies));

/** @param {Decision} decision */
function rowsOf({ choices, made, doubling, position }) {
  if (doubling)
    return [
      [say("advice.cube"), say("advice.equity"), say("advice.plies")],
      ...Object.entries(doubling.equities).map(([course, equity]) => [
        say(`course.${course}`),
        decimal(equity, true, 3),
        depth(choices[0]),
      ]),
    ];
  const titles = [
    "web.review.gammon_won",
    "web.review.gammon_lost",
    "advice.equity",
    "advice.cost",
  ];
  return [
    [
      say(position.roll ? "advice.play" : "advice.cube"),
      `${say("advice.win")} %`,
      ...[...titles, "advice.plies"].map((code) => say(code)),
    ],
    ...choices.map(({ words, win, wins, losses, equity, cost, plies, games }, at) => [
      `${at + 1}. ${words}${at === made ? ` (${say("web.review.made")})` : ""}`,
      ...[win, bigChance(wins), bigChance(losses)].map((it) => decimal(100 * it, false, 1)),
      decimal(equity, true, 3),
      at ? decimal(cost, false, 3) : "",
      depth({ plies, games }),
    ]),
  ];
}

/** @param {Decision} decision */
export function analysisText(decision) {
  const { choices, position, why, doubling, made, is_deep } = decision;
  const games = Math.max(...choices.map((each) => each.games));
  const hasChoice = choices.length > 1 || position.roll;
  const sentences = [
    hasChoice
      ? verdict(decision)
      : `${say("advice.equity")}: ${decimal(choices[0].equity, true, 3)}.`,
    doubling && made !== null && say(`verdict.${doubling.verdict}`),
    ...why,
    !position.roll && chances(choices[0]),
    games ? say("web.rollout.finished", { games }) : is_deep && say("web.deep.done"),
  ];
  const words = wrapped(sentences.filter(Boolean).join(" "));
  return hasChoice ? `${table(rowsOf(decision))}\n\n${words}\n` : `${words}\n`;
}
