// The list of members, and the organiser's ways of adding to it.

import { useState } from "preact/hooks";
import { request, useMutation, useQuery } from "../api.js";
import { Button, Checkbox, ErrorMessage, Input } from "../components/controls.js";
import { DialogButton } from "../components/dialog-buttons.js";
import { useOptions } from "../components/options.js";
import { html } from "../html.js";
import { formatDate, say } from "../i18n.js";
import { Share } from "../live/share.js";
import { useClubQuery, usePaging } from "./data.js";
import { ClubForm, Initial, MemberLink } from "./parts.js";

/** @typedef {import("./parts.js").Club} Club */

const WORTH_A_SEARCH = 12;

/** @param {{club: Club}} props */
export function Members({ club }) {
  const [text, setText] = useState("");
  const paging = usePaging(text);
  const { data: members, error } = useClubQuery("GET /club/members", { text, ...paging.query });
  return html`${club.me?.is_organiser && html`<${OrganiserTools} club=${club} />`}
    ${(text || (members?.length ?? 0) > WORTH_A_SEARCH) && html`<${Input} type="search" maxlength="100" label=${say("web.tab.find")} value=${text} onChange=${setText} />`}
    <${ErrorMessage} text=${error} />
    ${members?.length === 0 && html`<p class="quiet">${say("web.club.nobody")}</p>`}
    ${
      members &&
      members.length > 0 &&
      html`<ul class="club-rows">
          ${paging.shown(members).map(
            (member) =>
              html`<li key=${member.id}>
                <${Initial} member=${member} />
                <div><${MemberLink} member=${member} /></div>
                <${Badges} member=${member} me=${club.me} />
              </li>`,
          )}
        </ul>
        ${paging.buttons(members)}`
    }`;
}

/** @param {{member: Schemas["MemberView"], me: Club["me"]}} props */
export const Badges = ({ member, me }) =>
  [
    member.id === me?.id && "web.you",
    member.is_organiser && "web.club.organiser",
    member.state === "removed" && "web.club.removed",
    member.state === "active" && member.has_device === false && "web.club.no_device",
  ].map((code) => code && html`<span class="badge">${say(code)}</span>`);

/** @param {{club: Club}} props */
function OrganiserTools({ club }) {
  const add = (/** @type {string} */ name) => request("POST /club/members", { body: { name } });
  return html`<div class="tools club-tools">
    <${DialogButton} primary icon="link" label=${say("web.club.invite")}
      >${() => html`<${Invitation} />`}<//
    >
    <${DialogButton} icon="insert" label=${say("web.club.add")}
      >${(/** @type {() => void} */ close) =>
        html`<${NameDialog} save=${add} close=${close}
          ><p>${say("web.club.add.explained")}</p><//
        >`}<//
    >
    <${DialogButton} icon="options" label=${say("web.club.settings")}
      >${(/** @type {() => void} */ close) => html`<${ClubSettings} club=${club} close=${close} />`}<//
    >
  </div>`;
}

/** @param {{first?: string, save: (name: string) => Promise<unknown>, close: () => void, children?: Child}} props */
export function NameDialog({ first = "", save, close, children }) {
  const [name, setName] = useState(first);
  return html`<${ClubForm} verb=${say("web.heading.save")} save=${() => save(name)} close=${close}>
    <${Input}
      required
      autofocus
      maxlength=${useOptions().longest_name}
      label=${say("web.club.name")}
      value=${name}
      onChange=${setName}
    />
    ${children}
  <//>`;
}

/** @param {{club: Club, close: () => void}} props */
function ClubSettings({ club, close }) {
  const [is_public, setIsPublic] = useState(club.is_public);
  const save = (/** @type {string} */ name) =>
    request("PATCH /club", { body: { name, is_public } });
  return html`<${NameDialog} first=${club.name} save=${save} close=${close}>
    <${Checkbox} label=${say("web.club.public")} checked=${is_public} onChange=${setIsPublic} />
  <//>`;
}

/** @param {{data?: Schemas["ClubLink"], error?: string}} props */
export const JoinLink = ({ data: link, error }) =>
  html`<${ErrorMessage} text=${error} /> ${
      link &&
      html`<${Share} path="/club/join#${link.secret}" />
        <p class="quiet">${say("web.club.link.until", { day: formatDate(link.expires) })}</p>`
    }`;

function Invitation() {
  const answer = useQuery("POST /club/invitations", {});
  const [isClosed, setIsClosed] = useState(false);
  const mutation = useMutation();
  const close = () =>
    mutation.run(() => request("DELETE /club/invitations", {}).then(() => setIsClosed(true)));
  if (isClosed) return html`<p role="status">${say("web.club.invite.closed")}</p>`;
  return html`<p>${say("web.club.invite.explained")}</p>
    <${JoinLink} ...${answer} />
    <${Button} label=${say("web.club.invite.close")} onClick=${close} />
    <${ErrorMessage} text=${mutation.error} />`;
}
