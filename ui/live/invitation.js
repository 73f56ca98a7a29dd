// A table that waits for its players.

import { useState } from "preact/hooks";
import { request, useMutation } from "../api.js";
import { html } from "../html.js";
import { defaultName } from "../identity.js";
import { Button, Input, ErrorMessage } from "../components/controls.js";
import { useOptions } from "../components/options.js";
import { Page } from "../components/page.js";
import { joinTable } from "../play/new-table.js";
import { go } from "../router.js";
import { changeSettings } from "../settings.js";
import { say } from "../i18n.js";
import { Share } from "./share.js";
import { playerNames, terms } from "./terms.js";

/** @param {{invitation: Invitation, connectionError: string}} props */
export function InvitationPage({ invitation, connectionError }) {
  const { id, setup, seal } = invitation;
  const [name, setName] = useState(defaultName());
  const mutation = useMutation();
  const { longest_name } = useOptions();
  /** @param {Event} event */
  function join(event) {
    event.preventDefault();
    changeSettings({ name });
    mutation.run(() => joinTable(invitation, { name }));
  }
  const cancel = () => request("DELETE /tables/{key}", { key: id }).then(() => go("/"));
  const isSeated = Boolean(setup.live?.seat);
  const isFull = !invitation.free_seats.length;
  return html`<${Page} title=${say(isSeated || isFull ? "web.live.waiting" : "web.live.invited")}>
    <div>
      ${
        !isSeated &&
        html`<p>
          <strong><bdi>${playerNames(setup)}</bdi></strong>
        </p>`
      }
      <p>${terms(setup)}</p>
    </div>
    <${ErrorMessage} text=${mutation.error || connectionError} />
    ${
      isSeated
        ? html`<p>${say(isFull ? "web.live.on_return" : "web.live.send")}</p>
            ${!isFull && html`<${Share} path="/game/${id}" />`}
            <p>
              <${Button}
                icon="delete"
                label=${say("web.live.cancel")}
                onClick=${() => mutation.run(cancel)}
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
