// A game as it stood at some moment.

import { diceAfter } from "../board/dice.js";
import { COLOURS, afterSteps, otherColour } from "../board/stacks.js";
import { isOffer } from "./phrases.js";

/** The `turn` of the opening throw. */
export const OPENING = -1;

/**
 * @param {Game} game
 * @param {number} turn how many turns are over, or OPENING
 * @param {number} step how many steps of the next are made
 */
export function momentOf(game, turn, step) {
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
  const said = game.calls.filter((call) => call.turn <= turn);
  const value = (said.at(-1) ?? game).cube?.value ?? 1;
  return {
    cube: cubeAfter(game, said.at(-1)),
    stake: { value, onlySingles: Boolean(game.jacoby && !said.at(-1)?.cube.owner) },
    calls: said.filter((call) => call.turn === turn),
    stacks,
    dice,
    current,
    previous: over.at(-1),
    last: made[0] ?? over.at(-1),
    standings: (isMade ? current : (over.at(-1) ?? game)).standings,
  };
}

/** @param {Game} game @param {Call} [last] @returns {import("../board/cube.js").ShownCube | null} */
function cubeAfter(game, last) {
  if (!last) return game.cube;
  if (!isOffer(last)) return last.cube;
  return { ...last.cube, value: 2 * last.cube.value, offeredTo: otherColour(last.colour) };
}
