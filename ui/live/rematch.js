// Another match on the same terms: offering it, answering, and going to its table.

import { hasServer } from "host";
import { request, useMutation } from "../api.js";
import { otherColour } from "../board/stacks.js";
import { Button, ErrorMessage, LinkButton } from "../components/controls.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { joinTable } from "../play/new-table.js";
import { here, go } from "../router.js";
import { useClubTable } from "./club-table.js";

/** Offer or accept a rematch, with the colours changed. @param {Table} table @param {Colour} own */
async function sitDownAgain({ id, setup }, own) {
  const invitation = await request("POST /tables/{key}/rematch", { key: id });
  const person = { name: setup.seats[own].name, colour: otherColour(own) };
  const { free_seats } = await joinTable(invitation, person);
  // The old table may have taken this page there already.
  if (!free_seats.length && here().pathname === `/game/${id}`) go(`/game/${invitation.id}`);
}

/**
 * The buttons of a finished live table, for players and watchers alike; nothing at any other.
 * A tournament's table leads back to the tournament instead.
 * The offer itself is shown by `Bubble`, and `useTable` follows a rematch that is agreed.
 * @param {{table: Table}} props
 */
export function Rematch({ table }) {
  const { id, setup, is_over, rematch } = table;
  const own = setup.live?.seat;
  const mutation = useMutation();
  const { tournament, isPending } = useClubTable(Boolean(setup.live) && is_over && id);
  if (!hasServer || !setup.live || !is_over || isPending) return null;
  if (tournament) {
    const href = `/club/tournaments/${tournament.id}`;
    return html`<${LinkButton}
      primary
      icon="trophy"
      href=${href}
      label=${say("web.tournament")}
    />`;
  }
  if (rematch?.is_agreed) {
    const label = say(own ? "web.live.rematch.go" : "web.live.rematch.watch");
    return html`<${LinkButton} primary icon="play" href="/game/${rematch.id}" label=${label} />`;
  }
  if (!own) return null;
  const isOwnOffer = rematch?.offered_by === own;
  const callOff = () => request("DELETE /tables/{key}/rematch", { key: id });
  return html`
    ${
      rematch &&
      html`<${Button}
        icon="close"
        label=${say(isOwnOffer ? "web.live.rematch.withdraw" : "web.live.rematch.decline")}
        onClick=${() => mutation.run(callOff)}
      />`
    }
    ${
      !isOwnOffer &&
      html`<${Button}
        primary
        icon="play"
        label=${say(rematch ? "web.live.rematch.accept" : "web.live.rematch")}
        onClick=${() => mutation.run(() => sitDownAgain(table, own))}
      />`
    }
    <${ErrorMessage} text=${mutation.error} />
  `;
}
