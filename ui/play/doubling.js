// The cards for the cube: the question to a player who is doubled, and the tutor's advice.

import { useAnnouncement } from "../announce.js";
import { html } from "../html.js";
import { Button, DeepButton, ErrorMessage } from "../components/controls.js";
import { decimal, say } from "../i18n.js";
import { CubeButton } from "../study/cube-button.js";
import { chances, deepNote, verdict } from "./advice.js";
import { Card } from "./layout.js";
import { called } from "./phrases.js";

/** @param {Game} game @param {string} kind a cube action that is open in it */
const choiceLabel = ({ calls }, kind) =>
  say(`call.${kind === "beaver" ? calls.at(-1)?.beaver_name : kind}`);

/** @param {{table: Table, onChoose: (kind: string) => void, onHint?: () => void}} props */
export function DoubledCard({ table: { setup, game, cube_choices }, onChoose, onHint }) {
  const last = game.calls[game.calls.length - 1];
  const title = called(setup, last);
  const words = say("web.cube.question", { count: last.cube.value, value: last.value });
  useAnnouncement(`${title} ${words}`);
  return html`<${Card} title=${title} tone="doubled question">
    <p>${words}</p>
    <div class="choices">
      ${onHint && html`<${Button} icon="hint" label=${say("web.hint")} onClick=${onHint} />`}
      ${cube_choices.toReversed().map((kind) => {
        const look = { primary: kind === "take", label: choiceLabel(game, kind) };
        return html`<${Button} ...${look} onClick=${() => onChoose(kind)} />`;
      })}
    </div>
  <//>`;
}

/**
 * A hint for the cube, or a warning if the player has `chosen` a blunder.
 * @param {object} props
 * @param {Game} props.game
 * @param {JudgedCube} props.advice
 * @param {string} [props.chosen]
 * @param {import("./advice.js").Deeper} props.deeper
 * @param {(kind: string) => void} props.onChoose
 * @param {() => void} props.onClose
 */
export function CubeAdviceCard({ game, advice, chosen, deeper, onChoose, onClose }) {
  const [best] = advice.courses;
  const own = advice.courses.find(({ kind }) => kind === chosen);
  const recommendation = say(`verdict.${advice.verdict ?? best.kind}`);
  const words = `${own ? `${verdict(own)} ${recommendation}` : ""} ${chances(advice)}${deepNote(deeper)}`;
  const title = own ? say("web.cube.are_you_sure") : recommendation;
  useAnnouncement(`${title} ${words}`);
  return html`<${Card}
    title=${title}
    tone=${own ? "warning question" : "advice question"}
    onEscape=${onClose}
  >
    <p>${words}</p>
    <p>
      ${advice.courses.map(({ kind, equity }) => `${choiceLabel(game, kind)} ${decimal(equity, true)}`).join(" · ")}
    </p>
    <${ErrorMessage} text=${deeper.error} />
    <div class="choices">
      <${Button} label=${say("web.close")} onClick=${onClose} />
      ${!own && html`<${CubeButton} advice=${advice} rules=${game.rules.name} />`}
      ${!own && html`<${DeepButton} ...${deeper} />`}
      ${own && html`<${Button} label=${choiceLabel(game, own.kind)} onClick=${() => onChoose(own.kind)} />`}
      <${Button}
        primary
        label=${choiceLabel(game, best.kind)}
        onClick=${() => onChoose(best.kind)}
      />
    </div>
  <//>`;
}
