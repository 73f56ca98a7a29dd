// The engine's verdict on one decision, with the tools for studying it further.

import { useState } from "preact/hooks";
import { useMutation } from "../api.js";
import { otherColour } from "../board/stacks.js";
import { html } from "../html.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { useOptions } from "../components/options.js";
import { chances } from "../play/advice.js";
import { openTable } from "../play/new-table.js";
import { settings } from "../settings.js";
import { decimal, say } from "../i18n.js";
import { Choices, Doubling } from "./choices.js";
import { CopyDialog } from "./copy-dialog.js";
import { CubeFigures, cubeQuestion } from "./cube-figures.js";
import { verdict } from "./phrases.js";
import { RollMap } from "./roll-map.js";
import { Rollout } from "./rollout.js";
import { ScoreGrid, hasGrid } from "./score-grid.js";

const NOTABLE_LUCK = 0.15;

/**
 * @param {object} props
 * @param {Decision} props.decision
 * @param {number} props.picked the choice whose arrows are shown
 * @param {(picked: number) => void} props.onPick
 * @param {boolean} props.inLines
 * @param {string} [props.seriesRules] the rules for playing on, if the series plays several games in turn
 * @param {Child} props.children further tools
 */
export function Judgement({ decision, picked, onPick, inLines, seriesRules, children }) {
  const { choices, made, grade, why, luck, position, colour, doubling } = decision;
  const [tool, setTool] = useState("");
  const mutation = useMutation();
  const { levels } = useOptions();
  const onClose = () => setTool("");
  function playOn() {
    const level = levels.find((each) => each === settings.newGame.opponent) ?? levels.at(-1);
    const seats = { [colour]: {}, [otherColour(colour)]: { level } };
    const { xgid: start, cube } = position;
    const rules = seriesRules ?? position.rules;
    mutation.run(() => openTable({ rules, start, cube: Boolean(cube), seats }));
  }
  const isNotable = made !== null && Math.abs(luck ?? 0) >= NOTABLE_LUCK;
  const code = (luck ?? 0) > 0 ? "web.review.lucky" : "web.review.unlucky";
  const hasChoice = choices.length > 1 || position.roll;
  return html`<section class="judgement">
    ${hasChoice && html`<p class="verdict ${grade}">${verdict(decision)}</p>`}
    ${doubling && made !== null && !decision.is_too_close && html`<p>${say(`verdict.${doubling.verdict}`)}</p>`}
    ${why.length > 0 && html`<p>${why.join(" ")}</p>`}
    ${doubling ? html`<${Doubling} ...${doubling} />` : hasChoice && html`<${Choices} ...${{ decision, picked, onPick }} />`}
    ${!hasChoice && position.cube && html`<p>${`${say("advice.equity")}: ${decimal(choices[0].equity, true, 3)}`}</p>`}
    ${!position.roll && html`<${CubeFigures} question=${cubeQuestion(decision)} />`}
    <p class="quiet">
      ${[chances(choices[picked]), decision.is_deep && !decision.rollout && say("web.deep.done"), isNotable && say(code, { luck: decimal(luck ?? 0, true) })].filter(Boolean).join(" ")}
    </p>
    <${Rollout} ...${{ decision, inLines, onClose }} isOpen=${tool === "rollout"} />
    <div class="tools">
      ${hasGrid(position) && html`<${Button} label=${say("web.grid.title")} onClick=${() => setTool("scores")} />`}
      <${Button} label=${say("web.rolls")} onClick=${() => setTool("rolls")} />
      <${Button} label=${say("web.roll_out")} onClick=${() => setTool("rollout")} />
      <${Button} label=${say("web.play_on")} onClick=${playOn} />
      <${Button} label=${say("web.live.copy")} onClick=${() => setTool("copy")} />
      ${children}
    </div>
    <${ErrorMessage} text=${mutation.error} />
    ${
      tool === "scores" &&
      html`<${Dialog} title=${say("web.grid.title")} onClose=${onClose}>
        <${ScoreGrid} position=${position} />
      <//>`
    }
    ${tool === "copy" && html`<${CopyDialog} ...${{ decision, inLines, onClose }} />`}
    ${tool === "rolls" && html`<${RollMap} ...${{ decision, picked, onPick, inLines, onClose }} />`}
  </section>`;
}
