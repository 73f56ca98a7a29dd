import { Face } from "../board/dice.js";
import { html } from "../html.js";

const FACES = [1, 2, 3, 4, 5, 6];

/** Return the digit or the letter of a key, whatever the keyboard's layout. @param {KeyboardEvent} event */
export function plainKey({ key, code, target, ctrlKey, metaKey, altKey }) {
  const isForOthers = /** @type {Element} */ (target).closest("input, select, textarea, dialog");
  if (ctrlKey || metaKey || altKey || isForOthers) return "";
  const isByPlace =
    /^[\p{Script=Cyrillic}\p{Script=Greek}]$/u.test(key) ||
    (/^Digit/.test(code) && !/\d/.test(key));
  return (isByPlace ? code.slice(-1) : key).toLowerCase();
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
