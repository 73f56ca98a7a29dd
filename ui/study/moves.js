import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../components/icon.js";
import { html } from "../html.js";
import { colourName, decimal, say } from "../i18n.js";
import { SmallRoll, moveNumber } from "../play/move-list.js";
import { isMistake } from "./phrases.js";

/** @type {Record<string, string>} */
const MARKS = { error: "?", blunder: "??" };

/**
 * A game's decisions, with its mistakes and comments marked.
 * @param {{decisions: Decision[], at: number, comments: string[], onPick: (at: number) => void}} props
 */
export function Moves({ decisions, at, comments, onPick }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    // Only the list may scroll: on a phone, scrolling the page would hide the board.
    const list = /** @type {HTMLElement} */ (element.current);
    const row = /** @type {HTMLElement} */ (list.querySelector("[aria-current]"));
    const top = row.offsetTop - list.scrollTop;
    if (top < 0 || top + row.offsetHeight > list.clientHeight) {
      list.scrollTop = row.offsetTop - list.clientHeight / 2;
    }
  }, [at]);
  return html`<section class="record" ref=${element} tabindex="0" aria-label=${say("web.plays")}>
    <ol>
      ${decisions.map((decision, index) => {
        const { colour, position, choices, made, grade, cost } = decision;
        const words = made === null ? say("web.review.not_judged") : choices[made].words;
        return html`<li
          data-number=${moveNumber(decision.turn) !== moveNumber(decisions[index - 1]?.turn ?? -1) ? moveNumber(decision.turn) : undefined}
          aria-current=${index === at ? "step" : undefined}
        >
          <button tabindex="-1" onClick=${() => onPick(index)}>
            ${
              position.roll
                ? html`<${SmallRoll} colour=${colour} roll=${position.roll} />`
                : html`<span class="roll"
                    ><span class="disc ${colour}" role="img" aria-label=${colourName(colour)}></span
                    >×2</span
                  >`
            }
            <span>${words}</span>
            ${comments[index] && html`<span role="img" aria-label=${say("web.note")}><${Icon} name="say" /></span>`}
            ${isMistake(decision) && html`<span class="mark ${grade}">${MARKS[grade]} ${decimal(-cost, true, 3)}</span>`}
          </button>
        </li>`;
      })}
    </ol>
  </section>`;
}
