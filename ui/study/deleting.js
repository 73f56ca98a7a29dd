import { useState } from "preact/hooks";
import { request, useErrand } from "../api.js";
import { html } from "../html.js";
import { Button, Trouble } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { go } from "../router.js";
import { say } from "../words.js";

/** The button that deletes a match, once it has asked. @param {{id: string}} props */
export function DeleteMatch({ id }) {
  const [isDoomed, setIsDoomed] = useState(false);
  const errand = useErrand();
  async function forget() {
    await request(`/matches/${id}`, undefined, "DELETE");
    go("/analyse");
  }
  return html`<${Button}
      icon="delete"
      label=${say("web.delete")}
      onClick=${() => setIsDoomed(true)}
    />
    ${
      isDoomed &&
      html`<${Dialog} title=${say("web.delete")} onClose=${() => setIsDoomed(false)}>
        <p>${say("web.delete.match")}</p>
        <${Trouble} text=${errand.error} />
        <div class="choices">
          <${Button} label=${say("web.keep")} onClick=${() => setIsDoomed(false)} />
          <${Button} primary label=${say("web.delete")} onClick=${() => errand.run(forget)} />
        </div>
      <//>`
    }`;
}
