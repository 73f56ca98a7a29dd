// What a browser does on learning that it has been signed out.

import { useState } from "preact/hooks";
import { Button } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { changeSettings } from "../settings.js";

const KEPT = ["triktrak.secret", "triktrak.settings"];
let isUntold = false;

/** Clear all that is the player's. The language and the look of the board stay. */
export function forgetPlayer() {
  try {
    for (const storage of [localStorage, sessionStorage]) {
      for (const key of Object.keys(storage))
        if (key.startsWith("triktrak.") && !KEPT.includes(key)) storage.removeItem(key);
    }
  } catch {
    // Then nothing was stored.
  }
  isUntold = true;
  changeSettings({ name: "", me: [], newGame: {}, lessonsDone: [] });
  dispatchEvent(new Event("popstate")); // the page is drawn afresh, without the player's data
}

export function SignedOut() {
  const [, redraw] = useState({});
  function close() {
    isUntold = false;
    redraw({});
  }
  if (!isUntold) return null;
  return html`<${Dialog} title=${say("web.devices.signed_out")} onClose=${close}>
    <p>${say("web.devices.signed_out.explained")}</p>
    <div class="choices">
      <${Button} primary label=${say("web.devices.go_on")} onClick=${close} />
    </div>
  <//>`;
}
