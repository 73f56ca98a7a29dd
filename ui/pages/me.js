// One's devices and personal link, and following such a link from another device.

import { useEffect, useState } from "preact/hooks";
import { request, useMutation, useQuery } from "../api.js";
import { adoptKey, sealKey } from "../dice/shared-seals.js";
import { html } from "../html.js";
import { loadIdentity, switchPlayer } from "../identity.js";
import { Share } from "../live/share.js";
import { Devices } from "../me/devices.js";
import { Button, ErrorMessage, LinkButton } from "../components/controls.js";
import { Page } from "../components/page.js";
import { go } from "../router.js";
import { say } from "../i18n.js";

export function MePage() {
  // The secret and the key of the seals follow the #, so they are in no request's URL.
  // They are taken out of the history too.
  const [[secret, key = ""]] = useState(location.hash.slice(1).split("."));
  useEffect(() => history.replaceState(null, "", "/me"), []);
  return html`<${Page} title=${say("web.personal")}>
    ${secret ? html`<${OpenedLink} secret=${secret} linkKey=${key} />` : html`<${OwnLink} />`}
  <//>`;
}

/** @param {{secret: string, linkKey: string}} props */
function OpenedLink({ secret, linkKey }) {
  const mutation = useMutation();
  const { data: owner, error } = useQuery("POST /me/check", { body: { secret } });
  useEffect(() => void (owner?.is_own && adoptKey(linkKey, true)), [owner?.is_own]);
  const accept = () =>
    mutation.run(async () => {
      await switchPlayer(secret);
      adoptKey(linkKey, false);
      go("/history");
    });
  if (error) {
    return html`<${ErrorMessage} text=${error} />
      <p><a href="/">${say("web.first_page")}</a></p>`;
  }
  if (!owner) return null;
  if (owner.is_own) {
    return html`<p><strong>${say("web.personal.already")}</strong></p>
      <${OwnLink} />`;
  }
  return html`<p>${say("web.personal.offered")}</p>
    <${PlayerName} name=${owner.name} />
    <${ErrorMessage} text=${mutation.error} />
    <div class="tools">
      <${Button} primary label=${say("web.personal.accept")} onClick=${accept} />
      <${LinkButton} href="/" label=${say("web.personal.decline")} />
    </div>`;
}

function OwnLink() {
  const mutation = useMutation();
  const [identity, setIdentity] = useState(/** @type {Schemas["Identity"] | null} */ (null));
  const [isShown, setIsShown] = useState(false);
  // It is loaded again because another tab may have switched players, or a device may have joined.
  const load = () => void mutation.run(() => loadIdentity().then(setIdentity));
  useEffect(load, []);
  const show = () => mutation.run(() => request("POST /me/link", {}).then(() => setIsShown(true)));
  return html`<p>${say("web.personal.explained")}</p>
    <${ErrorMessage} text=${mutation.error} />
    ${
      identity &&
      html`<${PlayerName} name=${identity.name} />
        ${isShown ? html`<${Share} path="/me#${identity.secret}.${sealKey()}" />` : html`<p><${Button} label=${say("web.personal.show")} onClick=${show} /></p>`}
        <h2>${say("web.devices")}</h2>
        <p>${say("web.personal.devices", { count: Math.max(identity.devices, 1) })}</p>
        <${Devices} onChange=${load} />`
    }`;
}

/** @param {{name: string}} props */
const PlayerName = ({ name }) => name && html`<p>${say("web.me", { names: name })}</p>`;
