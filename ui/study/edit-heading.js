// Editing the names, the date and the event of a stored match.

import { useState } from "preact/hooks";
import { request, useMutation } from "../api.js";
import { html } from "../html.js";
import { Button, Input, ErrorMessage } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { say } from "../i18n.js";

const FIELDS = ["white", "black", "date", "event", "round", "place"];
const LONGEST = 100;

/** @param {{match: WholeMatch, onSaved: () => void}} props */
export function EditHeading({ match: { id, players, details }, onSaved }) {
  const [changes, setChanges] = useState(/** @type {Record<string, string> | null} */ (null));
  const mutation = useMutation();
  /** @type {Record<string, string>} */
  const values = { white: players.white.name, black: players.black.name, ...details, ...changes };
  /** @param {Event} event */
  function save(event) {
    event.preventDefault();
    mutation.run(async () => {
      await request("PATCH /matches/{key}", { key: id, body: changes ?? {} });
      setChanges(null);
      onSaved();
    });
  }
  /** @param {string} name */
  const field = (name) =>
    html`<${Input}
      label=${say(`web.heading.${name}`)}
      value=${values[name] ?? ""}
      maxlength=${LONGEST}
      placeholder=${name === "date" ? "2026-01-31" : undefined}
      onChange=${(/** @type {string} */ text) => setChanges({ ...changes, [name]: text })}
    />`;
  return html`<${Button} label=${say("web.heading")} onClick=${() => setChanges({})} /> ${
      changes &&
      html`<${Dialog} title=${say("web.heading")} onClose=${() => setChanges(null)}>
        <form class="stacked" onSubmit=${save}>
          <div class="fields">${FIELDS.map(field)}</div>
          <${ErrorMessage} text=${mutation.error} />
          <button class="button primary">${say("web.heading.save")}</button>
        </form>
      <//>`
    }`;
}
