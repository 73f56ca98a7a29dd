// The decisions that mattered most, each as a card with its position.

import { Board } from "../board/board.js";
import { useRules } from "../components/options.js";
import { html } from "../html.js";
import { ownSide, verdict } from "./phrases.js";
import { sceneOf } from "./scene.js";

const REASONS_SHOWN = 2;

/** @typedef {{decision: Decision, heading: string, href: string}} Moment */

/** @param {{match: Match, moments: Moment[]}} props */
export const Moments = ({ match, moments }) =>
  html`<ol class="moments">
    ${moments.map((moment) => html`<${MomentCard} ...${moment} bottom=${ownSide(match)} />`)}
  </ol>`;

/** Any children take the place of the reasons. @param {Moment & {bottom: Colour, children?: Child}} props */
export function MomentCard({ decision, heading, href, bottom, children }) {
  const { position, choices, grade, why } = decision;
  const scene = sceneOf(position, useRules(position.rules), bottom, choices[0].steps);
  return html`<li>
    <${Board} ...${scene} />
    <a class="eyebrow" href=${href}>${heading}</a>
    <p class="verdict ${grade}">${verdict(decision)}</p>
    ${children ?? html`<p class="quiet">${why.slice(0, REASONS_SHOWN).join(" ")}</p>`}
  </li>`;
}
