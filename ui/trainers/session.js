// One trainer's cards, asked one after another.

import { useState } from "preact/hooks";
import { request, useMutation, useQuery } from "../api.js";
import { Button, LinkButton } from "../components/controls.js";
import { Empty } from "../components/empty.js";
import { LoadingOrError, Page } from "../components/page.js";
import { html } from "../html.js";
import { formatTime, say } from "../i18n.js";
import { linesSetting } from "../settings.js";
import { OpeningQuestion } from "./opening.js";
import { PipQuestion } from "./pips.js";
import { useTrainedGame } from "./shelf.js";
import { TakeQuestion } from "./take-point.js";

/**
 * What each kind of question is given.
 * @typedef {object} Asking
 * @property {string} title
 * @property {string} game
 * @property {string} back the path of the Drill page
 * @property {(answer: Partial<Schemas["TrainerAnswer"]>) => void} send
 * @property {Schemas["TrainerMark"] | null} mark
 * @property {string} error
 * @property {() => void} onNext
 */

/** @param {{name: Schemas["Trainer"]}} props */
export function Session({ name }) {
  const { game } = useTrainedGame();
  const [{ asked, more }, setStep] = useState({ asked: 0, more: false });
  const inputs = { name, rules: game, more, in_lines: linesSetting() };
  const { data, error } = useQuery("GET /trainers/{name}", inputs, asked);
  if (!data) return html`<${LoadingOrError} error=${error} />`;
  const [heading, back] = [say(`web.trainer.${name}`), `/drill?game=${game}`];
  const next = (more = false) => setStep({ asked: asked + 1, more });
  const { card, due, next_due, has_more } = data;
  if (card) {
    const title = `${heading} · ${say("web.drill.left", { due: due + data.new })}`;
    return html`<${Asked}
      key=${`${asked} ${card.id} ${card.pips?.seed}`}
      ...${{ name, card, title, game, back }}
      onNext=${() => next()}
    />`;
  }
  const words = next_due
    ? say("web.drill.done", { time: formatTime(next_due) })
    : say("web.train.nothing");
  return html`<${Page} title=${heading} kind="narrow">
    <${Empty} words=${words}>
      <${LinkButton} primary href=${back} label=${say("web.train.title")} />
      ${has_more && html`<${Button} label=${say("web.train.more")} onClick=${() => next(true)} />`}
    <//>
  <//>`;
}

/** @param {Pick<Asking, "title" | "game" | "back" | "onNext"> & {name: Schemas["Trainer"], card: Schemas["TrainerCard"]}} props */
function Asked({ name, card, ...rest }) {
  const { run, error } = useMutation();
  const [mark, setMark] = useState(/** @type {Asking["mark"]} */ (null));
  /** @type {Asking["send"]} */
  function send(answer) {
    const body = { ...answer, rules: rest.game, card: card.id, in_lines: linesSetting() };
    run(async () => setMark(await request("POST /trainers/{name}", { name, body })));
  }
  const kind = card.play ? OpeningQuestion : card.pips ? PipQuestion : TakeQuestion;
  const question = card.play ?? card.pips ?? card.offer;
  return html`<${kind} ...${{ ...rest, question, send, mark, error }} />`;
}
