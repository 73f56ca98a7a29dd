// The form for a tournament's terms.

import { useState } from "preact/hooks";
import { Checkbox, Input, Select } from "../components/controls.js";
import { useOptions } from "../components/options.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { ClubForm, GameSelect } from "./parts.js";

/** @typedef {Schemas["TournamentTermsView"]} Terms */

const SYSTEMS = ["swiss", "knockout", "round_robin"];
const MOST_ROUNDS = 15;

/** @param {{first: Terms, isDrawn?: boolean, save: (terms: Terms) => Promise<unknown>, close: () => void}} props */
export function TermsForm({ first, isDrawn, save, close }) {
  const [terms, setTerms] = useState(first);
  const { longest_name, longest_series, new_game } = useOptions();
  const { system, length, consolation_length } = terms;
  /** @param {keyof Terms} name @param {(typed: any) => unknown} [read] */
  const field = (name, read = (typed) => typed) => ({
    value: terms[name] ?? "",
    onChange: (/** @type {unknown} */ typed) =>
      setTerms((old) => ({ ...old, [name]: read(typed) })),
  });
  /** @param {keyof Terms} name @param {string} code @param {object} rest */
  const number = (name, code, rest = { required: true, max: longest_series }) =>
    html`<${Input}
      type="number"
      min="1"
      label=${say(code)}
      ...${field(name, (typed) => (typed ? Number(typed) : name === "rounds" ? null : ""))}
      ...${rest}
    />`;
  const systems = SYSTEMS.map((each) => [each, say(`web.tournament.system.${each}`)]);
  const clocks = ["", ...new_game.clocks].map((each) => [each, say(`web.clock.${each || "none"}`)]);
  const rounds = { max: MOST_ROUNDS, placeholder: say("web.tournament.rounds.usual") };
  return html`<${ClubForm} verb=${say("web.heading.save")} save=${() => save(terms)} close=${close}>
    <${Input}
      required
      maxlength=${longest_name}
      label=${say("web.tournament.name")}
      ...${field("name")}
    />
    ${
      !isDrawn &&
      html`<${Select}
          label=${say("web.tournament.system")}
          choices=${systems}
          ...${field("system")}
        />
        <p class="quiet">${say(`web.tournament.about.${system}`)}</p>
        <${GameSelect} ...${field("rules")} />`
    }
    ${number("length", "web.new.to_points")}
    ${system === "swiss" && number("rounds", "web.tournament.rounds", rounds)}
    ${
      system === "knockout" &&
      html`<${Checkbox}
          label=${say("web.tournament.with_consolation")}
          checked=${consolation_length !== null}
          ...${field("consolation_length", (isOn) => (isOn ? length : null))}
        />
        ${consolation_length !== null && number("consolation_length", "web.tournament.consolation_length")}`
    }
    <${Select}
      label=${say("web.tournament.clock")}
      choices=${clocks}
      ...${field("clock", (clock) => clock || null)}
    />
    ${!isDrawn && html`<${Checkbox} label=${say("web.tournament.seeded")} checked=${terms.is_seeded} ...${field("is_seeded")} />`}
  <//>`;
}
