// What an organiser does to a tournament as a whole.

import { request } from "../api.js";
import { Button, ErrorMessage, LinkButton } from "../components/controls.js";
import { DialogButton } from "../components/dialog-buttons.js";
import { Icon } from "../components/icon.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { Share } from "../live/share.js";
import { go } from "../router.js";
import { useClubMutation } from "./data.js";
import { ClubConfirmButton } from "./parts.js";
import { EntrantPicker, setEntered } from "./tournament-entrants.js";
import { TermsForm } from "./tournament-terms.js";
import { isPlayable, nameIn } from "./tournament-words.js";

/** @typedef {{tournament: import("./tournament-words.js").Tournament}} Props */

/** A button that acts at once, with the message of a refusal. @param {{label: string, icon?: string, primary?: boolean, act: () => Promise<unknown>}} props */
export function ActionButton({ act, ...look }) {
  const mutation = useClubMutation();
  return html`<${Button}
      ...${look}
      disabled=${Boolean(mutation.busy)}
      onClick=${() => mutation.run(act)}
    />
    <${ErrorMessage} text=${mutation.error} />`;
}

/** @param {Props["tournament"]} tournament */
const lastRound = ({ pairings }) => pairings.at(-1)?.round ?? 0;

/** The one thing that an organiser has to do next, if there is one. @param {Props} props */
export function NextStep({ tournament }) {
  const { id: key, stage, pairings, late_pairings } = tournament;
  const number = lastRound(tournament) + 1;
  /** @param {string} label @param {() => Promise<unknown>} act */
  const step = (label, act) =>
    html`<div class="next-step">
      <${ActionButton}
        key=${`${label} ${tournament.entrants.length}`}
        primary
        label=${label}
        act=${act}
      />
    </div>`;
  const pair = () => request("POST /club/tournaments/{key}/rounds/{number}", { key, number });
  if (stage === "entries") return step(say("web.tournament.draw"), pair);
  if (stage === "complete")
    return step(say("web.tournament.finish"), () =>
      request("POST /club/tournaments/{key}/finish", { key }),
    );
  if (stage === "finished") return null;
  if (!pairings.some(isPlayable)) return step(say("web.tournament.pair", { round: number }), pair);
  const late = late_pairings.map(({ players }) =>
    players.map((id) => nameIn(tournament, id)).join(" – "),
  );
  return (
    late.length > 0 &&
    html`<div class="own-match">
      <p>${say("web.tournament.late", { pairs: late.join(", ") })}</p>
      <${ActionButton}
        primary
        label=${say("web.tournament.pair_now")}
        act=${() => request("POST /club/tournaments/{key}/latecomers", { key })}
      />
    </div>`
  );
}

/** The buttons that an evening needs again and again. @param {Props} props */
export function MainTools({ tournament }) {
  const { id: key, stage, wall } = tournament;
  return html`<div class="tools club-tools">
    ${
      (stage === "playing" || stage === "complete") &&
      html`<${DialogButton} icon="people" label=${say("web.tournament.players")}
        >${() => html`<${EntrantPicker} tournament=${tournament} />`}<//
      >`
    }
    <${DialogButton} icon="screen" label=${say("web.tournament.wall")}
      >${() =>
        html`<p>${say("web.tournament.wall.explained")}</p>
          <${Share} key=${wall} path="/wall/${wall}" isTyped />
          <div class="tools club-tools">
            <${LinkButton}
              icon="screen"
              href="/wall/${wall}"
              label=${say("web.tournament.wall.open")}
            />
            <${ActionButton}
              icon="again"
              label=${say("web.tournament.wall.renew")}
              act=${() => request("POST /club/tournaments/{key}/wall", { key })}
            />
          </div>`}<//
    >
  </div>`;
}

/** Those that are seldom needed. @param {Props & {isOrganiser: boolean}} props */
export function OtherTools({ tournament, isOrganiser }) {
  const { stage, me, entrants } = tournament;
  const isPlaying =
    stage === "playing" && entrants.some((each) => each.id === me && !each.is_withdrawn);
  const buttons = html`<div class="tools club-tools">
    ${stage !== "entries" && html`<${Button} icon="print" label=${say("web.tournament.print")} onClick=${() => print()} />`}
    ${
      isOrganiser
        ? html`<${Management} tournament=${tournament} />`
        : isPlaying &&
          html`<${ClubConfirmButton}
            icon="resign"
            label=${say("web.tournament.withdraw")}
            warning=${say("web.tournament.withdraw.explained")}
            act=${() => setEntered(tournament, String(me), false)}
          />`
    }
  </div>`;
  if (!isOrganiser) return buttons;
  return html`<details class="fold">
    <summary>
      <${Icon} name="options" />
      <h2>${say("web.club.manage")}</h2>
    </summary>
    ${buttons}
  </details>`;
}

/** @param {Props} props */
function Management({ tournament }) {
  const { id: key, stage, terms } = tournament;
  const number = terms.system === "swiss" ? lastRound(tournament) : 1;
  const remove = html`<${ClubConfirmButton}
    icon="delete"
    label=${say("web.delete")}
    warning=${say("web.tournament.delete.explained")}
    act=${() => request("DELETE /club/tournaments/{key}", { key }).then(() => go("/club/tournaments"))}
  />`;
  if (stage === "finished") {
    const reopen = () => request("DELETE /club/tournaments/{key}/finish", { key });
    return html`<${ActionButton}
        icon="undo"
        label=${say("web.tournament.reopen")}
        act=${reopen}
      />${remove}`;
  }
  const save = (/** @type {typeof terms} */ body) =>
    request("PATCH /club/tournaments/{key}", { key, body });
  return html`<${DialogButton} icon="options" label=${say("web.tournament.terms")}
      >${(/** @type {() => void} */ close) => html`<${TermsForm} first=${terms} isDrawn=${stage !== "entries"} ...${{ save, close }} />`}<//
    >
    ${
      stage === "playing" &&
      html`<${ClubConfirmButton}
          icon="undo"
          label=${number > 1 ? say("web.tournament.unpair", { round: number }) : say("web.tournament.undraw")}
          warning=${say("web.tournament.unpair.explained")}
          act=${() => request("DELETE /club/tournaments/{key}/rounds/{number}", { key, number })}
        />
        <${ClubConfirmButton}
          icon="trophy"
          label=${say("web.tournament.finish_early")}
          warning=${say("web.tournament.finish_early.explained")}
          act=${() => request("POST /club/tournaments/{key}/finish", { key })}
        />`
    }
    ${remove}`;
}
