// The rest of a new game's terms. Only the players' names are not folded away.

import { useState } from "preact/hooks";
import { COLOURS } from "../board/stacks.js";
import { Input, Select } from "../components/controls.js";
import { Icon } from "../components/icon.js";
import { useOptions } from "../components/options.js";
import { Switch } from "../components/settings-dialog.js";
import { html } from "../html.js";
import { colourName, say } from "../i18n.js";
import { defaultName } from "../identity.js";
import { changeSettings } from "../settings.js";
import { DICE, FRIEND, LINK, cubeTerms, hasOwnDice, houseRules, liveTerms } from "./form.js";

/**
 * @typedef {object} Props
 * @property {import("./form.js").Form} form
 * @property {Rules} rules
 * @property {(name: string) => {value: string, onChange: (value: string) => void}} field
 */

/** @param {Props} props */
export function PlayerNames({ form, field }) {
  const { longest_name: maxlength } = useOptions();
  const [name, setName] = useState(defaultName());
  /** @param {string} text */
  function changeName(text) {
    setName(text);
    changeSettings({ name: text });
  }
  if (form.opponent === LINK) {
    return html`<${Input}
      label=${say("web.new.name")}
      value=${name}
      maxlength=${maxlength}
      onChange=${changeName}
    />`;
  }
  return (
    form.opponent === FRIEND &&
    html`<div class="fields">
      ${COLOURS.map((colour) => html`<${Input} label=${say(`web.new.${colour}`)} ...${field(colour)} maxlength=${maxlength} />`)}
    </div>`
  );
}

/** Sum up what is folded away. @param {import("./form.js").Form} form @param {Rules} rules */
export const termsInBrief = (form, rules) =>
  [
    form.length === "single"
      ? say("web.new.length.single")
      : say(`web.brief.${form.length}`, { count: Number(form[form.length]) }),
    form.cube !== "none" && say(`web.new.cube.${form.cube}`),
    form.opponent === LINK && say(`web.clock.${form.clock}`),
    hasOwnDice(form) && say("web.new.dice.own"),
    ...houseRules(form, rules).map((word) => say(`house.${word}`)),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Props} props */
export function MoreTerms({ form, rules, field }) {
  const options = useOptions();
  const { games, cubes } = options.new_game;
  const live = liveTerms(options);
  /** @param {string} name @param {string[]} choices @param {(choice: string) => string} words */
  const pick = (name, choices, words, label = say(`web.new.${name}`)) =>
    html`<${Select}
      label=${label}
      ...${field(name)}
      choices=${choices.map((each) => [each, words(each)])}
    />`;
  const limit = { type: "number", min: 1, max: options.longest_series, required: true };
  /** A browser cannot point to a wrong number in a closed fold. @param {Event & {currentTarget: HTMLDetailsElement}} event */
  const unfold = ({ currentTarget }) => (currentTarget.open = true);
  return html`<details class="fold" onInvalidCapture=${unfold}>
    <summary>
      <${Icon} name="options" />
      <span
        ><strong>${say("web.new.more")}</strong
        ><span class="quiet">${termsInBrief(form, rules)}</span></span
      >
    </summary>
    <div class="fields">
      ${pick("length", games[rules.name].lengths, (each) => say(`web.new.length.${each}`))}
      ${form.length !== "single" && html`<${Input} label=${say(`web.new.${form.length}`)} ...${field(form.length)} ...${limit} />`}
      ${pick("cube", Object.keys(cubes[form.length]), (each) => say(`web.new.cube.${each}`))}
      ${form.opponent !== FRIEND && pick("colour", COLOURS, (each) => colourName(/** @type {Colour} */ (each)))}
      ${form.opponent !== LINK && pick("dice", DICE, (each) => say(`web.new.dice.${each}`), say("web.edit.dice"))}
      ${
        form.opponent === LINK && [
          pick("clock", live.clock, (each) => say(`web.clock.${each}`)),
          pick("hints", live.hints, (each) => say(`web.live.${each}`)),
          pick("listing", live.listing, (each) => say(`web.live.${each}`)),
        ]
      }
    </div>
    ${form.opponent === LINK && options.new_game.slow_clocks.some((each) => each === form.clock) && html`<p class="quiet">${say("web.slow.explained")}</p>`}
    <${Switch} name="tutor" />
    <h2>${say("web.house")}</h2>
    <div class="fields">
      ${Object.entries(rules.house).map(([name, { words }]) =>
        pick(name, words, (word) => say(`house.${word}`), say(`web.house.${name}`)),
      )}
      ${cubeTerms(form, options).map(([name, choices]) =>
        pick(name, choices, (each) => (Number(each) ? each : say(`web.new.term.${each}`))),
      )}
    </div>
  </details>`;
}
