// Entering and withdrawing a tournament's players.

import { useEffect, useState } from "preact/hooks";
import { request, useMutation } from "../api.js";
import { Button, Checkbox, ErrorMessage, Input } from "../components/controls.js";
import { useOptions } from "../components/options.js";
import { html } from "../html.js";
import { language, say } from "../i18n.js";
import { clubChanged, useClubQuery } from "./data.js";
import { Initial, memberName } from "./parts.js";

/** @typedef {{tournament: import("./tournament-words.js").Tournament}} Props */

const MOST_OFFERED = 60;

/** @param {Props["tournament"]} tournament @param {string} member @param {boolean} isIn */
export const setEntered = ({ id: key }, member, isIn) =>
  isIn
    ? request("POST /club/tournaments/{key}/entrants/{member}", { key, member })
    : request("DELETE /club/tournaments/{key}/entrants/{member}", { key, member });

/** @param {Props} props */
export const Entrants = ({ tournament }) =>
  html`<ul class="entrants">
    ${tournament.entrants
      .filter((each) => !each.is_withdrawn)
      .map(
        (each) =>
          html`<li key=${each.id}>
            <${Initial} member=${each} /><bdi class="typed">${memberName(each)}</bdi>
          </li>`,
      )}
  </ul>`;

/** @param {string} name */
const plain = (name) =>
  name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ı", "i").trim();

/** The organiser's list of members, with a tick for each who is playing. @param {Props} props */
export function EntrantPicker({ tournament }) {
  const { data: roster = [], error } = useClubQuery("GET /club/roster", {});
  const [text, setText] = useState("");
  // Ticks come quicker than answers, so each is shown at once and taken back if it is refused.
  const [ticks, setTicks] = useState(/** @type {Record<string, boolean>} */ ({}));
  const [refusal, setRefusal] = useState("");
  const [atFirst] = useState(new Set(tournament.entrants.map(({ id }) => id)));
  const [adding, { longest_name }] = [useMutation(), useOptions()];
  const playing = new Set(tournament.entrants.map((each) => !each.is_withdrawn && each.id));
  useEffect(() => {
    const isAhead = (/** @type {[string, boolean]} */ [id, isIn]) => playing.has(id) !== isIn;
    setTicks((before) => Object.fromEntries(Object.entries(before).filter(isAhead)));
  }, [tournament]);
  /** @param {string} id @param {boolean} isIn */
  async function tick(id, isIn) {
    setTicks((before) => ({ ...before, [id]: isIn }));
    setRefusal("");
    await setEntered(tournament, id, isIn).catch((failure) => {
      setRefusal(failure.message);
      setTicks((before) => ({ ...before, [id]: !isIn }));
    });
    clubChanged();
  }
  async function addMember() {
    await tick((await request("POST /club/members", { body: { name: text } })).id, true);
    setText("");
  }
  const found = roster
    .filter(({ name }) => plain(name).includes(plain(text)))
    .sort(
      (a, b) => +atFirst.has(b.id) - +atFirst.has(a.id) || a.name.localeCompare(b.name, language),
    );
  const isNew = plain(text) && !found.some(({ name }) => plain(name) === plain(text));
  const shown = found.slice(0, atFirst.size + MOST_OFFERED);
  return html`<div class="stacked entrant-picker">
    ${tournament.stage !== "entries" && html`<p class="quiet">${say("web.tournament.players.explained")}</p>`}
    <${Input}
      type="search"
      maxlength=${longest_name}
      label=${say("web.tournament.find")}
      value=${text}
      onChange=${setText}
    />
    <${ErrorMessage} text=${refusal || adding.error || error} />
    <div class="ticks">
      ${shown.map(
        ({ id, name }) =>
          html`<${Checkbox}
            key=${id}
            label=${name}
            checked=${ticks[id] ?? playing.has(id)}
            onChange=${(/** @type {boolean} */ isIn) => tick(id, isIn)}
          />`,
      )}
    </div>
    ${shown.length < found.length && html`<p class="quiet">${say("web.tournament.find.more")}</p>`}
    ${isNew && html`<${Button} icon="insert" label=${say("web.tournament.new_member", { name: text.trim() })} onClick=${() => adding.run(addMember)} />`}
  </div>`;
}
