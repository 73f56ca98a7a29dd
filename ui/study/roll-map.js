// The equity after each of the 36 rolls: the opponent's rolls after a play, or else the doubler's.

import { useState } from "preact/hooks";
import { useQuery } from "../api.js";
import { html } from "../html.js";
import { Select, ErrorMessage } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { colourName, decimal, say } from "../i18n.js";
import { positionParameters } from "./links.js";

const DIE = [1, 2, 3, 4, 5, 6];
const FULL_COLOUR = 0.5; // a roll this far from the mean gets the strongest colour

/**
 * @param {{decision: Decision, picked: number, onPick: (picked: number) => void, inLines: boolean,
 * onClose: () => void}} props
 */
export function RollMap({ decision: { position, choices }, picked, onPick, inLines, onClose }) {
  const after = position.roll ? choices[picked].name : null;
  const { data, error } = useQuery("POST /position/rolls", {
    body: { ...positionParameters(position), after, in_lines: inLines },
  });
  const [chosen, setChosen] = useState("6-5");
  const byRoll = Object.fromEntries(data?.rolls.map((each) => [each.roll.join("-"), each]) ?? []);
  /** @param {number} first @param {number} second */
  function cell(first, second) {
    const roll = `${Math.max(first, second)}-${Math.min(first, second)}`;
    const equity = byRoll[roll]?.equity ?? 0;
    const luck = equity - (data?.mean ?? 0);
    return html`<button
      class=${luck > 0 ? "good" : "bad"}
      style=${{ "--strength": `${Math.min(Math.abs(luck) / FULL_COLOUR, 1) * 100}%` }}
      aria-pressed=${roll === chosen}
      onClick=${() => setChosen(roll)}
    >
      <small>${`${first}-${second}`}</small>${data ? decimal(equity, true) : "…"}
    </button>`;
  }
  const summary = data && { name: colourName(data.colour), mean: decimal(data.mean, true) };
  return html`<${Dialog} title=${say("web.rolls")} onClose=${onClose}>
    ${
      position.roll &&
      html`<${Select}
        label=${say("web.rolls.after")}
        value=${String(picked)}
        choices=${choices.map(({ words }, index) => [String(index), words])}
        onChange=${(/** @type {string} */ index) => onPick(Number(index))}
      />`
    }
    <${ErrorMessage} text=${error} />
    ${!error && html`<div class="roll-map">${DIE.flatMap((a) => DIE.map((b) => cell(a, b)))}</div>`}
    <p role="status">${data && `${chosen}: ${byRoll[chosen].words || say("advice.no_play")}`}</p>
    <p class="quiet">${summary && say("web.rolls.key", summary)}</p>
  <//>`;
}
