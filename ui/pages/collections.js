import { request, useMutation, useQuery } from "../api.js";
import { ErrorMessage } from "../components/controls.js";
import { Empty } from "../components/empty.js";
import { FileButton } from "../components/file-button.js";
import { Page } from "../components/page.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { NameForm } from "../library/collect.js";
import { LibraryTabs } from "../library/tabs.js";
import { go } from "../router.js";

/** @param {{id: string}} collection */
const open = ({ id }) => go(`/collections/${id}`);

export function CollectionsPage() {
  const { data: collections, error } = useQuery("GET /collections", {});
  const mutation = useMutation();
  const pick = (/** @type {File} */ body) =>
    mutation.run(() => request("POST /collections/file", { body, name: body.name }).then(open));
  const create = (/** @type {string} */ name) =>
    request("POST /collections", { body: { name } }).then(open);
  return html`<${Page} title=${say("web.tab.find")} kind="wide">
    <${LibraryTabs} />
    ${collections?.length === 0 && html`<${Empty} words=${say("web.collections.explained")} />`}
    <ul class="listings">
      ${collections?.map(
        ({ id, name, size }) =>
          html`<li>
            <a class="listed" href="/collections/${id}">
              <div><strong dir="auto">${name}</strong></div>
              <span class="quiet">${say("web.collections.size", { count: size })}</span>
            </a>
          </li>`,
      )}
    </ul>
    <${NameForm} label=${say("web.collections.new")} save=${create} />
    <div class="tools">
      <${FileButton} label=${say("web.collections.import")} onPick=${pick} />
    </div>
    <${ErrorMessage} text=${error || mutation.error} />
  <//>`;
}
