import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Face } from "../board/dice.js";
import { html } from "../html.js";
import { colourName, language, say } from "../i18n.js";
import { settings } from "../settings.js";

/** Return the line of a score sheet on which a turn stands. @param {number} turn */
export const moveNumber = (turn) => Math.floor(turn / 2) + 1;

/** Two small dice in their thrower's colour. @param {{colour: Colour, roll: number[]}} props */
export const SmallRoll = ({ colour, roll }) =>
  html`<span
    class="roll ${colour}"
    role="img"
    aria-label="${colourName(colour)}, ${roll.join("-")}"
  >
    ${roll.map((value) => html`<${Face} value=${value} />`)}
  </span>`;

/**
 * A game as a score sheet, with a column for each side. With `onPick` the plays are buttons.
 * @param {object} props
 * @param {Game} props.game
 * @param {number} props.shown how many turns are listed
 * @param {import("../board/names.js").Names} props.names
 * @param {number} props.current the turn that is kept in view
 * @param {(turn: number) => void} [props.onPick]
 */
export function MoveList({ game, shown, names, current, onPick }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    element.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [current]);
  /** @param {Colour} colour @param {number} turn @param {Child} content @param {boolean} isCurrent */
  const cell = (colour, turn, content, isCurrent, number = 0) =>
    html`<li
      class=${colour === game.starter ? "left" : "right"}
      data-number=${number || undefined}
      aria-current=${isCurrent ? "step" : undefined}
    >
      ${onPick ? html`<button tabindex="-1" onClick=${() => onPick(turn)}>${content}</button>` : html`<div>${content}</div>`}
    </li>`;
  /** @param {number} index */
  const callsBefore = (index) =>
    game.calls
      .filter(({ turn, by_forfeit }) => turn === index && !by_forfeit)
      .map(({ colour, call, value, name }) => {
        const content = html`<span class="roll"
            ><span class="disc ${colour}" role="img" aria-label=${colourName(colour)}></span
            >${call !== "pass" && `×${value}`}</span
          ><strong>${say(`call.${name}`)}</strong>`;
        return cell(colour, index, content, index === current && index === shown);
      });
  // Each step of a draft draws the page again, and must not wait for a long list.
  const cells = useMemo(
    () =>
      html`<ol>
        ${game.turns.slice(0, shown).map((turn, index) => {
          const content = html`<${SmallRoll} ...${turn} /><span>${names.notation(turn)}</span>`;
          const number = index % 2 ? 0 : moveNumber(index);
          return [callsBefore(index), cell(turn.colour, index, content, index === current, number)];
        })}
        ${callsBefore(shown)}
      </ol>`,
    [game, shown, current, language, settings.numbers],
  );
  return html`<section
    class="record sheet"
    ref=${element}
    tabindex="0"
    aria-label=${say("web.plays")}
  >
    ${cells}
  </section>`;
}
