// A tournament's page. An organiser runs the evening from it, and a player finds their match.

import { useState } from "preact/hooks";
import { Button, ErrorMessage } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { go } from "../router.js";
import { useClubQuery } from "./data.js";
import { EntrantPicker, Entrants, setEntered } from "./tournament-entrants.js";
import { Brackets, MatchList, Rounds } from "./tournament-matches.js";
import { OwnMatch, ResultDialog } from "./tournament-result.js";
import { Standings, Winners } from "./tournament-standings.js";
import { ActionButton, MainTools, NextStep, OtherTools } from "./tournament-tools.js";
import { byRound, isPlayable, placeOf, stageWords, termsWords } from "./tournament-words.js";

/** @typedef {{tournament: import("./tournament-words.js").Tournament, isOrganiser: boolean}} Props */

const REFRESH_MS = 3000;

/** @param {{club: import("./parts.js").Club, id: string}} props */
export function TournamentPage({ club, id: key }) {
  const { data: tournament, error } = useClubQuery(
    "GET /club/tournaments/{key}",
    { key },
    REFRESH_MS,
  );
  if (!tournament) return html`<${ErrorMessage} text=${error} />`;
  const props = { tournament, isOrganiser: Boolean(club.me?.is_organiser) };
  return html`<div class="tournament">
    <div class="club-bar">
      <div>
        <h2><bdi>${tournament.terms.name}</bdi></h2>
        <p class="quiet">${termsWords(tournament)}</p>
      </div>
      ${props.isOrganiser && html`<${MainTools} ...${props} />`}
    </div>
    <${Winners} ...${props} />
    <${tournament.stage === "entries" ? Entries : Play} ...${props} />
    <${OtherTools} ...${props} />
  </div>`;
}

/** @param {Props} props */
function Entries(props) {
  const { tournament, isOrganiser } = props;
  const { me, entrants } = tournament;
  const isIn = entrants.some(({ id }) => id === me);
  return html`<p class="eyebrow" role="status">${stageWords(tournament)}</p>
    ${!isOrganiser && html`<${Entrants} ...${props} />`}
    ${
      isOrganiser
        ? html`<${NextStep} ...${props} /><${EntrantPicker} ...${props} />`
        : me &&
          html`<div class="next-step">
            <${ActionButton}
              primary=${!isIn}
              label=${say(isIn ? "web.tournament.withdraw" : "web.tournament.enter")}
              act=${() => setEntered(tournament, me, !isIn)}
            />
          </div>`
    }`;
}

/** @param {Props} props */
function Play(props) {
  const { tournament, isOrganiser } = props;
  const { pairings, me, stage, terms } = tournament;
  const [opened, setOpened] = useState(
    /** @type {import("./tournament-words.js").Pairing | null} */ (null),
  );
  const isLive = stage !== "finished";
  const playable = isLive ? pairings.filter(isPlayable) : [];
  // In a round robin the next match will do, unless a later one is waiting for this player.
  const own = playable.filter(({ players }) => players.includes(me));
  const pressing = own.filter((each, at) => !at || each.may_confirm || each.table);
  /** @param {import("./tournament-words.js").Pairing} pairing */
  function opener(pairing) {
    const isMatch = isLive && !["bye", "waiting"].includes(pairing.progress);
    if (isMatch && (isOrganiser || own.includes(pairing))) return () => setOpened(pairing);
    return Boolean(pairing.table) && (() => go(`/game/${pairing.table}`));
  }
  // The dialog follows its match as it changes, and goes if the match is paired anew.
  const current = pairings.find(
    (each) =>
      opened && placeOf(each) === placeOf(opened) && `${each.players}` === `${opened.players}`,
  );
  const close = () => setOpened(null);
  return html`${isOrganiser && html`<${NextStep} ...${props} />`}
  ${pressing.map((pairing) => html`<${OwnMatch} key=${`${placeOf(pairing)} ${pairing.players}`} ...${{ tournament, pairing }} />`)}
  ${
    terms.system === "knockout"
      ? html`${
            playable.length > 0 &&
            html`<section class="on-screen">
              <h2>${say("web.tournament.to_play")}</h2>
              <${MatchList} pairings=${playable} ...${{ tournament, opener }} />
            </section>`
          } <${Brackets} ...${{ tournament, opener }} />`
      : html`<${RoundByRound} key=${tournament.current_round} ...${{ tournament, opener }} />
          <section>
            <h2>${say("web.tournament.standings")}</h2>
            <${Standings} tournament=${tournament} />
            <p class="quiet">${say(`web.tournament.ties.${terms.system}`)}</p>
          </section>`
  }
  ${current && isOrganiser && html`<${ResultDialog} pairing=${current} ...${{ tournament, close }} />`}
  ${
    current &&
    !isOrganiser &&
    isPlayable(current) &&
    html`<${Dialog} title=${say("web.club.details")} onClose=${close}
      ><${OwnMatch} pairing=${current} onDone=${close} tournament=${tournament}
    /><//>`
  }`;
}

/** @param {import("./tournament-matches.js").Props} props */
function RoundByRound(props) {
  const { pairings, current_round, rounds } = props.tournament;
  const [round, setRound] = useState(current_round);
  /** @param {string} icon @param {string} code @param {number} to */
  const turn = (icon, code, to) =>
    html`<${Button}
      bare
      icon=${icon}
      label=${say(code)}
      disabled=${to < 1 || to > byRound(pairings).length}
      onClick=${() => setRound(to)}
    />`;
  return html`<section class="rounds">
    <div class="round-bar on-screen">
      <h2 aria-live="polite">${say("web.tournament.round_of", { round, rounds })}</h2>
      ${turn("back", "web.previous", round - 1)}${turn("next", "web.next", round + 1)}
    </div>
    <${Rounds} shown=${round} ...${props} />
  </section>`;
}
