// A list of results, and what can be done with each.

import { useState } from "preact/hooks";
import { request, requestFile } from "../api.js";
import { Button, ErrorMessage, LinkButton } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { DownloadButton } from "../components/download.js";
import { FileButton } from "../components/file-button.js";
import { classes, html } from "../html.js";
import { decimal, formatDate, rulesName, say } from "../i18n.js";
import { importFiles } from "../study/import.js";
import { useClubMutation } from "./data.js";
import { MemberLink, memberName } from "./parts.js";
import { Correction } from "./result-form.js";

/** @typedef {{result: Schemas["ClubResultView"], me: Schemas["ClubView"]["me"]}} RowProps */

/** @param {Schemas["FactsView"]} facts */
const terms = ({ day, length, rules }) =>
  [formatDate(day), rulesName(rules), say("web.club.to", { length })].join(" · ");

/** @param {Schemas["FactsView"]} facts */
export const resultWords = (facts) =>
  `${say("web.club.beat", { winner: memberName(facts.winner), loser: memberName(facts.loser) })} · ${terms(facts)}`;

/** @param {{results: Schemas["ClubResultView"][], me: RowProps["me"]}} props */
export const ResultList = ({ results, me }) =>
  html`<ul class="club-rows">
    ${results.map((result) => html`<${Row} key=${result.id} result=${result} me=${me} />`)}
  </ul>`;

/** @param {RowProps} props */
function Row({ result, me }) {
  const { id: key, winner, loser, rules, state, changes } = result;
  const [isOpen, setIsOpen] = useState(false);
  const mutation = useClubMutation();
  const isOwn = me && (me.is_organiser || [winner.id, loser.id].includes(me.id));
  const confirm = () => mutation.run(() => request("POST /club/results/{key}/confirm", { key }));
  const reject = () => mutation.run(() => request("DELETE /club/results/{key}", { key }));
  const side = (/** @type {Schemas["MemberName"]} */ member, /** @type {0 | 1} */ at) =>
    html`<span class=${at ? "loser" : "winner"}>
      <span class="unseen">${say(at ? "web.club.loser" : "web.club.winner")}</span>
      <${MemberLink} member=${member} rules=${rules} />
      ${changes && html`<small>${decimal(changes[at], true, 1)}</small>`}
    </span>`;
  return html`<li class=${classes({ "club-result": true, struck: state === "struck" })}>
    <div>
      <p class="pair">
        ${side(winner, 0)}<span class="quiet" aria-hidden="true">${say("web.club.over")}</span
        >${side(loser, 1)}
      </p>
      <p class="quiet">
        ${`${terms(result)} `}
        ${state !== "counted" && html`<span class="badge">${say(state === "struck" ? "web.club.struck" : "web.club.pending")}</span>`}
      </p>
    </div>
    ${(isOwn || result.has_record || result.table) && html`<${Button} bare icon="more" label=${say("web.club.details")} onClick=${() => setIsOpen(true)} />`}
    ${
      state === "pending" &&
      result.may_strike &&
      html`<div class="tools">
        ${result.may_confirm && html`<${Button} primary icon="done" label=${say("web.confirm")} onClick=${confirm} />`}
        <${Button}
          label=${say(result.may_confirm ? "web.club.reject" : "web.live.rematch.withdraw")}
          onClick=${reject}
        />
      </div>`
    }
    <${ErrorMessage} text=${mutation.error} />
    ${isOpen && html`<${Details} result=${result} me=${me} isOwn=${isOwn} close=${() => setIsOpen(false)} />`}
  </li>`;
}

/** @param {RowProps & {isOwn: boolean, close: () => void}} props */
function Details({ result, me, isOwn, close }) {
  const { id: key, table, has_record, state } = result;
  const [isCorrecting, setIsCorrecting] = useState(false);
  const mutation = useClubMutation();
  const record = (/** @type {"mat" | "json"} */ extension) =>
    requestFile("GET /club/results/{key}/record.{extension}", { key, extension });
  const attach = (/** @type {File} */ body) =>
    mutation.run(() => request("POST /club/records", { result: key, body }));
  const analyse = () => mutation.run(async () => importFiles([await record("json")]));
  const strike = () =>
    mutation.run(() => request("DELETE /club/results/{key}", { key }).then(close));
  const correcting = say(state === "struck" ? "web.club.reinstate" : "web.club.correct");
  if (isCorrecting) {
    return html`<${Dialog} title=${correcting} onClose=${close}
      ><${Correction} result=${result} close=${close}
    /><//>`;
  }
  return html`<${Dialog} title=${say("web.club.details")} onClose=${close}>
    <p>${resultWords(result)}</p>
    <div class="menu">
      ${table && html`<${LinkButton} icon="play" href="/game/${table}" label=${say("web.club.table")} />`}
      ${
        has_record &&
        html`<${Button} icon="analyse" label=${say("web.analyse")} onClick=${analyse} />
          <${DownloadButton}
            label=${say("web.fair.record")}
            file=${() => record("mat").catch(() => record("json"))}
          />`
      }
      ${isOwn && !table && (!has_record || me?.is_organiser) && html`<${FileButton} label=${say("web.club.attach")} onPick=${attach} />`}
      ${me?.is_organiser && html`<${Button} icon="options" label=${correcting} onClick=${() => setIsCorrecting(true)} />`}
      ${result.may_strike && html`<${Button} icon="delete" label=${say("web.club.strike")} onClick=${strike} />`}
    </div>
    <${ErrorMessage} text=${mutation.error} />
  <//>`;
}
