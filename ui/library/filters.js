// The fields of a search. Each has the name of its parameter in the API.

import { useState } from "preact/hooks";
import { useQuery } from "../api.js";
import { Input, Select } from "../components/controls.js";
import { useOptions } from "../components/options.js";
import { html } from "../html.js";
import { botName, capitalised, rulesName, say } from "../i18n.js";
import { personName } from "../study/phrases.js";
import { Pattern } from "./pattern.js";

const KINDS = `cube opening other_contact prime blitz holding_game back_game containment mother
  mutual_pins pin clearing_the_head coming_home saving_the_gammon race bear_off`.split(/\s+/);
const CUBE_VALUES = ["1", "2", "4", "8", "16", "32", "64"];

/** Stands for whoever plays here without a name, since an empty field means anybody. */
export const UNNAMED = " ";

/** @typedef {import("./pattern.js").Filters} Filters */

/** Its content is drawn only while it is open. @param {{title: string, count: number, children: Child}} props */
function Fold({ title, count, children }) {
  const [isOpen, setIsOpen] = useState(false);
  return html`<details
    class="fold"
    onToggle=${(/** @type {ToggleEvent} */ event) => setIsOpen(event.newState === "open")}
  >
    <summary><strong>${title}</strong>${count > 0 && html`<b class="badge">${count}</b>`}</summary>
    ${isOpen && children}
  </details>`;
}

/** @param {{filters: Filters, change: (changes: Filters) => void}} props */
export function FilterFields({ filters, change }) {
  const { rules, levels, longest_series } = useOptions();
  const names = useQuery("GET /players", {}).data?.map(({ name }) => name) ?? [];
  const tags = useQuery("GET /tags", {}).data ?? [];
  /** @param {string} name @param {string} label */
  const field = (name, label) => ({
    name,
    label,
    value: filters[name] ?? "",
    onChange: (/** @type {string} */ text) => change({ [name]: text }),
  });
  /** @param {string} name @param {string} code @param {string[][]} known */
  function select(name, code, known) {
    const value = filters[name];
    const linked = value && !known.some(([each]) => each === value) ? [[value, value]] : [];
    const choices = [["", say("web.filter.any")], ...known, ...linked];
    return html`<${Select} ...${field(name, say(code))} choices=${choices} />`;
  }
  /** @param {string} name @param {string} code @param {object} kind */
  const input = (name, code, kind) => html`<${Input} ...${field(name, say(code))} ...${kind} />`;
  const worded = (/** @type {Record<string, string>} */ codes) =>
    Object.entries(codes).map(([value, code]) => [value, capitalised(say(code))]);
  const twice = (/** @type {string} */ text) => [text, text];
  const cost = { type: "number", min: 0, step: 0.01 };
  const away = { type: "number", min: 1, max: longest_series };
  const more = [
    select("opponent", "web.filter.opponent", [
      ...names.filter(Boolean).map(twice),
      ...levels.map((level) => [`triktrak ${level}`, botName(level)]),
    ]),
    select(
      "rules",
      "web.filter.game",
      rules.filter((each) => !each.is_rotation).map(({ name }) => [name, rulesName(name)]),
    ),
    input("since", "web.find.since", { type: "date" }),
    input("until", "web.find.until", { type: "date" }),
    select(
      "subject",
      "web.find.decisions",
      worded({
        play: "web.plays",
        double: "review.subject.double",
        answer: "review.subject.answer",
      }),
    ),
    input("max_cost", "web.find.max_cost", cost),
    select(
      "score",
      "web.find.score",
      worded({
        money: "record.money",
        match: "advice.match",
        crawford: "web.crawford",
        "post-crawford": "web.find.post_crawford",
      }),
    ),
    select("race", "web.find.race", worded({ true: "kind.race", false: "web.find.contact" })),
    input("away", "web.find.away", away),
    input("opponent_away", "web.find.opponent_away", away),
    select(
      "cube",
      "web.edit.owner",
      worded({
        own: "web.find.player",
        opponent: "web.filter.opponent",
        centre: "web.edit.centre",
        none: "web.new.cube.none",
      }),
    ),
    select("cube_value", "advice.cube", CUBE_VALUES.map(twice)),
    input("min_lead", "web.find.min_lead", { type: "number" }),
    input("max_lead", "web.find.max_lead", { type: "number" }),
  ];
  const drawn = `${filters.own ?? ""} ${filters.theirs ?? ""}`.split(" ").filter(Boolean);
  return html`<div class="stacked">
    <div class="fields">
      ${select(
        "player",
        "web.find.player",
        names.map((name) => [name || UNNAMED, personName(name)]),
      )}
      ${select(
        "kind",
        "web.find.kind",
        KINDS.map((kind) => [kind, say(`kind.${kind}`)]),
      )}
      ${input("min_cost", "web.find.min_cost", cost)}
      ${select("tag", "web.find.tag", tags.map(twice))}
    </div>
    <${Fold}
      title=${say("web.new.more")}
      count=${more.filter((/** @type {any} */ each) => each.props.value).length}
    >
      <div class="fields">${more}</div>
    <//>
    <${Fold} title=${say("web.edit.brush")} count=${drawn.length}>
      <${Pattern} ...${{ filters, change }} />
    <//>
  </div>`;
}
