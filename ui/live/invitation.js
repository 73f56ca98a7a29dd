// A table that waits for its players.

import { useState } from "preact/hooks";
import { request, useMutation } from "../api.js";
import { GamePicture } from "../home/pickers.js";
import { html } from "../html.js";
import { clubRole, defaultName } from "../identity.js";
import { Button, Input, ErrorMessage } from "../components/controls.js";
import { useOptions } from "../components/options.js";
import { Page } from "../components/page.js";
import { joinTable } from "../play/new-table.js";
import { go } from "../router.js";
import { changeSettings } from "../settings.js";
import { gameOf, say } from "../i18n.js";
import { useClubTable } from "./club-table.js";
import { holdSeat } from "./seats.js";
import { Share } from "./share.js";
import { playerNames, terms } from "./terms.js";

/** @param {{invitation: Invitation, connectionError: string}} props */
export function InvitationPage({ invitation, connectionError }) {
  const { id, setup, seal, host, is_reserved, may_join } = invitation;
  const [name, setName] = useState(defaultName());
  const mutation = useMutation();
  const { longest_name } = useOptions();
  const { is_rated, tournament, isPending } = useClubTable(id);
  /** @param {Event} event */
  function join(event) {
    event.preventDefault();
    changeSettings({ name });
    mutation.run(() => joinTable(invitation, { name }));
  }
  async function leave() {
    await request("DELETE /tables/{key}", { key: id });
    holdSeat(id, false);
    go(tournament ? `/club/tournaments/${tournament.id}` : "/");
  }
  const isSeated = Boolean(setup.live?.seat);
  const isHost = host === setup.live?.seat;
  const isFull = !invitation.free_seats.length;
  const title = isSeated ? "web.live.waiting" : may_join ? "web.live.invited" : "web.live.watching";
  const wait = isFull
    ? "web.live.on_return"
    : tournament
      ? "web.tournament.table"
      : is_reserved
        ? "web.live.rematch.waiting"
        : "web.live.send";
  const slow = setup.live?.days && html`<p>${say("web.slow.explained")}</p>`;
  if (isPending) return null;
  return html`<${Page} title=${say(title)} kind="narrow">
    <div class="listed">
      <${GamePicture} name=${gameOf(setup.rules)} />
      <div>
        <p class="players"><bdi>${playerNames(setup)}</bdi></p>
        <p class="quiet">${terms(setup)}</p>
        ${is_rated && html`<p class="quiet">${say("web.club.rated")}</p>`}
      </div>
    </div>
    ${!isSeated && slow}
    <${ErrorMessage} text=${mutation.error || connectionError} />
    ${
      isSeated
        ? html`<p>${say(wait)}</p>
            ${!isFull && !is_reserved && html`<${Share} path="/game/${id}" />`} ${slow}
            <p>
              <${Button}
                icon=${isHost ? "delete" : "back"}
                label=${say(isHost ? "web.live.cancel" : "web.live.stand_up")}
                onClick=${() => mutation.run(leave)}
              />
            </p>`
        : !may_join
          ? html`<p>${say("web.live.about_to_begin")}</p>`
          : html`<form class="stacked" onSubmit=${join}>
              <${Input}
                label=${say("web.new.name")}
                value=${name}
                maxlength=${longest_name}
                readonly=${clubRole === "member"}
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
