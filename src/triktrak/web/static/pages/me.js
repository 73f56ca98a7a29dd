import { useState } from "preact/hooks";
import { html } from "../html.js";
import { become, isSecret, secret } from "../identity.js";
import { Share } from "../live/share.js";
import { Button, LinkButton } from "../parts/controls.js";
import { Page } from "../parts/page.js";
import { go } from "../router.js";
import { say } from "../words.js";

export function MePage() {
  // What follows the # is never sent to a server, and need not stay in the browser's history.
  const [offered] = useState(location.hash.slice(1));
  history.replaceState(null, "", "/me");
  const [isShown, setIsShown] = useState(false);
  function accept() {
    become(offered);
    go("/history");
  }
  if (isSecret(offered) && offered !== secret) {
    return html`<${Page} title=${say("web.personal")}>
      <p>${say("web.personal.offered")}</p>
      <div class="tools">
        <${Button} primary label=${say("web.personal.accept")} onClick=${accept} />
        <${LinkButton} href="/" label=${say("web.refuse")} />
      </div>
    <//>`;
  }
  return html`<${Page} title=${say("web.personal")}>
    <p>${say("web.personal.explained")}</p>
    ${isShown ? html`<${Share} path="/me#${secret}" />` : html`<p><${Button} label=${say("web.personal.show")} onClick=${() => setIsShown(true)} /></p>`}
  <//>`;
}
