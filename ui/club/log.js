import { ErrorMessage } from "../components/controls.js";
import { Empty } from "../components/empty.js";
import { html } from "../html.js";
import { formatTime, say } from "../i18n.js";
import { useClubQuery, usePaging } from "./data.js";
import { memberName } from "./parts.js";
import { resultWords } from "./result-list.js";

/** Every correction, with who made it. */
export function Log() {
  const paging = usePaging();
  const { data: entries, error } = useClubQuery("GET /club/log", paging.query);
  return html`<h2>${say("web.club.log")}</h2>
    <${ErrorMessage} text=${error} />
    ${entries?.length === 0 && html`<${Empty} words=${say("web.club.log.empty")} />`}
    ${
      entries &&
      entries.length > 0 &&
      html`<ul class="club-rows">
          ${paging.shown(entries).map(({ time, kind, actor, before, after, members, results }) => {
            const [name = "", other = ""] = members.map(memberName);
            return html`<li>
              <div>
                <p><strong>${say(`web.club.change.${kind}`, { name, other, results })}</strong></p>
                ${before && html`<p><del>${resultWords(before)}</del></p>`}
                ${after && html`<p>${resultWords(after)}</p>`}
                <p class="quiet">
                  ${[formatTime(time), actor && memberName(actor)].filter(Boolean).join(" · ")}
                </p>
              </div>
            </li>`;
          })}
        </ul>
        ${paging.buttons(entries)}`
    }`;
}
