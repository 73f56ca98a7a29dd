// An opening roll or a reply, to be played on the board.

import { useAnnouncement } from "../announce.js";
import { ErrorMessage, LinkButton } from "../components/controls.js";
import { useRules } from "../components/options.js";
import { html } from "../html.js";
import { colourName, decimal, rulesName, say } from "../i18n.js";
import { TableLayout } from "../play/layout.js";
import { asMoves } from "../play/paths.js";
import { undoAndConfirm } from "../play/turn-buttons.js";
import { useTurn } from "../play/use-turn.js";
import { positionLink } from "../study/links.js";
import { verdict } from "../study/phrases.js";
import { sceneOf } from "../study/scene.js";
import { Mark, TrainerMenu, markWords } from "./parts.js";

const CHOICES_SHOWN = 3;

/** @param {import("./session.js").Asking & {question: Schemas["PlayQuestion"]}} props */
export function OpeningQuestion({ question, title, game, back, send, mark, error, onNext }) {
  const { position, turn, earlier, score } = question;
  const judged = mark?.play;
  const still = sceneOf(position, useRules(game), "white", judged?.choices[0].steps);
  const draft = useTurn(turn, position.stacks, still.names, (steps) =>
    send({ moves: asMoves(steps) }),
  );
  const control = mark ? null : draft;
  const last = earlier.at(-1);
  const scene = {
    ...still,
    control,
    ...(control && { stacks: control.stacks, dice: control.dice }),
    last: control?.steps.length === 0 ? last : undefined,
  };
  const context = [
    score && say(`web.score.${score}`),
    last && `${colourName(last.colour)}, ${last.roll}: ${last.words}.`,
  ]
    .filter(Boolean)
    .join(" ");
  const task = say("review.question.play", {
    name: colourName("white"),
    roll: turn.roll.join("-"),
  });
  useAnnouncement(`${context} ${task}`);
  /** @param {Colour} side */
  const player = (side) => ({
    name: colourName(side),
    standing: (control ?? position).standings[side],
    stakes: position.stakes,
    score: position.match?.score[side],
    isToPlay: side === "white",
  });
  const answer =
    judged &&
    html`<${Mark}
      overBoard
      words=${markWords(mark, verdict(judged))}
      isRight=${mark.is_right}
      link=${html`<${LinkButton} icon="analyse" href=${positionLink(position)} label=${say("web.tab.position")} />`}
      onNext=${onNext}
    >
      ${judged.why.length ? html`<p>${judged.why.join(" ")}</p>` : html`<${BestPlays} ...${judged} />`}
    <//>`;
  const buttons = control && undoAndConfirm(control);
  return html`<${TableLayout}
    badge=${rulesName(game)}
    ...${{ title, scene, player }}
    actions=${html`<${TrainerMenu} ...${{ title, back }} />${buttons}`}
    kind="drill"
    over=${answer}
  >
    <${ErrorMessage} text=${error || control?.objection} />
    <p class="earlier">${context}</p>
    <p class="now">${task}</p>
  <//>`;
}

/** @param {Decision} props */
const BestPlays = ({ choices }) =>
  html`<table class="figures best-plays">
    <tbody>
      ${choices.slice(0, CHOICES_SHOWN).map(
        ({ words, equity, cost }, index) =>
          html`<tr>
            <th scope="row">${words}</th>
            <td>${index ? `(${decimal(cost, false, 3)})` : decimal(equity, true, 3)}</td>
          </tr>`,
      )}
    </tbody>
  </table>`;
