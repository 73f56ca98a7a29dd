import { html } from "../html.js";
import { say } from "../i18n.js";
import { here } from "../router.js";

/** Each tab's path and name, and the other paths that belong to it. */
const TABS = [
  ["/club/ladder", "web.club.ladder", "/club"],
  ["/club/results", "web.club.results", "/club/log"],
  ["/club/tournaments", "web.club.tournaments"],
  ["/club/members", "web.club.members"],
  ["/lobby", "web.lobby", "/turns"],
];

export function ClubTabs() {
  const current = here().pathname.split("/").slice(0, 3).join("/");
  return html`<nav class="tabs club-tabs" aria-label=${say("web.club")}>
    ${TABS.map(
      ([path, code, ...others]) =>
        html`<a
          href=${path}
          aria-current=${[path, ...others].includes(current) ? "page" : undefined}
          >${say(code)}</a
        >`,
    )}
  </nav>`;
}
