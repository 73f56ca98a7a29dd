// Checkers in places. Steps are made as the server describes them; nothing here knows a rule.

export const OFF = 0;
export const BAR = 25;
const MOST_COUNTED_BY_EYE = 5;

/** @type {Colour[]} */
export const COLOURS = ["white", "black"];

/** @param {Colour} colour @returns {Colour} */
export const otherColour = (colour) => (colour === "white" ? "black" : "white");

/** @param {Stacks} stacks @param {Place} place */
export const heightOf = (stacks, place) => stacks[place]?.length ?? 0;

/** Whether a stack's count is written on it. @param {Stacks} stacks @param {Place} place */
export const isCounted = (stacks, place) => heightOf(stacks, place) > MOST_COUNTED_BY_EYE;

/** @param {Stacks} stacks @param {Place} place @param {Colour} colour */
export const countOf = (stacks, place, colour) => (stacks[place] ?? "").split(colour[0]).length - 1;

/** Whose checker is on top. @param {Stacks} stacks @param {Place} place */
export const holderOf = (stacks, place) =>
  COLOURS.find(([letter]) => stacks[place]?.at(-1) === letter);

/** Whose checker lies under the other's. @param {Stacks} stacks @param {Place} place */
export const pinnedAt = (stacks, place) =>
  COLOURS.find((colour) => colour !== holderOf(stacks, place) && countOf(stacks, place, colour));

/** @param {Stacks} stacks @param {Place} from @param {Place} to @returns {Stacks} */
export function shifted(stacks, from, to) {
  const stack = stacks[from];
  return { ...stacks, [from]: stack.slice(0, -1), [to]: (stacks[to] ?? "") + stack.slice(-1) };
}

/** @param {Stacks} stacks @param {Rules} rules @param {Colour} colour @param {Step[]} steps */
export function afterSteps(stacks, { tracks }, colour, steps) {
  for (const { source, target, hit } of steps) {
    const [from, to] = [tracks[colour][source], tracks[colour][target]];
    if (hit) stacks = shifted(stacks, to, tracks[otherColour(colour)][BAR]);
    stacks = shifted(stacks, from, to);
  }
  return stacks;
}

/**
 * How many checkers some steps bring to each place; negative where they take more away.
 * @param {Place[]} track
 * @param {Step[]} steps
 */
export function arrivals(track, steps) {
  /** @type {Record<Place, number>} */
  const gains = {};
  for (const { source, target } of steps) {
    gains[track[source]] = (gains[track[source]] ?? 0) - 1;
    gains[track[target]] = (gains[track[target]] ?? 0) + 1;
  }
  return gains;
}

/** @typedef {{id: number, letter: string, place: Place, index: number}} Checker */

/**
 * Match the checkers of some stacks to those drawn earlier, so that the fewest are animated.
 * @param {Stacks} stacks
 * @param {Checker[]} earlier
 * @returns {Checker[]} in the order of drawing: each stack from the bottom up, the movers last
 */
export function identify(stacks, earlier) {
  /** @param {Checker} checker */
  const stays = ({ letter, place, index }) => stacks[place]?.[index] === letter;
  const [checkers, spare] = [earlier.filter(stays), earlier.filter((each) => !stays(each))];
  const taken = new Set(checkers.map(({ place, index }) => `${place} ${index}`));
  let lastId = Math.max(0, ...earlier.map(({ id }) => id));
  for (const [place, stack] of Object.entries(stacks)) {
    [...stack].forEach((letter, index) => {
      if (taken.has(`${place} ${index}`)) return;
      const found = spare.findIndex((checker) => checker.letter === letter);
      const id = found < 0 ? ++lastId : spare.splice(found, 1)[0].id;
      checkers.push({ id, letter, place, index });
    });
  }
  return checkers;
}
