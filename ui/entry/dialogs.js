// What is seldom entered: a typed play, a resignation, other terms, and the end.

import { useState } from "preact/hooks";
import { request, useMutation } from "../api.js";
import { otherColour } from "../board/stacks.js";
import { Button, Checkbox, ErrorMessage, Input } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { go } from "../router.js";
import { inLines } from "../settings.js";
import { KEYS } from "./keys.js";
import { TermsForm, shortName } from "./terms.js";

/** @typedef {{entry: import("./use-entry.js").Entry, onClose: () => void}} Props */

/** @param {Props} props */
function TypedPlay({ entry, onClose }) {
  const [text, setText] = useState("");
  const [stood, setStood] = useState(false);
  const mutation = useMutation();
  const roll = entry.offer?.turn.roll ?? null;
  /** @param {Event} event */
  function send(event) {
    event.preventDefault();
    const in_lines = inLines(entry.draft.rules);
    mutation.run(() => entry.send({ kind: "typed", roll, text, stood, in_lines }).then(onClose));
  }
  return html`<${Dialog} title=${say("web.enter.type")} onClose=${onClose}>
    <form class="stacked" onSubmit=${send}>
      <p>${roll ? say("web.enter.typed", { roll: roll.join("-") }) : say("web.enter.unseen")}</p>
      <${Input}
        label=${say("web.plays")}
        autofocus
        autocapitalize="off"
        autocomplete="off"
        maxlength="100"
        placeholder=${inLines(entry.draft.rules) ? "" : "13/7 8/7"}
        value=${text}
        onChange=${setText}
      />
      ${roll && html`<${Checkbox} label=${say("web.enter.illegal")} checked=${stood} onChange=${setStood} />`}
      <${ErrorMessage} text=${mutation.error} />
      <button class="button primary">${say("web.confirm")}</button>
    </form>
  <//>`;
}

/** @param {Props} props */
function Resignation({ entry, onClose }) {
  const { terms, resignations, awaited } = entry.draft;
  const first = awaited ?? "white";
  /** @param {Colour} colour @param {number} stake */
  function send(colour, stake) {
    onClose();
    entry.queue(() => entry.send({ kind: "resign", colour, stake }, entry.line?.deed !== "resign"));
  }
  return html`<${Dialog} title=${say("web.resign")} onClose=${onClose}>
    ${[first, otherColour(first)].map((colour) => {
      const title = say("web.enter.resigns", { name: shortName(terms, colour) });
      return html`<h3>${title}</h3>
        <div class="tools" role="group" aria-label=${title}>
          ${resignations.map(
            ({ stake, points }) =>
              html`<${Button}
                label=${say("web.points", { count: points })}
                onClick=${() => send(colour, stake)}
              />`,
          )}
        </div>`;
    })}
  <//>`;
}

/** @param {Props} props */
function OtherTerms({ entry, onClose }) {
  /** @param {import("./terms.js").Terms} body */
  async function save(body) {
    await entry.show(await request("PATCH /drafts/{key}", { key: entry.draft.id, body }));
    onClose();
  }
  return html`<${Dialog} title=${say("web.enter.terms")} onClose=${onClose}>
    <${TermsForm} first=${entry.draft.terms} label=${say("web.heading.save")} onSave=${save} />
  <//>`;
}

/** Ask before something that cannot be undone. @param {{title: string, words: string, onYes: () => Promise<unknown>, onClose: () => void}} props */
export function Confirmation({ title, words, onYes, onClose }) {
  const mutation = useMutation();
  return html`<${Dialog} title=${title} onClose=${onClose}>
    <p>${words}</p>
    <${ErrorMessage} text=${mutation.error} />
    <div class="choices">
      <${Button} label=${say("web.previous")} onClick=${onClose} />
      <${Button}
        primary
        label=${say("web.confirm")}
        onClick=${() => mutation.run(() => onYes().then(onClose))}
      />
    </div>
  <//>`;
}

/** @param {Props} props */
function Finish({ entry, onClose }) {
  async function finish() {
    const { id } = await request("POST /drafts/{key}/finish", { key: entry.draft.id });
    go(`/match/${id}`);
  }
  return html`<${Confirmation}
    title=${say("web.enter.finish")}
    words=${say("web.enter.finish.explained")}
    onYes=${finish}
    onClose=${onClose}
  />`;
}

/** @param {Props} props */
const Cut = ({ entry, onClose }) =>
  html`<${Confirmation}
    title=${say("web.enter.cut")}
    words=${say("web.enter.cut.explained")}
    onYes=${() => entry.send({ kind: "cut" })}
    onClose=${onClose}
  />`;

/** @param {Props} props */
const Keys = ({ onClose }) =>
  html`<${Dialog} title=${say("web.enter.keys")} onClose=${onClose}>
    <dl class="keys">
      ${KEYS.map(
        ([keys, code]) =>
          html`<dt><kbd>${keys}</kbd></dt>
            <dd>${say(code)}</dd>`,
      )}
    </dl>
  <//>`;

/** @type {Record<string, (props: Props) => Child>} */
export const DIALOGS = {
  type: TypedPlay,
  resign: Resignation,
  terms: OtherTerms,
  finish: Finish,
  cut: Cut,
  keys: Keys,
};
