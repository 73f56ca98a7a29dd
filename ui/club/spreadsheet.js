import { useState } from "preact/hooks";
import { request } from "../api.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { FileButton } from "../components/file-button.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { useClubMutation } from "./data.js";
import { GameSelect } from "./parts.js";

const NAMES_SHOWN = 30;
const ORDERS = /** @type {const} */ (["dmy", "mdy"]);

/** Importing the club's old results. @param {{usual?: string}} props */
export function SpreadsheetImport({ usual = "backgammon" }) {
  const [rules, setRules] = useState(usual);
  const [done, setDone] = useState(/** @type {Schemas["ImportedResults"] | null} */ (null));
  const [unclear, setUnclear] = useState(/** @type {File | null} */ (null));
  const mutation = useClubMutation();
  /** @param {File} body @param {"dmy" | "mdy"} [dates] */
  const send = (body, dates) =>
    mutation.run(async () => {
      setDone(null);
      setUnclear(null);
      try {
        setDone(await request("POST /club/spreadsheet", { body, rules, dates }));
      } catch (error) {
        if (/** @type {Error} */ (error).cause !== "ambiguous_dates") throw error;
        setUnclear(body);
      }
    });
  const names = done?.new_members ?? [];
  const listed = [...names.slice(0, NAMES_SHOWN), ...(names.length > NAMES_SHOWN ? ["…"] : [])];
  return html`<p>${say("web.club.import.explained")}</p>
    <${GameSelect} value=${rules} onChange=${setRules} />
    <${FileButton}
      label=${say(mutation.busy ? "web.loading" : "web.club.import.pick")}
      onPick=${send}
    />
    <${ErrorMessage} text=${mutation.error} />
    <div class="stacked" role="status">
      ${
        unclear &&
        html`<p>${say("web.club.import.dates")}</p>
          <div class="tools">
            ${ORDERS.map((order) => html`<${Button} label=${say(`web.club.dates.${order}`)} onClick=${() => send(unclear, order)} />`)}
          </div>`
      }
      ${done && html`<p><strong>${say("web.club.imported", { added: done.added, there: done.already_there })}</strong></p>`}
      ${names.length > 0 && html`<p>${say("web.club.new_members", { names: listed.join(", ") })}</p>`}
    </div>`;
}
