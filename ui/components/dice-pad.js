import { Face } from "../board/dice.js";
import { html } from "../html.js";
import { latinKey } from "../keys.js";

const FACES = [1, 2, 3, 4, 5, 6];

/** Return a key that is meant for the page, or else nothing. @param {KeyboardEvent} event */
export function plainKey(event) {
  const { target, ctrlKey, metaKey, altKey } = event;
  const isForOthers = /** @type {Element} */ (target).closest("input, select, textarea, dialog");
  return ctrlKey || metaKey || altKey || isForOthers ? "" : latinKey(event);
}

/** Six dice to tap. @param {{colour: Colour, label: string, onDie: (die: number) => void}} props */
export const DicePad = ({ colour, label, onDie }) =>
  html`<div class="dice-pad ${colour}" role="group" aria-label=${label}>
    ${FACES.map(
      (value) =>
        html`<button type="button" aria-label=${String(value)} onClick=${() => onDie(value)}>
          <${Face} value=${value} />
        </button>`,
    )}
  </div>`;
