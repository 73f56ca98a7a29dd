// What a member may change on their own page, and an organiser on anybody's.

import { useState } from "preact/hooks";
import { request, useQuery } from "../api.js";
import { Button, Checkbox, ErrorMessage, LinkButton } from "../components/controls.js";
import { DialogButton } from "../components/dialog-buttons.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { loadIdentity } from "../identity.js";
import { useClubMutation } from "./data.js";
import { JoinLink, NameDialog } from "./members.js";
import { OwnData } from "./own.js";
import { ClubConfirmButton, ClubForm, MemberSelect, useRoster } from "./parts.js";

/** @typedef {{member: Schemas["MemberView"]}} Props */

/** @param {Props & {me: Schemas["MemberView"]}} props */
export function MemberTools({ member, me }) {
  const [{ id: key, name }, mutation] = [member, useClubMutation()];
  const change = (/** @type {Schemas["MemberChange"]} */ body) =>
    request("PATCH /club/members/{key}", { key, body });
  const isMe = key === me.id;
  if (member.state === "removed" && me.is_organiser) {
    const readmit = () => mutation.run(() => request("POST /club/members/{key}/readmit", { key }));
    return html`<${Button} label=${say("web.club.readmit")} onClick=${readmit} /><${ErrorMessage}
        text=${mutation.error}
      />`;
  }
  if (member.state !== "active" || !(isMe || me.is_organiser)) return null;
  const rename = (/** @type {string} */ name) => change({ name }).then(loadIdentity);
  const toggle = (/** @type {"shows_pr" | "is_organiser"} */ field, /** @type {string} */ code) =>
    html`<${Checkbox}
      label=${say(code)}
      checked=${member[field]}
      onChange=${(/** @type {boolean} */ value) => mutation.run(() => change({ [field]: value }))}
    />`;
  const buttons = html`<${DialogButton} icon="type" label=${say("web.collections.rename")}
      >${(/** @type {() => void} */ close) => html`<${NameDialog} first=${name} save=${rename} close=${close} />`}<//
    >
    ${me.is_organiser && html`<${DialogButton} icon="people" label=${say("web.club.merge")}>${(/** @type {() => void} */ close) => html`<${Merge} member=${member} close=${close} />`}<//>`}`;
  return html`<details class="fold">
    <summary><h2>${say(isMe ? "web.club.membership" : "web.club.manage")}</h2></summary>
    <div class="stacked">
      ${isMe && toggle("shows_pr", "web.club.shows_pr")}
      ${me.is_organiser && toggle("is_organiser", "web.club.organiser")}
      <${ErrorMessage} text=${mutation.error} />
      ${
        isMe
          ? html`<${OwnData}
              ><${LinkButton}
                icon="link"
                href="/me"
                label=${say("web.club.devices")}
              />${buttons}<//
            >`
          : html`<div class="tools club-tools">
              <${DialogButton}
                icon="link"
                label=${say(member.has_device ? "web.club.restore" : "web.club.link")}
                >${() => html`<${PersonalLink} member=${member} />`}<//
              >
              ${buttons}
              <${ClubConfirmButton}
                icon="delete"
                label=${say("web.club.remove")}
                warning=${say("web.club.remove.explained", { name })}
                act=${() => request("DELETE /club/members/{key}", { key })}
              />
            </div>`
      }
    </div>
  </details>`;
}

/** @param {Props} props */
const PersonalLink = ({ member: { id: key, name, has_device } }) =>
  html`<p>
      ${say(has_device ? "web.club.restore.explained" : "web.club.link.explained", { name })}
    </p>
    <${JoinLink} ...${useQuery("POST /club/members/{key}/link", { key })} />`;

/** @param {Props & {close: () => void}} props */
function Merge({ member: { id: key, name }, close }) {
  const [duplicate, setDuplicate] = useState("");
  const others = useRoster().filter(({ id }) => id !== key);
  const save = () => request("POST /club/members/{key}/merge", { key, body: { duplicate } });
  return html`<${ClubForm} verb=${say("web.club.merge")} save=${save} close=${close}>
    <p>${say("web.club.merge.explained", { name })}</p>
    <${MemberSelect}
      label=${say("web.club.duplicate")}
      members=${others}
      value=${duplicate}
      onChange=${setDuplicate}
    />
  <//>`;
}
