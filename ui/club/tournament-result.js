// Saying who has won a match: a player's own card, and the dialog for any match.

import { useState } from "preact/hooks";
import { request } from "../api.js";
import { Button, Checkbox, ErrorMessage, LinkButton } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { joinTable } from "../play/new-table.js";
import { go } from "../router.js";
import { useClubMutation } from "./data.js";
import { nameIn, placeWords } from "./tournament-words.js";

/**
 * @typedef {object} Props
 * @property {import("./tournament-words.js").Tournament} tournament
 * @property {import("./tournament-words.js").Pairing} pairing
 */

/** Return the inputs that name a pairing, with one of its players first. @param {Props} props @param {string | null} [first] */
function named({ tournament, pairing: { round, board, is_consolation, players } }, first) {
  const [one, other] = players.map(String);
  /** @type {[string, string]} */
  const ordered = first === other ? [other, one] : [one, other];
  return { key: tournament.id, body: { round, board, is_consolation, players: ordered } };
}

/** @param {Props} props @param {string | null} winner */
const report = (props, winner) =>
  request("POST /club/tournaments/{key}/result", named(props, winner));

/** @param {Props} props */
const undo = (props) => request("POST /club/tournaments/{key}/undo", named(props));

/** @param {Props} props */
async function playOnline(props) {
  const { id: key } = await request("POST /club/tournaments/{key}/table", named(props));
  await joinTable(await request("GET /invitations/{key}", { key }));
  go(`/game/${key}`);
}

/** @param {Props} props */
const lengthWords = ({ tournament: { terms }, pairing }) =>
  say("web.brief.to_points", {
    count: (pairing.is_consolation && terms.consolation_length) || terms.length,
  });

/** What one of its two players can do about a match that is not decided. @param {Props & {onDone?: () => void}} props */
export function OwnMatch(props) {
  const { tournament, pairing, onDone } = props;
  const [{ players, winner, progress, may_confirm, table }, { me }] = [pairing, tournament];
  const rival = players[Number(players[0] === me)];
  const mutation = useClubMutation();
  /** @param {string} code @param {() => Promise<unknown>} work */
  const button = (code, work, primary = false) =>
    html`<${Button}
      primary=${primary}
      label=${say(code)}
      onClick=${() => mutation.run(() => work().then(onDone))}
    />`;
  const name = nameIn(tournament, winner);
  // The second half of a double tap would fall on the card of the next match.
  const once = (/** @type {MouseEvent} */ event) => event.detail > 1 && event.stopPropagation();
  return html`<div class="own-match" onClickCapture=${once}>
    <div>
      <p class="quiet">${`${placeWords(tournament, pairing)} · ${lengthWords(props)}`}</p>
      <p class="rival">${say("web.tournament.rival", { name: nameIn(tournament, rival) })}</p>
    </div>
    ${
      progress === "reported"
        ? html`<p>
              ${say(may_confirm ? "web.tournament.claimed" : "web.tournament.sent", { name })}
            </p>
            <div class="tools">
              ${may_confirm && button("web.confirm", () => report(props, winner), true)}
              ${button(may_confirm ? "web.club.reject" : "web.undo", () => undo(props))}
            </div>`
        : html`<div class="tools">
            ${button("web.tournament.i_won", () => report(props, me))}
            ${button("web.tournament.i_lost", () => report(props, rival))}
            ${button(table ? "web.tournament.to_table" : "web.tournament.play_online", () => playOnline(props), Boolean(table))}
          </div>`
    }
    <${ErrorMessage} text=${mutation.error} />
  </div>`;
}

/** An organiser names the winner, or corrects or undoes the result. @param {Props & {close: () => void}} props */
export function ResultDialog(props) {
  const { tournament, pairing, close } = props;
  const { players, winner, progress, table } = pairing;
  const [isWalkover, setIsWalkover] = useState(false);
  const mutation = useClubMutation();
  const act = (/** @type {() => Promise<unknown>} */ work) => () =>
    mutation.run(() => work().then(close));
  const give = (/** @type {string | null} */ id) =>
    isWalkover
      ? request("POST /club/tournaments/{key}/walkover", named(props, id))
      : report(props, id);
  const leaver = tournament.entrants.find(
    ({ id, is_withdrawn }) => is_withdrawn && players.includes(id),
  );
  const isForfeited = progress === "walkover" && leaver;
  const notes = {
    reported: () => say("web.tournament.claimed", { name: nameIn(tournament, winner) }),
    played: () => say("web.club.correct.explained"),
    walkover: () => leaver && say("web.tournament.left", { name: nameIn(tournament, leaver.id) }),
  };
  const note = notes[/** @type {keyof typeof notes} */ (progress)]?.();
  return html`<${Dialog} title=${say("web.tournament.who_won")} onClose=${close}>
    <p class="quiet">${`${placeWords(tournament, pairing)} · ${lengthWords(props)}`}</p>
    ${note && html`<p>${note}</p>`}
    <div class="contenders">
      ${players.map(
        (id) =>
          html`<${Button}
            primary=${id === winner}
            icon=${id === winner && "done"}
            label=${nameIn(tournament, id)}
            onClick=${act(() => give(id))}
          />`,
      )}
    </div>
    <${Checkbox}
      label=${say("web.tournament.unplayed")}
      checked=${isWalkover}
      onChange=${setIsWalkover}
    />
    ${progress === "open" && !table && tournament.me && players.includes(tournament.me) && html`<${Button} label=${say("web.tournament.play_online")} onClick=${act(() => playOnline(props))} />`}
    <${ErrorMessage} text=${mutation.error} />
    ${
      (table || (progress !== "open" && !isForfeited)) &&
      html`<div class="choices">
        ${table && html`<${LinkButton} href="/game/${table}" label=${say("web.club.table")} />`}
        <${Button}
          icon="undo"
          label=${say(table ? "web.tournament.detach" : "web.tournament.undo")}
          onClick=${act(() => undo(props))}
        />
      </div>`
    }
  <//>`;
}
