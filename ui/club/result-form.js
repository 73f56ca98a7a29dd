// Entering a result from a real board, and correcting one.

import { useState } from "preact/hooks";
import { announce } from "../announce.js";
import { request } from "../api.js";
import { Button, Input } from "../components/controls.js";
import { DialogButton } from "../components/dialog-buttons.js";
import { useOptions } from "../components/options.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { go, here } from "../router.js";
import { ClubForm, GameSelect, MemberSelect, useRoster } from "./parts.js";

/** @typedef {Required<Schemas["StatedResult"]>} Facts */

/** An evening's matches are mostly alike, so the last terms are offered again. */
let lastTerms = { length: 5, rules: "" };

function today() {
  const now = new Date();
  return new Date(+now - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** @param {{facts: Facts, members: Schemas["MemberName"][], onChange: (facts: Facts) => void}} props */
function Fields({ facts, members, onChange }) {
  const set = (/** @type {keyof Facts} */ field) => (/** @type {string} */ value) =>
    onChange({ ...facts, [field]: value });
  const swap = () => onChange({ ...facts, winner: facts.loser, loser: facts.winner });
  return html`<div class="sides">
      <${MemberSelect}
        label=${say("web.club.winner")}
        members=${members}
        value=${facts.winner}
        onChange=${set("winner")}
      />
      <${Button} bare icon="flip" label=${say("web.club.swap")} onClick=${swap} />
      <${MemberSelect}
        label=${say("web.club.loser")}
        members=${members}
        value=${facts.loser}
        onChange=${set("loser")}
      />
    </div>
    <div class="fields">
      <${Input}
        required
        type="number"
        min="1"
        max=${useOptions().longest_series}
        label=${say("web.grid.length")}
        value=${facts.length}
        onChange=${set("length")}
      />
      <${GameSelect} value=${facts.rules} onChange=${set("rules")} />
      <${Input}
        required
        type="date"
        max=${today()}
        label=${say("web.heading.date")}
        value=${facts.day}
        onChange=${set("day")}
      />
    </div>`;
}

/** @param {Facts} facts */
function stated(facts) {
  if (!facts.winner || !facts.loser) throw new Error(say("web.club.choose_both"));
  return { ...facts, length: Number(facts.length) };
}

/** @param {{club: import("./parts.js").Club, rules?: string}} props */
export const NewResultButton = ({ club, rules }) =>
  html`<${DialogButton} primary icon="insert" label=${say("web.club.enter")}
    >${(/** @type {() => void} */ close) => html`<${NewResult} ...${{ club, rules, close }} />`}<//
  >`;

/** @param {{club: import("./parts.js").Club, rules?: string, close: () => void}} props */
function NewResult({ club: { me, games }, rules, close }) {
  const { usual_rules } = useOptions();
  const [facts, setFacts] = useState({
    day: today(),
    winner: me?.is_organiser ? "" : (me?.id ?? ""),
    loser: "",
    length: lastTerms.length,
    rules: rules || lastTerms.rules || games[0] || usual_rules,
  });
  const [occurrence, setOccurrence] = useState(1);
  async function save() {
    const body = { ...stated(facts), occurrence };
    const { is_repeat, state } = await request("POST /club/results", { body });
    if (is_repeat) {
      setOccurrence(occurrence + 1);
      throw new Error(say("web.club.repeat"));
    }
    lastTerms = body;
    announce(say(state === "pending" ? "web.club.pending" : "web.club.counted"));
    if (state === "pending" && here().pathname !== "/club/results") go("/club/results");
  }
  const change = (/** @type {Facts} */ next) => (setFacts(next), setOccurrence(1));
  const verb = say(occurrence > 1 ? "web.club.another" : "web.heading.save");
  return html`<${ClubForm} ...${{ verb, save, close }}>
    <${Fields} facts=${facts} members=${useRoster()} onChange=${change} />
    ${!me?.is_organiser && html`<p class="quiet">${say("web.club.enter.explained")}</p>`}
  <//>`;
}

/** @param {{result: Schemas["ClubResultView"], close: () => void}} props */
export function Correction({ result, close }) {
  const { id, day, winner, loser, length, rules } = result;
  const [facts, setFacts] = useState({ day, winner: winner.id, loser: loser.id, length, rules });
  const others = useRoster().filter((each) => each.id !== winner.id && each.id !== loser.id);
  const save = async () => request("PATCH /club/results/{key}", { key: id, body: stated(facts) });
  return html`<${ClubForm} verb=${say("web.heading.save")} ...${{ save, close }}>
    <${Fields} facts=${facts} members=${[winner, loser, ...others]} onChange=${setFacts} />
    <p class="quiet">${say("web.club.correct.explained")}</p>
  <//>`;
}
