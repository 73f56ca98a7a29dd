// The list of a player's devices, from which any can be signed out.

import { useState } from "preact/hooks";
import { request, useMutation, useQuery } from "../api.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { Icon } from "../components/icon.js";
import { sendNotes } from "../dice/shared-seals.js";
import { html } from "../html.js";
import { formatTime, say } from "../i18n.js";
import { loadIdentity } from "../identity.js";
import { go } from "../router.js";
import { forgetPlayer } from "./signed-out.js";

/** @typedef {Schemas["DeviceView"]} Device */

/** @param {Device} device */
const nameOf = ({ label }) => label || say("web.devices.unknown");

/** @param {Device} device */
function whenSeen({ is_this, seen }) {
  if (is_this) return say("web.devices.this");
  return seen ? say("web.devices.seen", { time: formatTime(seen) }) : say("web.devices.not_seen");
}

/** @param {{onChange: () => void}} props */
export function Devices({ onChange }) {
  const [changes, setChanges] = useState(0);
  const { data: devices, error } = useQuery("GET /me/devices", {}, changes);
  const [chosen, setChosen] = useState(/** @type {Device | null} */ (null));
  function close() {
    setChosen(null);
    setChanges(changes + 1);
    onChange();
  }
  return html`<${ErrorMessage} text=${error} />
    <ul class="listings devices">
      ${devices?.map(
        (device) =>
          html`<li class="listed" key=${device.handle}>
            <span class="avatar friend"
              ><${Icon} name=${/Android|iP/.test(device.label) ? "phone" : "computer"}
            /></span>
            <div>
              <p><strong>${nameOf(device)}</strong></p>
              <p class=${device.is_this ? "this" : "quiet"}>${whenSeen(device)}</p>
              ${device.has_other_games && html`<p class="quiet">${say("web.devices.merged")}</p>`}
            </div>
            <div class="choices">
              <${Button} label=${say("web.devices.sign_out")} onClick=${() => setChosen(device)} />
            </div>
          </li>`,
      )}
    </ul>
    ${chosen && html`<${SignOut} device=${chosen} onCancel=${() => setChosen(null)} onDone=${close} />`}`;
}

/** @param {{device: Device, onCancel: () => void, onDone: () => void}} props */
function SignOut({ device, onCancel, onDone }) {
  const mutation = useMutation();
  // They are counted again, because the others may have been signed out since the list was drawn.
  const { data: devices, error } = useQuery("GET /me/devices", {});
  async function signOut() {
    if (device.is_this) await sendNotes().catch(() => {}); // that must not keep anyone signed in
    await request("DELETE /me/devices/{key}", { key: device.handle });
    if (!device.is_this) return onDone();
    await loadIdentity().catch(forgetPlayer);
    go("/");
  }
  const isLast = device.is_this && devices?.every((each) => each.is_this || each.has_other_games);
  return html`<${Dialog} title=${nameOf(device)} onClose=${onCancel}>
    <p>${say(device.is_this ? "web.devices.sign_out.this" : "web.devices.sign_out.other")}</p>
    <${ErrorMessage}
      text=${mutation.error || error || (isLast && say("web.devices.sign_out.last"))}
    />
    <div class="choices">
      <${Button} label=${say("web.personal.decline")} onClick=${onCancel} />
      <${Button}
        primary
        label=${say("web.devices.sign_out")}
        disabled=${!devices}
        onClick=${() => mutation.run(signOut)}
      />
    </div>
  <//>`;
}
