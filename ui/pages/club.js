// The club's frame: its name, its tabs, and the page of each.

import { useEffect } from "preact/hooks";
import { request } from "../api.js";
import { useClubQuery } from "../club/data.js";
import { JoinPage } from "../club/join.js";
import { Ladder } from "../club/ladder.js";
import { Log } from "../club/log.js";
import { Members } from "../club/members.js";
import { OwnData } from "../club/own.js";
import { Profile } from "../club/profile.js";
import { Results } from "../club/results.js";
import { ClubTabs } from "../club/tabs.js";
import { TournamentPage } from "../club/tournament.js";
import { Tournaments } from "../club/tournaments.js";
import { ErrorMessage } from "../components/controls.js";
import { LoadingOrError, Page } from "../components/page.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { clubRole } from "../identity.js";
import { TurnsLink } from "../slow/links.js";

/** Each tab's page, and that of one thing in it. @type {Record<string, Function[]>} */
const PAGES = {
  ladder: [Ladder],
  results: [Results],
  log: [Log],
  tournaments: [Tournaments, TournamentPage],
  members: [Members, Profile],
};

/** @param {{id?: string, number?: string}} props the tab, and the ID of a thing in it */
export const ClubPage = ({ id: tab = "ladder", number: id }) =>
  tab === "join" ? html`<${JoinPage} />` : html`<${Tab} tab=${tab} id=${id} />`;

/** @param {{tab: string, id?: string}} props */
function Tab({ tab, id }) {
  const { data: club, error } = useClubQuery("GET /club", {});
  const showsPr = club?.me?.shows_pr;
  useEffect(() => {
    if (showsPr) request("POST /club/me/reviews", {}).catch(() => {}); // the next visit tries again
  }, [showsPr]);
  if (!club && error && clubRole === "visitor") {
    return html`<${Page} title=${say("web.club")} kind="narrow">
      <${ErrorMessage} text=${error} /><${OwnData} />
    <//>`;
  }
  if (!club) return html`<${LoadingOrError} error=${error} />`;
  const page = PAGES[tab]?.[id ? 1 : 0] ?? Ladder;
  return html`<${Page} title=${club.name} kind="club">
    <${ClubTabs} />
    <${TurnsLink} onlyIfWaiting />
    <${ErrorMessage} text=${error} />
    <${page} club=${club} id=${id} />
  <//>`;
}
