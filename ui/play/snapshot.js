// A snapshot of a game at some turn and step, for playback and replays.

import { diceAfter } from "../board/dice.js";
import { COLOURS, afterSteps } from "../board/stacks.js";

/** The `turn` of the opening throw. */
export const OPENING = -1;

/**
 * @param {Game} game
 * @param {number} turn how many turns are over, or OPENING
 * @param {number} step how many steps of the next are made
 */
export function snapshotOf(game, turn, step) {
  const over = game.turns.slice(0, Math.max(turn, 0));
  /** @type {PastTurn | undefined} */
  const current = game.turns[turn];
  const made = current ? [{ colour: current.colour, steps: current.steps.slice(0, step) }] : [];
  const stacks = [...over, ...made].reduce(
    (before, { colour, steps }) => afterSteps(before, game.rules, colour, steps),
    game.start,
  );
  const isMade = current && step >= current.steps.length;
  const opening = game.opening[game.opening.length - 1];
  let dice = current ? diceAfter(current.colour, current.dice, made[0].steps, false) : [];
  if (turn === OPENING && opening) {
    dice = COLOURS.map((colour, index) => ({ colour, value: opening[index], used: false }));
  }
  // The pass that the server records for a forfeit was nobody's choice, so it is not shown.
  const calls = game.calls.filter((call) => call.turn <= turn && !call.by_forfeit);
  return {
    stakes: (calls.at(-1) ?? game).stakes,
    calls: calls.filter((call) => call.turn === turn),
    stacks,
    dice,
    current,
    previous: over.at(-1),
    last: made[0] ?? over.at(-1),
    standings: (isMade ? current : (over.at(-1) ?? game)).standings,
  };
}
