import { useState } from "preact/hooks";
import { request, useMutation } from "../api.js";
import { html } from "../html.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { go } from "../router.js";
import { say } from "../i18n.js";

/** The button that deletes a match, after asking for confirmation. @param {{id: string}} props */
export function DeleteMatch({ id }) {
  const [isConfirming, setIsConfirming] = useState(false);
  const mutation = useMutation();
  async function remove() {
    await request("DELETE /matches/{key}", { key: id });
    go("/analyse");
  }
  return html`<${Button}
      icon="delete"
      label=${say("web.delete")}
      onClick=${() => setIsConfirming(true)}
    />
    ${
      isConfirming &&
      html`<${Dialog} title=${say("web.delete")} onClose=${() => setIsConfirming(false)}>
        <p>${say("web.delete.match")}</p>
        <${ErrorMessage} text=${mutation.error} />
        <div class="choices">
          <${Button} label=${say("web.keep")} onClick=${() => setIsConfirming(false)} />
          <${Button} primary label=${say("web.delete")} onClick=${() => mutation.run(remove)} />
        </div>
      <//>`
    }`;
}
