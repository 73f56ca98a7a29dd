// The figures of a decision's choices.

import { html } from "../html.js";
import { bigChance } from "../play/advice.js";
import { decimal, say } from "../i18n.js";

/** @param {{decision: Decision, picked: number, onPick: (picked: number) => void}} props */
export function Choices({ decision: { choices, made, position }, picked, onPick }) {
  return html`<div class="choice-list">
    <div aria-hidden="true">
      <span>${say(position.roll ? "advice.play" : "advice.cube")}</span>
      <span>${say("advice.win")} %</span>
      <span>${say("web.review.gammon_won")}</span>
      <span>${say("web.review.gammon_lost")}</span>
      <span>${say("web.review.equity")}</span>
      <span>${say("advice.plies")}</span>
    </div>
    ${choices.map(
      ({ words, win, wins, losses, cost, equity, plies, games }, index) =>
        html`<button aria-pressed=${index === picked} onClick=${() => onPick(index)}>
          <span
            >${words}${index === made && html` <small class="badge">${say("web.review.made")}</small>`}</span
          >
          ${[win, bigChance(wins), bigChance(losses)].map((chance) => html`<span>${decimal(100 * chance, false, 1)}</span>`)}
          <span>${index ? `(${decimal(cost, false, 3)})` : decimal(equity, true, 3)}</span>
          <span>${games ? say("rollout.mark") : plies}</span>
        </button>`,
    )}
  </div>`;
}

/** @param {NonNullable<Decision["doubling"]>} props */
export function Doubling({ verdict, equities }) {
  const right = verdict in equities ? verdict : "no_double";
  return html`<table class="figures doubling">
    <tbody>
      ${Object.entries(equities).map(
        ([course, equity]) =>
          html`<tr class=${course === right ? "right" : ""}>
            <th scope="row">${say(`course.${course}`)}</th>
            <td>${decimal(equity, true, 3)}</td>
          </tr>`,
      )}
    </tbody>
  </table>`;
}
