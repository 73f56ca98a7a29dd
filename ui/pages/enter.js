import { useState } from "preact/hooks";
import { request, useQuery } from "../api.js";
import { Button, ErrorMessage, LinkButton } from "../components/controls.js";
import { Damaged, Players } from "../components/listing.js";
import { LoadingOrError, Page } from "../components/page.js";
import { Desk } from "../entry/desk.js";
import { Confirmation } from "../entry/dialogs.js";
import { TermsForm, nameOf } from "../entry/terms.js";
import { html } from "../html.js";
import { formatTime, rulesName, say } from "../i18n.js";
import { go } from "../router.js";

/** @type {import("../entry/terms.js").Terms} */
const USUAL_TERMS = {
  rules: "backgammon",
  length: 7,
  white: "",
  black: "",
  cube: true,
  crawford: true,
  jacoby: false,
  beavers: false,
};

/** @param {{id?: string}} props */
export const EnterPage = ({ id }) => (id ? html`<${OneDraft} id=${id} />` : html`<${Drafts} />`);

/** @param {{id: string}} props */
function OneDraft({ id }) {
  const { data, error } = useQuery("GET /drafts/{key}", { key: id });
  return data ? html`<${Desk} first=${data} />` : html`<${LoadingOrError} error=${error} />`;
}

function Drafts() {
  const [doomed, setDoomed] = useState("");
  const [deletions, setDeletions] = useState(0);
  const { data: drafts, error } = useQuery("GET /drafts", {}, deletions);
  /** @param {import("../entry/terms.js").Terms} body */
  const begin = async (body) => go(`/enter/${(await request("POST /drafts", { body })).id}`);
  async function remove() {
    await request("DELETE /drafts/{key}", { key: doomed });
    setDeletions(deletions + 1);
  }
  if (!drafts && !error && !deletions) return html`<${LoadingOrError} />`;
  return html`<${Page} title=${say("web.enter.title")} kind="narrow">
    <${ErrorMessage} text=${error} />
    ${Boolean(drafts?.length) && html`<h2>${say("web.enter.drafts")}</h2>`}
    <ul class="listings">
      ${drafts?.map((draft) => html`<${ListedDraft} key=${draft.id} draft=${draft} onDelete=${() => setDoomed(draft.id)} />`)}
    </ul>
    <p>${say("web.enter.explained")}</p>
    <${TermsForm} first=${USUAL_TERMS} label=${say("web.drill.begin")} onSave=${begin} />
    ${
      doomed &&
      html`<${Confirmation}
        title=${say("web.delete")}
        words=${say("web.enter.delete_draft")}
        onYes=${remove}
        onClose=${() => setDoomed("")}
      />`
    }
  <//>`;
}

/** @param {{draft: Output<"GET /drafts">[number], onDelete: () => void}} props */
function ListedDraft({ draft, onDelete }) {
  const remove = html`<${Button}
    bare
    icon="delete"
    label=${say("web.delete")}
    onClick=${onDelete}
  />`;
  if (!("terms" in draft)) return html`<${Damaged}>${remove}<//>`;
  const { id, terms, time, lines } = draft;
  const facts = [
    rulesName(terms.rules),
    terms.length && say("web.brief.to_points", { count: terms.length }),
    say("web.unfinished", { count: lines }),
    formatTime(time),
  ];
  return html`<li class="listed">
    <div>
      <${Players} name=${(/** @type {Colour} */ colour) => nameOf(terms, colour)} result=${null} />
      <p class="quiet">${facts.filter(Boolean).join(" · ")}</p>
    </div>
    <div class="choices">
      ${remove}<${LinkButton} href="/enter/${id}" label=${say("web.continue")} />
    </div>
  </li>`;
}
