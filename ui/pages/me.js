// The personal link: showing one's own, and following one from another device.

import { useEffect, useState } from "preact/hooks";
import { request, useMutation, useQuery } from "../api.js";
import { html } from "../html.js";
import { loadIdentity, switchPlayer } from "../identity.js";
import { Share } from "../live/share.js";
import { Button, ErrorMessage, LinkButton } from "../components/controls.js";
import { Page } from "../components/page.js";
import { go } from "../router.js";
import { say } from "../i18n.js";

export function MePage() {
  // The secret follows the #, so it is in no request's URL. It is taken out of the history too.
  const [secret] = useState(location.hash.slice(1));
  useEffect(() => history.replaceState(null, "", "/me"), []);
  return html`<${Page} title=${say("web.personal")}>
    ${secret ? html`<${OpenedLink} secret=${secret} />` : html`<${OwnLink} />`}
  <//>`;
}

/** @param {{secret: string}} props */
function OpenedLink({ secret }) {
  const mutation = useMutation();
  const { data: owner, error } = useQuery("POST /me/check", { body: { secret } });
  const accept = () => mutation.run(() => switchPlayer(secret).then(() => go("/history")));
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
  useEffect(() => void mutation.run(() => loadIdentity().then(setIdentity)), []);
  const show = () => mutation.run(() => request("POST /me/link", {}).then(() => setIsShown(true)));
  return html`<p>${say("web.personal.explained")}</p>
    <${ErrorMessage} text=${mutation.error} />
    ${
      identity &&
      html`<div>
          <${PlayerName} name=${identity.name} />
          <p>${say("web.personal.devices", { count: Math.max(identity.devices, 1) })}</p>
        </div>
        ${isShown ? html`<${Share} path="/me#${identity.secret}" />` : html`<p><${Button} label=${say("web.personal.show")} onClick=${show} /></p>`}`
    }`;
}

/** @param {{name: string}} props */
const PlayerName = ({ name }) => name && html`<p>${say("web.me", { names: name })}</p>`;
