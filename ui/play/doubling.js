// The cube in words: what has been said, the question to a player who is doubled, and advice.

import { useAnnouncement } from "../announce.js";
import { html } from "../html.js";
import { Button, DeepButton, Trouble } from "../parts/controls.js";
import { decimal, say } from "../words.js";
import { chances, deepNote, verdict } from "./advice.js";
import { Card } from "./layout.js";
import { called } from "./phrases.js";

/** @param {{table: Table, onChoose: (kind: string) => void, onHint?: () => void}} props */
export function DoubledCard({ table: { setup, game, cube_choices }, onChoose, onHint }) {
  const last = game.calls[game.calls.length - 1];
  const title = called(setup, last);
  const words = say("web.cube.question", { count: last.cube.value, value: 2 * last.cube.value });
  useAnnouncement(`${title} ${words}`);
  return html`<${Card} title=${title} tone="doubled question">
    <p>${words}</p>
    <div class="choices">
      ${onHint && html`<${Button} label=${say("web.hint")} onClick=${onHint} />`}
      ${cube_choices.toReversed().map((kind) => {
        const name = kind === "beaver" && last.call === "beaver" ? "raccoon" : kind;
        const look = { primary: kind === "take", label: say(`call.${name}`) };
        return html`<${Button} ...${look} onClick=${() => onChoose(kind)} />`;
      })}
    </div>
  <//>`;
}

/**
 * A hint; or, if the player has `chosen` a blunder, a warning.
 * @param {object} props
 * @param {JudgedCube} props.advice
 * @param {string} [props.chosen]
 * @param {import("./advice.js").Deeper} props.deeper
 * @param {(kind: string) => void} props.onChoose
 * @param {() => void} props.onClose
 */
export function CubeAdviceCard({ advice, chosen, deeper, onChoose, onClose }) {
  const [best] = advice.courses;
  const own = advice.courses.find(({ kind }) => kind === chosen);
  const counsel = say(`verdict.${advice.verdict ?? best.kind}`);
  const words = `${own ? `${verdict(own)} ${counsel}` : ""} ${chances(advice)}${deepNote(deeper)}`;
  const title = own ? say("web.cube.are_you_sure") : counsel;
  useAnnouncement(`${title} ${words}`);
  return html`<${Card}
    title=${title}
    tone=${own ? "warning question" : "question"}
    onEscape=${onClose}
  >
    <p>${words}</p>
    <p>
      ${advice.courses.map(({ kind, equity }) => `${say(`call.${kind}`)} ${decimal(equity, true)}`).join(" · ")}
    </p>
    <${Trouble} text=${deeper.error} />
    <div class="choices">
      <${Button} label=${say("web.close")} onClick=${onClose} />
      ${!own && html`<${DeepButton} ...${deeper} />`}
      ${own && html`<${Button} label=${say(`call.${own.kind}`)} onClick=${() => onChoose(own.kind)} />`}
      <${Button} primary label=${say(`call.${best.kind}`)} onClick=${() => onChoose(best.kind)} />
    </div>
  <//>`;
}
