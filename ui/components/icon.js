import { h } from "preact";
import { html } from "../html.js";
import ICONS from "../vendor/lucide.js";

/** @param {{name: keyof typeof ICONS}} props */
export function Icon({ name }) {
  const shapes = /** @type {[string, {}][]} */ (ICONS[name][1]);
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    ${shapes.map(([tag, attributes]) => h(tag, attributes))}
  </svg>`;
}
