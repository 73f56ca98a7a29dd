// The games and the opponents, as cards.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Thumbnail } from "../board/thumbnail.js";
import { Avatar } from "../components/avatar.js";
import { ChoiceCard } from "../components/controls.js";
import { Icon } from "../components/icon.js";
import { useOptions, useRules } from "../components/options.js";
import { html } from "../html.js";
import { capitalised, say } from "../i18n.js";
import { FRIEND, PEOPLE, suggestedGame } from "./form.js";

/** Many games start alike, so the picture also shows a cube or a ladder, and the usual board. @param {{name: string}} props */
export function GamePicture({ name }) {
  const { start, has_cube, numbered_in_lines, stakes } = useRules(name);
  const emblem = has_cube ? "64" : numbered_in_lines ? stakes.join("·") : "";
  return html`<${Thumbnail}
    stacks=${start}
    felt=${has_cube ? "green" : "wood"}
    game=${name}
    emblem=${emblem}
  />`;
}

/** On a phone the cards scroll sideways, and the chosen one starts in view. @param {{title: string, kind: string, children: Child}} props */
function Cards({ title, kind, children }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const row = /** @type {HTMLElement} */ (element.current);
    const card = /** @type {HTMLElement} */ (row.querySelector(":checked")?.parentElement);
    row.scrollLeft = card.offsetLeft - (row.clientWidth - card.offsetWidth) / 2;
  }, []);
  return html`<fieldset>
    <legend>${title}</legend>
    <div class="cards ${kind}" ref=${element}>${children}</div>
  </fieldset>`;
}

/** @typedef {{value: string, onChange: (value: string) => void}} Picker */

/** @param {Picker} props */
export function GamePicker({ value, onChange }) {
  const options = useOptions();
  const names = new Set([suggestedGame(options), ...Object.keys(options.new_game.games)]);
  return html`<${Cards} title=${say("web.new.game")} kind="games">
    ${[...names].map(
      (name) =>
        html`<${ChoiceCard}
          key=${name}
          group="rules"
          title=${say(`rules.${name}`)}
          line=${say(`web.line.${name}`)}
          value=${name}
          checked=${name === value}
          onChoose=${() => onChange(name)}
        >
          <${GamePicture} name=${name} />
        <//>`,
    )}
  <//>`;
}

/** @param {Picker} props */
export function OpponentPicker({ value, onChange }) {
  const { levels } = useOptions();
  return html`<${Cards} title=${say("web.new.opponent")} kind="opponents">
    ${[...levels, ...PEOPLE].map((name) => {
      const isBot = levels.includes(name);
      return html`<${ChoiceCard}
        group="opponent"
        title=${isBot ? capitalised(say(`level.${name}`)) : say(`web.new.${name}`)}
        line=${say(`web.opponent.${name}`)}
        value=${name}
        checked=${name === value}
        onChoose=${() => onChange(name)}
      >
        ${isBot ? html`<${Avatar} level=${name} />` : html`<span class="avatar friend"><${Icon} name=${name === FRIEND ? "people" : "link"} /></span>`}
      <//>`;
    })}
  <//>`;
}
