// Asking the browser not to clear our storage, and finding out how much room is left in it.

import { html } from "../html.js";
import { say } from "../i18n.js";
import { changeSettings, settings } from "../settings.js";
import { announceChange, useDeviceChanges } from "./changes.js";

const LEAST_FREE_BYTES = 20e6;

export const storage = { isChecked: false, isPersistent: false, isNearlyFull: false };
let hasAsked = false;

export async function checkStorage() {
  const [isPersistent, room] = await Promise.all([
    navigator.storage?.persisted?.().catch(() => false),
    navigator.storage?.estimate?.().catch(() => undefined),
  ]);
  const free = (room?.quota ?? Infinity) - (room?.usage ?? 0);
  Object.assign(storage, { isChecked: true, isPersistent, isNearlyFull: free < LEAST_FREE_BYTES });
  announceChange();
}

// Firefox puts the question to the user, so it waits until there is something to keep. It is asked
// again at each visit, since other browsers agree once a site is much used or on the home screen.
addEventListener("stored", async () => {
  const asks = !hasAsked && !storage.isPersistent;
  hasAsked = true;
  const isRefused = asks && !(await navigator.storage?.persist?.().catch(() => false));
  if (isRefused && settings.persistence === "") changeSettings({ persistence: "refused" });
  checkStorage();
});

/** The part of the settings that says how safe the games are. */
export function StorageState() {
  useDeviceChanges();
  const isRefused = !storage.isPersistent && settings.persistence !== "";
  return html`<section class="on-device">
    <h3>${say("web.storage")}</h3>
    <p>
      ${say(storage.isPersistent ? "web.storage.persistent" : isRefused ? "web.storage.refused" : "web.storage.here")}
    </p>
    ${storage.isNearlyFull && html`<p class="error-message">${say("web.storage.nearly_full")}</p>`}
  </section>`;
}
