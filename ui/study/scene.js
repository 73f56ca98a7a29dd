// A position as the board draws it.

import { diceAfter, faces } from "../board/dice.js";
import { Names } from "../board/names.js";
import { otherColour } from "../board/stacks.js";

/**
 * @param {Position} position
 * @param {Rules} rules
 * @param {Colour} bottom
 * @param {{steps?: Step[] | null, doubled?: Colour}} shown a play's arrows, or who must answer a double
 */
export function sceneOf(
  { stacks, mover, roll, cube, match },
  rules,
  bottom,
  { steps, doubled } = {},
) {
  const offered = cube &&
    doubled && { value: 2 * cube.value, owner: otherColour(doubled), offeredTo: doubled };
  return {
    names: new Names(rules, mover),
    bottom,
    stacks,
    dice: roll ? diceAfter(mover, faces(roll), [], false) : [],
    cube: match?.crawford ? null : (offered ?? cube),
    arrows: steps ? { stacks, colour: mover, steps } : undefined,
  };
}

/** @param {{subject: string, colour: Colour}} decision */
export const doubledIn = ({ subject, colour }) => (subject === "answer" ? colour : undefined);
