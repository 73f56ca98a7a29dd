// Editing the names, the date and the event of a stored match.

import { useState } from "preact/hooks";
import { request, useErrand } from "../api.js";
import { html } from "../html.js";
import { Button, Input, Trouble } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { say } from "../words.js";

const FIELDS = ["white", "black", "date", "event", "round", "place"];
const LONGEST = 100;

/** @param {{match: WholeMatch, onSaved: () => void}} props */
export function EditHeading({ match: { id, players, details }, onSaved }) {
  const [changes, setChanges] = useState(/** @type {Record<string, string> | null} */ (null));
  const errand = useErrand();
  /** @type {Record<string, string>} */
  const values = { white: players.white.name, black: players.black.name, ...details, ...changes };
  /** @param {Event} event */
  function save(event) {
    event.preventDefault();
    errand.run(async () => {
      await request(`/matches/${id}`, changes, "PATCH");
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
        <form class="new-game" onSubmit=${save}>
          <div class="fields">${FIELDS.map(field)}</div>
          <${Trouble} text=${errand.error} />
          <button class="button primary">${say("web.heading.save")}</button>
        </form>
      <//>`
    }`;
}
