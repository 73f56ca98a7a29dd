import { KEYS } from "../board/keyboard.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { settings } from "../settings.js";
import { LinkButton } from "./controls.js";
import { Dialog } from "./dialog.js";

const GESTURES = ["tap", "dice", "drag", "make_point", "marks"];

/** @param {{onClose: () => void}} props */
export function HelpDialog({ onClose }) {
  return html`<${Dialog} title=${say("web.how_to_play")} onClose=${onClose}>
    <ul>
      ${GESTURES.map((gesture) => html`<li>${say(gesture === "tap" ? `web.how_to_move.${settings.taps}` : `web.gesture.${gesture}`)}</li>`)}
    </ul>
    <p class="for-mouse">${say("web.gesture.mouse")}</p>
    <h3 class="for-mouse">${say("web.keys")}</h3>
    <dl class="keys for-mouse">
      ${KEYS.map(
        ([key, code]) =>
          html`<dt><kbd>${key}</kbd></dt>
            <dd>${say(`web.key.${code}`)}</dd>`,
      )}
    </dl>
    <${LinkButton} href="/learn" icon="learn" label=${say("web.learn_the_rules")} />
  <//>`;
}
