// Small parts that the club's pages share.

import { useState } from "preact/hooks";
import { useQuery } from "../api.js";
import { Button, ErrorMessage, Select } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { Icon } from "../components/icon.js";
import { useOptions } from "../components/options.js";
import { html } from "../html.js";
import { language, rulesName, say } from "../i18n.js";
import { useClubMutation } from "./data.js";

/** @typedef {Schemas["ClubView"]} Club */

const HUES = 8;

/** @param {{name: string}} member */
export const memberName = ({ name }) => name || say("web.club.former");

/** @param {number} rating */
export const rounded = (rating) =>
  Math.round(rating).toLocaleString(language, { useGrouping: false });

/** @param {{member: Schemas["MemberName"], rules?: string}} props */
export const MemberLink = ({ member, rules }) =>
  html`<a class="member" href="/club/members/${member.id}${rules ? `?rules=${rules}` : ""}"
    ><bdi>${memberName(member)}</bdi></a
  >`;

/** A member's first letter, on a checker whose colour never changes. @param {{member: Schemas["MemberName"]}} props */
export const Initial = ({ member: { id, name } }) =>
  html`<span
    class="initial"
    aria-hidden="true"
    style=${{ "--hue": (360 / HUES) * (parseInt(id.slice(0, 4), 16) % HUES) }}
    >${[...name][0]?.toLocaleUpperCase(language)}</span
  >`;

/** @param {{games?: string[], value: string, onChange: (game: string) => void}} props by default, every game */
export function GameSelect({ games, ...rest }) {
  const all = useOptions().rules.map(({ name }) => name);
  const choices = (games ?? all).map((name) => [name, rulesName(name)]);
  return html`<${Select} label=${say("web.new.game")} choices=${choices} ...${rest} />`;
}

/** Return every present member, or none until they have come. */
export const useRoster = () => useQuery("GET /club/roster", {}).data ?? [];

/** @param {{label: string, members: Schemas["MemberName"][], value: string, onChange: (id: string) => void}} props */
export const MemberSelect = ({ members, ...rest }) =>
  html`<${Select}
    choices=${[["", "—"], ...members.map((each) => [each.id, memberName(each)])]}
    ...${rest}
  />`;

/** @param {{label: string, onPick: (file: File) => void}} props */
export function FileButton({ label, onPick }) {
  /** @param {import("../components/controls.js").FieldEvent} event */
  function pick({ currentTarget: input }) {
    const file = input.files?.[0];
    input.value = "";
    if (file) onPick(file);
  }
  return html`<label class="button"
    ><${Icon} name="upload" />${label}<input class="unseen" type="file" onChange=${pick}
  /></label>`;
}

/**
 * A button that opens a dialog. Its child is a function of what closes the dialog.
 * @param {{label: string, icon?: string, primary?: boolean, bare?: boolean, children: (close: () => void) => Child}} props
 */
export function DialogButton({ children, ...look }) {
  const [isOpen, setIsOpen] = useState(false);
  const close = () => setIsOpen(false);
  return html`<${Button} ...${look} onClick=${() => setIsOpen(true)} />
    ${isOpen && html`<${Dialog} title=${look.label} onClose=${close}>${children(close)}<//>`}`;
}

/**
 * A dialog's fields, with its error and its buttons. It closes once `save` has succeeded.
 * @param {{verb: string, save: () => Promise<unknown>, close: () => void, children: Child}} props
 */
export function DialogForm({ verb, save, close, children }) {
  const mutation = useClubMutation();
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    mutation.run(() => save().then(close));
  }
  return html`<form class="stacked" onSubmit=${submit}>
    ${children}
    <${ErrorMessage} text=${mutation.error} />
    <div class="choices">
      <${Button} label=${say("web.personal.decline")} onClick=${close} />
      <button class="button primary">${verb}</button>
    </div>
  </form>`;
}

/** A button that says what will happen before it acts. @param {{label: string, icon?: string, warning: string, act: () => Promise<unknown>}} props */
export const ConfirmButton = ({ warning, act, ...look }) =>
  html`<${DialogButton} ...${look}
    >${(/** @type {() => void} */ close) =>
      html`<${DialogForm} verb=${look.label} save=${act} close=${close}><p>${warning}</p><//>`}<//
  >`;
