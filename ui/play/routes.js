// Finding, among the steps that the server allows, the ones that a gesture means.

/**
 * Each way for one checker to go on from a stage, by one die or more.
 * @param {Turn} turn
 * @param {number} stage
 * @param {number} [source] any, if left out
 * @returns {Choice[][]}
 */
export function routes(turn, stage, source) {
  return turn.stages[stage].steps
    .filter((step) => source === undefined || step.source === source)
    .flatMap((step) => [[], ...routes(turn, step.stage, step.target)].map((on) => [step, ...on]));
}

/** @param {Choice[]} route */
export const endOf = (route) => route[route.length - 1];

/**
 * The plainest of some routes: the fewest dice, then no hit on the way, then the left die first.
 * @param {Choice[][]} choices
 * @param {number} leftDie
 * @returns {Choice[] | undefined}
 */
export function plainest(choices, leftDie) {
  /** @param {Choice[]} route */
  const hits = (route) => route.filter(({ hit }) => hit).length;
  /** @param {Choice[]} route */
  const lateness = (route) => Number(route[0].die !== leftDie);
  return choices.toSorted(
    (a, b) => a.length - b.length || hits(a) - hits(b) || lateness(a) - lateness(b),
  )[0];
}

/**
 * The ways to bring two checkers to one point.
 * @param {Turn} turn
 * @param {number} stage
 * @param {number} target
 */
export function pairsOnto(turn, stage, target) {
  /** @param {number} from */
  const arriving = (from) => routes(turn, from).filter((route) => endOf(route).target === target);
  return arriving(stage).flatMap((first) =>
    arriving(endOf(first).stage).map((second) => [...first, ...second]),
  );
}

/**
 * A play's steps, as choices from the start of its turn.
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

/** Steps as the server takes them. @param {Step[]} steps */
export const asMoves = (steps) => steps.map(({ source, die }) => ({ source, die }));
