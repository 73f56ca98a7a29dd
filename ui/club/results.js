import { requestFile } from "../api.js";
import { ErrorMessage, LinkButton } from "../components/controls.js";
import { DialogButton } from "../components/dialog-buttons.js";
import { DownloadButton } from "../components/download.js";
import { Empty } from "../components/empty.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { useClubQuery, usePaging } from "./data.js";
import { NewResultButton } from "./result-form.js";
import { ResultList } from "./result-list.js";
import { SpreadsheetImport } from "./spreadsheet.js";

/** @param {{club: import("./parts.js").Club}} props */
export function Results({ club }) {
  const [{ me }, paging] = [club, usePaging()];
  const { data: results, error } = useClubQuery("GET /club/results", paging.query);
  const whose = me?.is_organiser ? undefined : me?.id;
  const { data: pending } = useClubQuery(
    "GET /club/results",
    me && { is_pending: true, member: whose },
  );
  return html`${
      me &&
      html`<div class="tools club-tools">
        <${NewResultButton} club=${club} />
        ${me.is_organiser && html`<${DialogButton} icon="upload" label=${say("web.club.import")}>${() => html`<${SpreadsheetImport} usual=${club.games[0]} />`}<//>`}
        <${DownloadButton} label="CSV" file=${() => requestFile("GET /club/results.csv", {})} />
        <${LinkButton} icon="history" href="/club/log" label=${say("web.club.log")} />
      </div>`
    }
    <${ErrorMessage} text=${error} />
    ${
      Boolean(pending?.length) &&
      html`<h2>${say("web.club.to_confirm")}</h2>
        <${ResultList} results=${pending} me=${me} />
        ${Boolean(results?.length) && html`<h2>${say("web.club.results")}</h2>`}`
    }
    ${
      results?.length
        ? html`<${ResultList}
              results=${paging.shown(results)}
              me=${me}
            />${paging.buttons(results)}`
        : results && !pending?.length && html`<${Empty} words=${say("web.club.results.empty")} />`
    }`;
}
