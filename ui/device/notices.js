import { useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { useMutation } from "../api.js";
import { backUp } from "../components/backup.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { changeSettings, settings } from "../settings.js";
import { useDeviceChanges } from "./changes.js";
import { storage } from "./persistence.js";
import { showsStartProgress } from "./start-progress.js";
import { applyUpdate, installation } from "./updates.js";

/** The codes of the notices that have been closed since the page was loaded. @type {Set<string>} */
const closed = new Set();

function mostUrgent() {
  const saving = { label: say("web.backup.save"), act: backUp };
  const isRefused = storage.isChecked && !storage.isPersistent;
  return [
    { code: "web.storage.nearly_full", isDue: storage.isNearlyFull, ...saving },
    {
      code: "web.update.ready",
      isDue: installation.update,
      label: say("web.update"),
      act: applyUpdate,
    },
    {
      code: "web.storage.refused",
      isDue: isRefused && settings.persistence === "refused",
      ...saving,
    },
  ].find(({ code, isDue }) => isDue && !closed.has(code));
}

export function Notices() {
  useDeviceChanges();
  const [, setLastClosed] = useState("");
  const mutation = useMutation();
  const notice = showsStartProgress() ? undefined : mostUrgent();
  useAnnouncement(notice ? say(notice.code) : "");
  if (!notice) return null;
  const { code, label, act } = notice;
  function close() {
    closed.add(code);
    setLastClosed(code);
    mutation.clearError();
    if (code === "web.storage.refused") changeSettings({ persistence: "told" });
  }
  return html`<aside class="notice" aria-label=${label}>
    <p>${say(code)}</p>
    <${Button}
      primary
      label=${label}
      disabled=${Boolean(mutation.busy)}
      onClick=${() => mutation.run(() => act().then(close))}
    />
    <${Button} bare icon="close" label=${say("web.close")} onClick=${close} />
    <${ErrorMessage} text=${mutation.error} />
  </aside>`;
}
