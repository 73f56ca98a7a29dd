// The names and the rules of a match that is entered.

import { useState } from "preact/hooks";
import { useMutation } from "../api.js";
import { COLOURS } from "../board/stacks.js";
import { Checkbox, ErrorMessage, Input, Select } from "../components/controls.js";
import { useOptions, useRules } from "../components/options.js";
import { html } from "../html.js";
import { colourName, gameOf, rulesName, say } from "../i18n.js";

const SHORT_NAME = 12;

/** @typedef {Schemas["DraftTerms"]} Terms */

/** @param {Terms} terms @param {Colour} colour */
export const nameOf = (terms, colour) => terms[colour] || colourName(colour);

/** A name in a prompt is cut short, so that the board keeps its size. @param {Terms} terms @param {Colour} colour */
export function shortName(terms, colour) {
  const letters = [...nameOf(terms, colour)];
  return letters.slice(0, SHORT_NAME).join("") + (letters.length > SHORT_NAME ? "…" : "");
}

/** @param {{first: Terms, label: string, onSave: (terms: Terms) => Promise<unknown>}} props */
export function TermsForm({ first, label, onSave }) {
  const options = useOptions();
  const [terms, setTerms] = useState(first);
  const [length, setLength] = useState(String(first.length));
  const mutation = useMutation();
  const rules = useRules(terms.rules);
  const [game, ...house] = terms.rules.split("+");
  const cubes = Object.values(options.new_game.cubes[Number(length) ? "to_points" : "single"]);
  /** @param {Partial<Terms>} changes */
  const change = (changes) => setTerms((before) => ({ ...before, ...changes }));
  /** @param {"cube" | "crawford" | "jacoby" | "beavers"} name @param {string} code */
  const flag = (name, code) =>
    html`<${Checkbox}
      label=${say(code)}
      checked=${terms[name]}
      onChange=${(/** @type {boolean} */ is) => change({ [name]: is })}
    />`;
  /** @param {string} name */
  const chooseGame = (name) =>
    change({ rules: name, cube: options.rules.some((it) => it.name === name && it.has_cube) });
  /** @param {Event} event */
  function save(event) {
    event.preventDefault();
    const plain = terms.cube ? {} : { jacoby: false, beavers: false };
    mutation.run(() => onSave({ ...terms, ...plain, length: Number(length) }));
  }
  return html`<form class="stacked" onSubmit=${save}>
    <div class="fields">
      ${COLOURS.map(
        (colour) =>
          html`<${Input}
            label=${say(`web.new.${colour}`)}
            value=${terms[colour]}
            maxlength=${options.longest_name}
            onChange=${(/** @type {string} */ name) => change({ [colour]: name })}
          />`,
      )}
      <${Input}
        label=${say("web.edit.length")}
        type="number"
        min="0"
        max=${options.longest_series}
        required
        value=${length}
        onChange=${setLength}
      />
      <${Select}
        label=${say("web.new.rules")}
        value=${gameOf(terms.rules)}
        choices=${options.rules.map(({ name }) => [name, rulesName(name)])}
        onChange=${chooseGame}
      />
    </div>
    <div class="fields">
      ${flag("cube", "web.new.cube")}
      ${terms.cube && Number(length) > 0 && flag("crawford", "web.crawford")}
      ${terms.cube && cubes.some((it) => it.jacoby) && flag("jacoby", "web.new.cube.jacoby")}
      ${terms.cube && cubes.some((it) => it.beavers) && flag("beavers", "web.new.cube.beavers")}
    </div>
    <details>
      <summary>${say("web.house")}</summary>
      <div class="fields">
        ${Object.entries(rules.house).map(([name, { words, usual }]) => {
          const others = house.filter((word) => !words.includes(word));
          return html`<${Select}
            label=${say(`web.house.${name}`)}
            value=${house.find((word) => words.includes(word)) ?? usual}
            choices=${words.map((word) => [word, say(`house.${word}`)])}
            onChange=${(/** @type {string} */ word) => change({ rules: [game, ...others, ...(word === usual ? [] : [word])].join("+") })}
          />`;
        })}
      </div>
    </details>
    <${ErrorMessage} text=${mutation.error} />
    <button class="button primary">${label}</button>
  </form>`;
}
