// Small parts that the club's pages share.

import { useState } from "preact/hooks";
import { useQuery } from "../api.js";
import { Select } from "../components/controls.js";
import { ConfirmButton, DialogForm } from "../components/dialog-buttons.js";
import { useOptions } from "../components/options.js";
import { html } from "../html.js";
import { language, rulesName, say } from "../i18n.js";
import { here, replaceAddress } from "../router.js";
import { changing } from "./data.js";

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

/** Keep the game that a page shows in its address. @returns {[string | null, (game: string) => void]} */
export function useChosenGame() {
  const [game, setGame] = useState(here().searchParams.get("rules"));
  return [game, (chosen) => (setGame(chosen), replaceAddress(`?rules=${chosen}`))];
}

/** Return every present member, or none until they have come. */
export const useRoster = () => useQuery("GET /club/roster", {}).data ?? [];

/** @param {{label: string, members: Schemas["MemberName"][], value: string, onChange: (id: string) => void}} props */
export const MemberSelect = ({ members, ...rest }) =>
  html`<${Select}
    choices=${[["", "—"], ...members.map((each) => [each.id, memberName(each)])]}
    ...${rest}
  />`;

/** A `DialogForm` that changes the club. @param {Parameters<typeof DialogForm>[0]} props */
export const ClubForm = (props) => html`<${DialogForm} ...${props} save=${changing(props.save)} />`;

/** A `ConfirmButton` that changes the club. @param {Parameters<typeof ConfirmButton>[0]} props */
export const ClubConfirmButton = (props) =>
  html`<${ConfirmButton} ...${props} act=${changing(props.act)} />`;
