// The club's tournaments: those that are open or being played, and then the past ones.

import { request } from "../api.js";
import { ErrorMessage } from "../components/controls.js";
import { DialogButton } from "../components/dialog-buttons.js";
import { Empty } from "../components/empty.js";
import { Icon } from "../components/icon.js";
import { classes, html } from "../html.js";
import { say } from "../i18n.js";
import { go } from "../router.js";
import { useClubQuery, usePaging } from "./data.js";
import { TermsForm } from "./tournament-terms.js";
import { stageWords, termsWords } from "./tournament-words.js";

const MOST_UNFINISHED = 50;
const PAST_ON_A_PAGE = 10;

/** @param {{club: import("./parts.js").Club}} props */
export function Tournaments({ club }) {
  const { data: unfinished, error } = useClubQuery("GET /club/tournaments", {
    limit: MOST_UNFINISHED,
  });
  const paging = usePaging(null, PAST_ON_A_PAGE);
  const { data: past } = useClubQuery("GET /club/tournaments", {
    is_finished: true,
    ...paging.query,
  });
  if (!unfinished || !past) return html`<${ErrorMessage} text=${error} />`;
  // A club plays much the same every week.
  const latest = [...unfinished, ...past][0]?.terms;
  /** @type {Schemas["TournamentTermsView"]} */
  const first = {
    name: say("web.tournament.usual_name"),
    system: "swiss",
    rules: club.games[0] ?? "backgammon",
    length: 5,
    consolation_length: 3,
    is_seeded: false,
    clock: null,
    .../** @type {{}} */ (latest),
    rounds: null,
  };
  const save = (/** @type {typeof first} */ body) =>
    request("POST /club/tournaments", { body }).then(({ id }) => go(`/club/tournaments/${id}`));
  const adding =
    club.me?.is_organiser &&
    html`<${DialogButton} primary icon="insert" label=${say("web.tournament.new")}
      >${(/** @type {() => void} */ close) => html`<${TermsForm} ...${{ first, save, close }} />`}<//
    >`;
  if (!latest) return html`<${Empty} words=${say("web.tournament.none")}>${adding}<//>`;
  return html`${adding}<${List} tournaments=${unfinished} />
    ${past.length > 0 && html`<h2>${say("web.tournament.past")}</h2>`}
    <${List} tournaments=${paging.shown(past)} />${paging.buttons(past)}`;
}

/** The way to the latest tournament that is not finished, for the club's first page. */
export const CurrentTournament = () =>
  html`<${List} tournaments=${useClubQuery("GET /club/tournaments", { limit: 1 }).data ?? []} />`;

/** @param {{tournaments: Schemas["TournamentSummary"][]}} props */
const List = ({ tournaments }) =>
  tournaments.length > 0 &&
  html`<ul class="listings">
    ${tournaments.map(
      (each) =>
        html`<li key=${each.id}>
          <a
            class=${classes({ "listed listed-tournament": true, current: each.stage !== "finished" })}
            href="/club/tournaments/${each.id}"
          >
            <span class="avatar friend"><${Icon} name="trophy" /></span>
            <div>
              <p>
                <strong><bdi>${each.terms.name}</bdi></strong>
              </p>
              <p class="state-of-play">${stageWords(each)}</p>
              <p class="quiet">${termsWords(each)}</p>
            </div>
          </a>
        </li>`,
    )}
  </ul>`;
