// Turning a gesture into steps, by searching the graph of legal steps that the server sends.

/**
 * List the paths that one checker can take from a stage, by one die or more.
 * @param {Turn} turn
 * @param {number} stage
 * @param {number} [source] any, if left out
 * @returns {Choice[][]}
 */
export function paths(turn, stage, source) {
  return turn.stages[stage].steps
    .filter((step) => source === undefined || step.source === source)
    .flatMap((step) => [[], ...paths(turn, step.stage, step.target)].map((on) => [step, ...on]));
}

/** @param {Choice[]} path */
export const endOf = (path) => path[path.length - 1];

/**
 * Choose the simplest path: the fewest dice, then no hit on the way, then the left die first.
 * @param {Choice[][]} choices
 * @param {number} leftDie
 * @returns {Choice[] | undefined}
 */
export function simplest(choices, leftDie) {
  /** @param {Choice[]} path */
  const hits = (path) => path.filter(({ hit }) => hit).length;
  /** @param {Choice[]} path */
  const lateness = (path) => Number(path[0].die !== leftDie);
  return choices.toSorted(
    (a, b) => a.length - b.length || hits(a) - hits(b) || lateness(a) - lateness(b),
  )[0];
}

/**
 * List the ways to bring two checkers to one point.
 * @param {Turn} turn
 * @param {number} stage
 * @param {number} target
 */
export function pairsOnto(turn, stage, target) {
  /** @param {number} from */
  const arriving = (from) => paths(turn, from).filter((path) => endOf(path).target === target);
  return arriving(stage).flatMap((first) =>
    arriving(endOf(first).stage).map((second) => [...first, ...second]),
  );
}

/**
 * Find a play's steps in the graph of its turn.
 * @param {Turn} turn
 * @param {Step[]} steps
 */
export function follow(turn, steps) {
  let stage = 0;
  return steps.flatMap(({ source, die }) => {
    const choice = turn.stages[stage].steps.find((it) => it.source === source && it.die === die);
    stage = choice?.stage ?? stage;
    return choice ?? [];
  });
}

/** Convert steps to the moves that the API takes. @param {Step[]} steps */
export const asMoves = (steps) => steps.map(({ source, die }) => ({ source, die }));
