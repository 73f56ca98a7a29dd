// The tutor: hints, and the check before a play is confirmed.

import { useLayoutEffect, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { request, useMutation } from "../api.js";
import { html } from "../html.js";
import { Button, DeepButton, ErrorMessage } from "../components/controls.js";
import { inLines } from "../settings.js";
import { decimal, percent, say } from "../i18n.js";
import { Card } from "./layout.js";
import { asMoves } from "./paths.js";

/**
 * @typedef {object} Advice
 * @property {JudgedPlay[]} [plays] of a hint that is open
 * @property {JudgedPlay} [picked] whose arrows are shown
 * @property {Step[]} [draft] the player's steps, which are restored when the hint closes
 * @property {object} [question] that the hint answers
 * @property {boolean} [isDeep] whether short rollouts gave the hint
 * @property {JudgedPlay} [blunder]
 * @property {number} [stage] of the turn, at which the blunder was found
 * @property {JudgedCube | null} [cube]
 * @property {string} [chosen] the cube action that is a blunder
 */

/** @typedef {Schemas["CubeCheckRequest"]["kind"]} CubeKind */
/** @typedef {{isDone: boolean, isBusy: boolean, error: string, onClick: () => void}} Deeper */

/** @param {Table} table @param {(table: Table) => void} receive */
export function useTutor(table, receive) {
  const key = `${table.game.number} ${table.game.turns.length} ${table.game.calls.length} ${table.due}`;
  const [state, setState] = useState({ key, advice: /** @type {Advice} */ ({}) });
  useLayoutEffect(() => setState({ key, advice: {} }), [key]);
  const advice = state.key === key ? state.advice : {};
  const deepening = useMutation(); // separate, so that the player can go on playing meanwhile
  const show = (/** @type {Advice} */ next) => setState({ key, advice: next });

  /**
   * Ask the tutor for the awaited player. The table comes back too, now marked as helped.
   * @template {"hint" | "check" | "cube-hint" | "cube-check"} Question
   * @param {Question} question
   * @param {Omit<Inputs<`POST /tables/{key}/${Question}`>["body"], "version" | "colour">} details
   * @returns {Promise<Output<`POST /tables/{key}/${Question}`>>}
   */
  async function ask(question, details) {
    const body = { version: table.version, colour: table.awaited, ...details };
    /** @type {any} */
    const answer = await request(
      `POST /tables/{key}/${question}`,
      /** @type {any} */ ({ key: table.id, body }),
    );
    receive(answer.table);
    return answer;
  }

  /** Replace the open hint by the deep level's, unless it has been closed by then. */
  async function deepen() {
    const { question, cube } = advice;
    const found = cube
      ? { cube: (await ask("cube-hint", { deep: true })).advice }
      : await ask("hint", { ...question, deep: true }).then(({ plays }) => ({
          plays,
          picked: plays[0],
        }));
    setState((now) =>
      now.advice.question === question
        ? { ...now, advice: { ...now.advice, ...found, isDeep: true } }
        : now,
    );
  }

  return {
    ...advice,
    /** @type {Deeper} */
    deeper: {
      isDone: Boolean(advice.isDeep),
      isBusy: Boolean(deepening.busy),
      error: deepening.error,
      onClick: () => deepening.run(deepen),
    },
    close: () => show({}),
    keepOnlyArrows: () => show({ picked: advice.picked }),
    pick: (/** @type {JudgedPlay} */ picked) => show({ ...advice, picked }),
    /** @param {Step[]} draft @param {boolean} isWhole whether the draft is a whole play, to be judged too */
    async hint(draft, isWhole) {
      const question = {
        in_lines: inLines(table.game.rules),
        ...(isWhole && { moves: asMoves(draft) }),
      };
      const { plays } = await ask("hint", question);
      deepening.clearError();
      show({ plays, picked: plays[0], draft, question });
    },
    /**
     * @param {Step[]} steps
     * @param {number} stage
     * @returns {Promise<boolean>} false for a blunder
     */
    async approves(steps, stage) {
      const { blunder } = await ask("check", {
        moves: asMoves(steps),
        in_lines: inLines(table.game.rules),
      });
      if (blunder) show({ blunder, stage });
      return !blunder;
    },
    cubeHint: async () => show({ cube: (await ask("cube-hint", {})).advice, question: {} }),
    /** @param {CubeKind} kind @returns {Promise<boolean>} false for a blunder */
    async approvesCourse(kind) {
      const { advice: cube } = await ask("cube-check", { kind });
      if (cube) show({ cube, chosen: kind });
      return !cube;
    },
  };
}

const VISIBLE_CHANCE = 0.001;

/** Return the chance of more than a single game. @param {Record<string, number>} chances */
export const bigChance = (chances) =>
  Object.entries(chances).reduce((sum, [points, p]) => sum + (+points > 1 ? p : 0), 0);

/** @param {Chances} chances */
export function chances({ win, wins, losses, match_win }) {
  const ofGame = say("web.advice.chances", {
    win: percent(win),
    big_win: percent(bigChance(wins)),
    big_loss: percent(bigChance(losses)),
  });
  const draw = Object.values(losses).reduce((rest, chance) => rest - chance, 1 - win);
  return [
    ofGame,
    draw > VISIBLE_CHANCE && say("web.advice.draw", { draw: percent(draw) }),
    match_win !== null && say("web.advice.match", { win: percent(match_win) }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Describe a play's chances and expected points. @param {JudgedPlay} play */
function prospects(play) {
  if (play.match_win !== null) return chances(play);
  const average = say(play.equity < 0 ? "web.advice.lose" : "web.advice.gain", {
    points: decimal(Math.abs(play.points)),
  });
  return `${chances(play)} ${average}`;
}

/** @param {Deeper} deeper */
export const deepNote = ({ isDone }) => (isDone ? ` ${say("web.deep.done")}` : "");

/** @param {Marks} marks */
export const verdict = ({ grade, cost }) =>
  say(`web.advice.${grade}`, { cost: decimal(Math.max(cost, 0.01)) });

/**
 * @param {object} props
 * @param {JudgedPlay[]} props.plays
 * @param {JudgedPlay} props.picked
 * @param {import("../board/names.js").Names} props.names
 * @param {Colour} props.colour
 * @param {Deeper} props.deeper
 * @param {(play: JudgedPlay) => void} props.onPick
 * @param {(steps: Step[]) => void} props.onAdopt
 * @param {() => void} props.onClose
 */
export function HintCard({ plays, picked: play, names, colour, deeper, onPick, onAdopt, onClose }) {
  /** @param {JudgedPlay} each */
  const written = (each) =>
    each.is_own ? say("web.own_play", { play: names.notation(each) }) : names.notation(each);
  const words = `${verdict(play)} ${play.why.join(" ") || prospects(play)}${deepNote(deeper)}`;
  useAnnouncement(`${names.steps(colour, play.steps)}. ${words}`);
  return html`<${Card}
    title=${`${play.place}. ${written(play)}`}
    onEscape=${onClose}
    tone="hint question"
  >
    <div class="candidates">
      <div aria-hidden="true">
        <span>${say("advice.play")}</span>
        <span>${say("advice.win")}</span>
        <span
          >${say(play.match_win === null && play.points === play.equity ? "advice.points" : "advice.equity")}</span
        >
      </div>
      ${plays.map(
        (each) =>
          html`<button aria-pressed=${each === play} onClick=${() => onPick(each)}>
            <span>${written(each)}</span>
            <span>${percent(each.win)}</span>
            <span>${decimal(each.equity, true)}</span>
          </button>`,
      )}
    </div>
    <p>${words}</p>
    <${ErrorMessage} text=${deeper.error} />
    <div class="choices">
      <${Button} icon="close" label=${say("web.close")} onClick=${onClose} />
      <${Button}
        icon="next"
        label=${say("web.next_best")}
        onClick=${() => onPick(plays[plays.indexOf(play) + 1] ?? plays[0])}
      />
      <${DeepButton} ...${deeper} />
      <${Button}
        primary
        icon="done"
        label=${say("web.make_play")}
        onClick=${() => onAdopt(play.steps)}
      />
    </div>
  <//>`;
}

/**
 * @param {object} props
 * @param {JudgedPlay} props.play
 * @param {() => void} props.onRetry
 * @param {() => void} props.onHint
 * @param {() => void} props.onInsist
 */
export function BlunderCard({ play, onRetry, onHint, onInsist }) {
  const words = `${verdict(play)} ${play.why[0]}`;
  useAnnouncement(words);
  return html`<${Card} title=${say("web.are_you_sure")} tone="warning question" onEscape=${onRetry}>
    <p>${words}</p>
    <div class="choices">
      <${Button} icon="done" label=${say("web.play_anyway")} onClick=${onInsist} />
      <${Button} icon="hint" label=${say("web.show_best")} onClick=${onHint} />
      <${Button} primary icon="undo" label=${say("web.try_again")} onClick=${onRetry} />
    </div>
  <//>`;
}
