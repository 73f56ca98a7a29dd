// The play that a person is putting together. The server is asked only why a move is illegal.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { announce } from "../announce.js";
import { request } from "../api.js";
import { diceAfter } from "../board/dice.js";
import { OFF, afterSteps, countOf } from "../board/stacks.js";
import { useRecovery } from "../recovery.js";
import { inLines } from "../settings.js";
import { sound, stepSound } from "../sound.js";
import { list, say } from "../i18n.js";
import { asMoves, endOf, follow, pairsOnto, simplest, paths } from "./paths.js";

/** @typedef {{gestures: Choice[][], swapped: boolean, objection: string}} Draft */
/** @typedef {ReturnType<typeof controlOf>} Control */

/** @type {Draft} */
const EMPTY_DRAFT = { gestures: [], swapped: false, objection: "" };

/**
 * @param {Turn | null} turn
 * @param {Stacks} before the checkers at its start
 * @param {import("../board/names.js").Names} names
 * @param {(steps: Step[], stage: number) => void} onConfirm
 * @returns {Control | null}
 */
export function useTurn(turn, before, names, onConfirm) {
  const key = turn && `${turn.position} ${turn.colour} ${turn.roll}`;
  const [state, setState] = useState({ key, draft: EMPTY_DRAFT });
  useLayoutEffect(() => setState({ key, draft: EMPTY_DRAFT }), [key]);
  const draft = state.key === key ? state.draft : EMPTY_DRAFT;
  const latest = useRef({ key, draft });
  latest.current = { key, draft };

  /** An answer that comes after the player has moved on changes nothing. @param {Draft} next */
  function change(next) {
    const isCurrent = latest.current.key === key && latest.current.draft === draft;
    if (isCurrent) setState({ key, draft: next });
  }
  useRecovery(draft.objection, () => change({ ...draft, objection: "" }));
  return turn && controlOf(turn, before, names, draft, change, onConfirm);
}

/**
 * @param {Turn} turn
 * @param {Stacks} before
 * @param {import("../board/names.js").Names} names
 * @param {Draft} draft
 * @param {(draft: Draft) => void} change
 * @param {(steps: Step[], stage: number) => void} onConfirm
 */
function controlOf(turn, before, names, draft, change, onConfirm) {
  const { rules } = names;
  const { colour } = turn;
  const track = rules.tracks[colour];
  const steps = draft.gestures.flat();
  const stage = steps.at(-1)?.stage ?? 0;
  const choices = turn.stages[stage].steps;
  const standings = { ...turn.stages[0].standings, ...turn.stages[stage].standings };
  const stacks = afterSteps(before, rules, colour, steps);
  const order = draft.swapped ? turn.dice.toReversed() : turn.dice;
  const dice = diceAfter(colour, order, steps, !choices.length);
  const leftDie = dice.find(({ used }) => !used)?.value ?? 0;

  /** @param {Place} place */
  const holds = (place) => track.indexOf(place) > OFF && countOf(stacks, place, colour) > 0;
  /** @param {Place} place */
  const pathsFrom = (place) => paths(turn, stage, track.indexOf(place));

  /** @param {Choice[][]} gestures @param {string} words */
  function setGestures(gestures, words) {
    change({ ...draft, gestures, objection: "" });
    const made = gestures.flat();
    const left = diceAfter(colour, order, made, false).filter(({ used }) => !used);
    const next = turn.stages[made.at(-1)?.stage ?? 0].steps.length
      ? say("web.left_to_play", { dice: list(left.map(({ value }) => value)) })
      : say("web.confirm_by_key");
    announce(`${words}. ${next}`);
  }

  /** @param {Choice[]} path */
  function take(path) {
    setGestures([...draft.gestures, path], names.steps(colour, path));
    sound(stepSound(path));
  }

  /** @param {string} objection */
  function reject(objection) {
    change({ ...draft, objection });
    announce(objection);
    sound("refusal");
  }

  /** @param {Place} from @param {number} [target] */
  async function askWhyNot(from, target) {
    const source = track.indexOf(from);
    if (source <= OFF) return reject(say("web.pick_a_checker"));
    const { position, roll } = turn;
    const attempt = { rules: rules.name, position, colour, roll, source, target };
    const reasons = await request("POST /objections", {
      body: { ...attempt, moves: asMoves(steps), in_lines: inLines(rules), viewer: names.viewer },
    }).catch((/** @type {Error} */ error) => [error]);
    reject(reasons.map(({ message }) => message).join(" "));
  }

  /** @param {Place} place */
  function makePoint(place) {
    const pair = simplest(pairsOnto(turn, stage, track.indexOf(place)), leftDie);
    if (pair) take(pair);
    else reject(say("web.cannot_make_point"));
  }

  return {
    steps,
    stacks,
    standings,
    dice,
    stage,
    /** It differs after each step, and in each turn. */
    moment: `${turn.position} ${stage}`,
    objection: draft.objection,
    isWhole: !choices.length,
    /** The places from which a checker can move, rearmost first. */
    movable: track.filter((_, point) => choices.some(({ source }) => source === point)).reverse(),
    holds,
    /** Where a checker may land, and whether it would hit there. @param {Place} place */
    landings: (place) =>
      Object.fromEntries(
        pathsFrom(place)
          .map(endOf)
          .map(({ target, hit }) => [track[target], hit]),
      ),
    /** Play the left die, or with `secondary` the other; failing that, whichever can be played. */
    tap(/** @type {Place} */ place, secondary = false) {
      if (secondary && !holds(place)) return makePoint(place);
      const possible = choices.filter(({ source }) => track[source] === place);
      const step = possible.find(({ die }) => (die === leftDie) !== secondary) ?? possible[0];
      if (step) take([step]);
      else askWhyNot(place);
    },
    /** @param {Place} place @param {number} die */
    playDie(place, die) {
      const step = choices.find((choice) => track[choice.source] === place && choice.die === die);
      if (step) take([step]);
      else if (!choices.length) askWhyNot(place);
      else if (dice.some(({ value, used }) => value === die && !used)) {
        askWhyNot(place, Math.max(track.indexOf(place) - die, OFF));
      } else reject(say("web.no_such_die", { die }));
    },
    /** @param {Place} from @param {Place} [to] nowhere, if left out */
    drop(from, to) {
      if (!to || to === from || !track.includes(to)) return;
      const arriving = pathsFrom(from).filter((path) => track[endOf(path).target] === to);
      const path = simplest(arriving, leftDie);
      if (path) take(path);
      else askWhyNot(from, track.indexOf(to));
    },
    swap() {
      change({ ...draft, swapped: !draft.swapped, objection: "" });
      announce(list(order.toReversed()));
    },
    undo: () => void (steps.length && setGestures(draft.gestures.slice(0, -1), say("web.undone"))),
    reset: () => void (steps.length && setGestures([], say("web.put_back"))),
    /** Make these steps in place of any so far. @param {Step[]} play */
    adopt: (play) => setGestures([follow(turn, play)], names.steps(colour, play)),
    confirm() {
      if (!choices.length) onConfirm(steps, stage);
    },
  };
}
