// The ways to one's games: a card for other pages, and a button for the board.

import { Button } from "../components/controls.js";
import { Icon } from "../components/icon.js";
import { classes, html } from "../html.js";
import { say } from "../i18n.js";
import { go } from "../router.js";
import { useOwnTurns } from "./own-turns.js";

/** @param {{onlyIfWaiting?: boolean}} props */
export function TurnsLink({ onlyIfWaiting }) {
  const count = useOwnTurns()?.length ?? 0;
  if (onlyIfWaiting && !count) return null;
  return html`<a
    class=${classes({ listed: true, "turns-link": true, own: count > 0 })}
    href="/turns"
  >
    ${count ? html`<span class="count" aria-hidden="true">${count}</span>` : html`<${Icon} name="history" />`}
    <div>
      <strong>${say("web.turns")}</strong>
      <p class="quiet">${count ? say("web.turns.own", { count }) : say("web.turns.none_own")}</p>
    </div>
    <${Icon} name="next" />
  </a>`;
}

/** It is no link, since a double tap on Confirm must not follow it. @param {{id: string}} props */
export function NextTable({ id }) {
  const others = useOwnTurns()?.filter((each) => each !== id) ?? [];
  return html`<div class="next-table">
    <${Button}
      primary=${others.length > 0}
      icon=${others.length ? "skip" : "table"}
      label=${others.length ? say("web.turns.next", { count: others.length }) : say("web.turns")}
      onClick=${() => go(others.length ? `/game/${others[0]}` : "/turns")}
    />
  </div>`;
}
