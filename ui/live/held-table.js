// A live table while its player is on another page: what is happening there, and the way back.

import { useEffect, useRef, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { request } from "../api.js";
import { Button, LinkButton } from "../components/controls.js";
import { classes, html } from "../html.js";
import { say } from "../i18n.js";
import { useConnection } from "../play/use-table.js";
import { Clock } from "./clock.js";
import { holdSeat } from "./seats.js";

const POLL_MS = 2000;
/** How long a finished table is kept open, in case a rematch is offered. */
const LINGER_MS = 600_000;

/**
 * A table that has not begun is only asked about. Its socket would say that the player is there,
 * and the first game would begin behind their back.
 * @param {{id: string}} props
 */
export function HeldTable({ id }) {
  const [invitation, setInvitation] = useState(/** @type {Invitation | null} */ (null));
  useEffect(() => {
    let [timer, isWanted] = [0, true];
    async function ask() {
      const found = await request("GET /invitations/{key}", { key: id }).catch((error) => {
        if (error.cause === "no_such_game") holdSeat(id, false);
        return null;
      });
      if (!isWanted) return;
      if (found) setInvitation(found);
      if (found && !found.setup.live?.seat) holdSeat(id, false);
      if (!found?.has_begun) timer = setTimeout(ask, POLL_MS);
    }
    ask();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, []);
  if (!invitation) return null;
  if (invitation.has_begun) return html`<${InPlay} id=${id} />`;
  const isFull = !invitation.free_seats.length;
  const words = say(isFull ? "web.live.opponent_has_sat" : "web.live.waiting");
  return html`<${Banner} ...${{ id, words }} isUrgent=${isFull} />`;
}

/** @param {{id: string}} props */
function InPlay({ id }) {
  const { table, connectionError, isGone } = useConnection(id);
  const wasInPlay = useRef(false);
  const { is_over: isOver, rematch } = table ?? {};
  wasInPlay.current ||= isOver === false;
  useEffect(() => {
    if (rematch?.is_agreed) holdSeat(rematch.id, true);
    if (rematch?.is_agreed || isGone) holdSeat(id, false);
    const timer = isOver && !rematch ? setTimeout(() => holdSeat(id, false), LINGER_MS) : 0;
    return () => clearTimeout(timer);
  }, [isOver, rematch?.id, rematch?.is_agreed, isGone]);
  const seat = table?.setup.live?.seat;
  if (!table || !seat || rematch?.is_agreed || (isOver && !rematch && !wasInPlay.current))
    return null;
  const { words, isUrgent } = newsOf(table, seat);
  return html`<${Banner}
    ...${{ id, isUrgent }}
    words=${connectionError || words}
    isInPlay=${!isOver}
    clock=${table.clock && table.awaited === seat && html`<${Clock} table=${table} colour=${seat} />`}
  />`;
}

/** @param {Table} table @param {Colour} seat */
function newsOf({ is_over, rematch, awaited, may_claim }, seat) {
  const urgent = (/** @type {string} */ code) => ({ words: say(code), isUrgent: true });
  const calm = (/** @type {string} */ code) => ({ words: say(code), isUrgent: false });
  if (rematch?.offered_by === seat) return calm("web.live.rematch.waiting");
  if (rematch) return urgent("web.live.rematch.offered");
  if (is_over) return calm("web.live.over");
  if (awaited === seat) return urgent("web.live.your_turn");
  return may_claim ? urgent("web.live.gone") : calm("web.live.still_seated");
}

/** @param {{id: string, words: string, isUrgent: boolean, isInPlay?: boolean, clock?: Child}} props */
function Banner({ id, words, isUrgent, isInPlay, clock }) {
  useAnnouncement(isUrgent ? words : "");
  const release = () => holdSeat(id, false);
  return html`<aside
    class=${classes({ "back-to-table": true, urgent: isUrgent })}
    aria-label=${words}
  >
    <p>${words}</p>
    ${clock}
    <${LinkButton} primary=${isUrgent} href="/game/${id}" label=${say("web.live.back")} />
    ${
      isInPlay
        ? html`<${Button} label=${say("web.live.step_away")} onClick=${release} />`
        : html`<${Button} bare icon="close" label=${say("web.close")} onClick=${release} />`
    }
  </aside>`;
}
