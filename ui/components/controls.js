import { classes, html } from "../html.js";
import { say } from "../i18n.js";
import { Icon } from "./icon.js";

/**
 * @typedef {{label: string, icon?: string, primary?: boolean, bare?: boolean}} Look `bare` shows
 * only the icon
 */

/** @param {Look} look */
const attributes = ({ label, primary, bare }) => ({
  class: classes({ button: true, primary, bare }),
  title: bare ? label : undefined,
});

/** @param {Look} look */
const content = ({ label, icon, bare }) =>
  html`${icon && html`<${Icon} name=${icon} />`}<span class=${bare && "unseen"}>${label}</span>`;

const DOUBLE_TAP = { ms: 350, pixels: 30 };
let lastPress = { label: "", time: -Infinity, x: 0, y: 0 };

/**
 * Tell whether a click is the second half of a double tap, on a button that replaced the first.
 * @param {MouseEvent} event
 * @param {Look} look
 */
function isSecondTap({ detail, timeStamp: time, clientX: x, clientY: y }, { label, primary }) {
  const before = lastPress;
  lastPress = { label, time, x, y };
  const isNear = Math.hypot(x - before.x, y - before.y) < DOUBLE_TAP.pixels;
  const mayRepeat = label === before.label && !primary;
  return detail > 0 && isNear && time - before.time < DOUBLE_TAP.ms && !mayRepeat;
}

/**
 * A disabled button stays focusable, so that the keyboard does not lose its place.
 * @param {Look & {disabled?: boolean, onClick: () => void}} props
 */
export const Button = ({ disabled, onClick, ...look }) =>
  html`<button
    type="button"
    ...${attributes(look)}
    aria-disabled=${Boolean(disabled)}
    onClick=${(/** @type {MouseEvent} */ event) => disabled || isSecondTap(event, look) || onClick()}
  >
    ${content(look)}
  </button>`;

/**
 * The button that asks for the deep level, which takes some seconds.
 * @param {{isBusy: boolean, isDone: boolean, onClick: () => void}} props
 */
export const DeepButton = ({ isBusy, isDone, onClick }) =>
  html`<${Button}
    icon="deep"
    label=${say(isBusy ? "web.thinking" : "web.deep")}
    disabled=${isBusy || isDone}
    onClick=${onClick}
  />`;

/** @param {Look & {href: string}} props */
export const LinkButton = ({ href, ...look }) =>
  html`<a href=${href} ...${attributes(look)}>${content(look)}</a>`;

/** @typedef {Event & {currentTarget: HTMLInputElement}} FieldEvent */

/**
 * @param {{label: string, value: string, choices: string[][], onChange: (value: string) => void}}
 * props
 */
export const Select = ({ label, value, choices, onChange }) =>
  html`<label class="field">
    <span>${label}</span>
    <select
      value=${value}
      onChange=${(/** @type {FieldEvent} */ event) => onChange(event.currentTarget.value)}
    >
      ${choices.map(([choice, words]) => html`<option value=${choice}>${words}</option>`)}
    </select>
  </label>`;

/**
 * The rest of the props go to the input.
 * @param {{label: string, onChange?: (value: string) => void}} props
 */
export const Input = ({ label, onChange, ...rest }) =>
  html`<label class="field">
    <span>${label}</span>
    <input
      ...${rest}
      onInput=${(/** @type {FieldEvent} */ event) => onChange?.(event.currentTarget.value)}
    />
  </label>`;

/** @param {{label: string, checked: boolean, onChange: (checked: boolean) => void}} props */
export const Checkbox = ({ label, checked, onChange }) =>
  html`<label class="check">
    <input
      type="checkbox"
      checked=${checked}
      onChange=${(/** @type {FieldEvent} */ event) => onChange(event.currentTarget.checked)}
    />
    <span>${label}</span>
  </label>`;

/**
 * One of several things to choose from, as a card with a picture.
 * @param {{group: string, value: string, title: string, line?: string, checked: boolean, onChoose: () => void, children: Child}} props
 */
export const ChoiceCard = ({ group, value, title, line, checked, onChoose, children }) =>
  html`<label class="choice">
    <input
      type="radio"
      name=${group}
      value=${value}
      aria-label=${title}
      aria-description=${line}
      checked=${checked}
      onChange=${onChoose}
    />
    ${children}
    <strong>${title}</strong>
    ${line && html`<span class="line">${line}</span>`}
  </label>`;

/** @param {{text?: string}} props */
export const ErrorMessage = ({ text }) =>
  text && html`<p class="error-message" role="alert">${text}</p>`;
