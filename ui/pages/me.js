import { useEffect, useState } from "preact/hooks";
import { request, useAnswer, useErrand } from "../api.js";
import { html } from "../html.js";
import { become, secret } from "../identity.js";
import { Share } from "../live/share.js";
import { Button, LinkButton, Trouble } from "../parts/controls.js";
import { Page } from "../parts/page.js";
import { go } from "../router.js";
import { say } from "../words.js";

export function MePage() {
  // What follows the # is in no request's address, and need not stay in the browser's history.
  const [offered] = useState(location.hash.slice(1));
  useEffect(() => history.replaceState(null, "", "/me"), []);
  return html`<${Page} title=${say("web.personal")}>
    ${offered && offered !== secret ? html`<${Offer} offered=${offered} />` : html`<${OwnLink} />`}
  <//>`;
}

/** @param {{offered: string}} props */
function Offer({ offered }) {
  const errand = useErrand();
  const { data, error } = useAnswer("/me/check", { secret: offered });
  const accept = () => errand.run(() => become(offered).then(() => go("/history")));
  if (error) {
    return html`<${Trouble} text=${error} />
      <p><a href="/">${say("web.first_page")}</a></p>`;
  }
  if (data === undefined) return null;
  return html`<p>${say("web.personal.offered")}</p>
    <${Trouble} text=${errand.error} />
    <div class="tools">
      <${Button} primary label=${say("web.personal.accept")} onClick=${accept} />
      <${LinkButton} href="/" label=${say("web.refuse")} />
    </div>`;
}

function OwnLink() {
  const errand = useErrand();
  const [isShown, setIsShown] = useState(false);
  const show = () => errand.run(() => request("/me/link", {}).then(() => setIsShown(true)));
  return html`<p>${say("web.personal.explained")}</p>
    <${Trouble} text=${errand.error} />
    ${isShown ? html`<${Share} path="/me#${secret}" />` : html`<p><${Button} label=${say("web.personal.show")} onClick=${show} /></p>`}`;
}
