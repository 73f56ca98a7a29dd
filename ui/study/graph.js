// The graph of winning chances through a game. A click or a drag goes to that decision.

import { html } from "../html.js";
import { percent, say } from "../i18n.js";
import { isMistake } from "./phrases.js";

/**
 * @param {{decisions: Decision[], at: number, side: Colour, name: string,
 * onPick?: (at: number) => void, onChosen?: (at: number) => void}} props `onChosen` waits for the end of a drag
 */
export function Graph({ decisions, at, side, name, onPick, onChosen }) {
  const last = decisions.length - 1;
  const chances = decisions.map(({ choices, made, colour }) => {
    const { win } = choices[made ?? 0];
    return colour === side ? win : 1 - win;
  });
  const x = (/** @type {number} */ index) => (100 * index) / (last || 1);
  const y = (/** @type {number} */ index) => 100 * (1 - chances[index]);
  const outline = chances.map((_, index) => `${x(index)},${y(index)}`).join(" ");
  return html`<div class="graph ${side}">
    <svg aria-hidden="true">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <rect width="100" height="100" />
        <polygon points="0,100 ${outline} ${x(last)},100" />
      </svg>
      <line class="even" x2="100%" y1="50%" y2="50%" />
      <line class="cursor" x1="${x(at)}%" x2="${x(at)}%" y2="100%" />
      ${decisions.map(
        (decision, index) =>
          isMistake(decision) &&
          html`<circle class=${decision.grade} cx="${x(index)}%" cy="${y(index)}%" r="4.5" />`,
      )}
    </svg>
    <input
      type="range"
      min="0"
      max=${last}
      value=${at}
      aria-label=${say("review.graph", { name })}
      aria-valuetext=${percent(chances[at])}
      onInput=${(/** @type {import("../components/controls.js").FieldEvent} */ event) => onPick?.(event.currentTarget.valueAsNumber)}
      onChange=${(/** @type {import("../components/controls.js").FieldEvent} */ event) => onChosen?.(event.currentTarget.valueAsNumber)}
    />
  </div>`;
}
