import { useLayoutEffect, useRef } from "preact/hooks";
import { html } from "../html.js";
import { colourName, say } from "../i18n.js";

/**
 * The plays of a game. With `onPick` they are buttons; `current` is kept in view.
 * @param {object} props
 * @param {PastTurn[]} props.turns
 * @param {Call[]} props.calls
 * @param {import("../board/names.js").Names} props.names
 * @param {number} props.current
 * @param {(turn: number) => void} [props.onPick]
 */
export function MoveList({ turns, calls, names, current, onPick }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    element.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [current]);
  /** @param {number} index */
  const callsBefore = (index) =>
    calls
      .filter(({ turn, by_forfeit }) => turn === index && !by_forfeit)
      .map(
        (said) =>
          html`<li>
            <div>
              <span
                class="disc ${said.colour}"
                role="img"
                aria-label=${colourName(said.colour)}
              ></span>
              <span class="roll">${said.call !== "pass" && `×${said.value}`}</span>
              <span>${say(`call.${said.name}`)}</span>
            </div>
          </li>`,
      );
  return html`<section class="record" ref=${element} tabindex="0" aria-label=${say("web.plays")}>
    <ol>
      ${turns.map((turn, index) => {
        const entry = html`
          <span class="disc ${turn.colour}" role="img" aria-label=${colourName(turn.colour)}></span>
          <span class="roll">${turn.roll.join("-")}</span>
          <span>${names.notation(turn)}</span>
        `;
        return html`${callsBefore(index)}
          <li aria-current=${index === current ? "step" : undefined}>
            ${
              onPick
                ? html`<button tabindex="-1" onClick=${() => onPick(index)}>${entry}</button>`
                : html`<div>${entry}</div>`
            }
          </li>`;
      })}
      ${callsBefore(turns.length)}
    </ol>
  </section>`;
}
