import { useState } from "preact/hooks";
import { useMutation } from "../api.js";
import { html } from "../html.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { say } from "../i18n.js";

/**
 * The button that opens the cube panel, whose code a game fetches only then.
 * @param {import("./cube-dialog.js").CubeSource} source
 */
export function CubeButton(source) {
  const [loaded, setLoaded] = useState(
    /** @type {typeof import("./cube-dialog.js") | null} */ (null),
  );
  const loading = useMutation();
  const open = () => loading.run(async () => setLoaded(await import("./cube-dialog.js")));
  return html`<${Button} label=${say("web.panel.details")} onClick=${open} />
    <${ErrorMessage} text=${loading.error} />
    ${loaded && html`<${loaded.CubeDialog} source=${source} onClose=${() => setLoaded(null)} />`}`;
}
