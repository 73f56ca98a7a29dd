// A position as the board draws it.

import { diceAfter } from "../board/dice.js";
import { Names } from "../board/names.js";

/**
 * @param {Pick<Position, "stacks" | "mover" | "dice"> & {stakes: Pick<Stakes, "cube">}} position
 * @param {Rules} rules
 * @param {Colour} bottom
 * @param {Step[] | null} [steps] of a play, to be drawn as arrows
 */
export function sceneOf({ stacks, mover, dice, stakes }, rules, bottom, steps) {
  return {
    names: new Names(rules, mover),
    bottom,
    stacks,
    dice: diceAfter(mover, dice, [], false),
    cube: stakes.cube,
    arrows: steps ? { stacks, colour: mover, steps } : undefined,
  };
}
