// A table that waits for its players.

import { useState } from "preact/hooks";
import { request, useErrand } from "../api.js";
import { html } from "../html.js";
import { Button, Input, Trouble } from "../parts/controls.js";
import { useOptions } from "../parts/options.js";
import { Page } from "../parts/page.js";
import { sitDown } from "../play/new-table.js";
import { go } from "../router.js";
import { changeSettings, settings } from "../settings.js";
import { say } from "../words.js";
import { Share } from "./share.js";
import { company, terms } from "./terms.js";

/** @param {{invitation: Invitation, trouble: string}} props */
export function InvitationPage({ invitation, trouble }) {
  const { id, setup, seal } = invitation;
  const [name, setName] = useState(settings.name);
  const errand = useErrand();
  const { longest_name } = useOptions();
  /** @param {Event} event */
  function join(event) {
    event.preventDefault();
    changeSettings({ name });
    errand.run(() => sitDown(invitation, { name }));
  }
  const cancel = () => request(`/tables/${id}`, undefined, "DELETE").then(() => go("/"));
  const isSeated = Boolean(setup.live?.seat);
  const isFull = !invitation.free_seats.length;
  return html`<${Page} title=${say(isSeated || isFull ? "web.live.waiting" : "web.live.invited")}>
    <div>
      ${
        !isSeated &&
        html`<p>
          <strong><bdi>${company(setup)}</bdi></strong>
        </p>`
      }
      <p>${terms(setup)}</p>
    </div>
    <${Trouble} text=${errand.error || trouble} />
    ${
      isSeated
        ? html`<p>${say(isFull ? "web.live.on_return" : "web.live.send")}</p>
            ${!isFull && html`<${Share} path="/game/${id}" />`}
            <p>
              <${Button}
                icon="delete"
                label=${say("web.live.cancel")}
                onClick=${() => errand.run(cancel)}
              />
            </p>`
        : !isFull &&
          html`<form class="new-game" onSubmit=${join}>
            <${Input}
              label=${say("web.new.name")}
              value=${name}
              maxlength=${longest_name}
              onChange=${setName}
            />
            <button class="button primary large">${say("web.live.join")}</button>
            <p class="quiet">${say("web.live.or_watch")}</p>
          </form>`
    }
    <dl class="hashes">
      <dt>${say("web.fair.seal")}</dt>
      <dd><code>${seal}</code></dd>
    </dl>
  <//>`;
}
