// The screen that games, lessons and replays share: a board, two players, words and buttons.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Board, focusBoard } from "../board/board.js";
import { otherColour } from "../board/stacks.js";
import { classes, html } from "../html.js";
import { useTitle } from "../parts/page.js";
import { settings } from "../settings.js";
import { colourName, say } from "../words.js";
import { ladderTask, lossNow } from "./phrases.js";

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {Standing} standing
 * @property {import("./phrases.js").Stake} [stake]
 * @property {number} [score]
 * @property {boolean} [isToPlay]
 * @property {Child} [clock]
 * @property {Child} [bubble]
 */

const NO_CUBE = { value: 1, onlySingles: false };

/**
 * @param {object} props
 * @param {string} props.title
 * @param {string} [props.badge]
 * @param {import("../board/board.js").Scene} props.scene
 * @param {(colour: Colour) => Player} [props.player]
 * @param {Child} props.actions
 * @param {Child} [props.record] the list of plays, shown where there is room
 * @param {Child} props.children
 */
export function TableLayout({ title, badge, scene, player, actions, record, children }) {
  useTitle(title);
  /** @param {Colour} colour @param {string} side */
  const strip = (colour, side) =>
    player &&
    html`<${Strip} ...${player(colour)} ...${{ colour, side }} rules=${scene.names.rules} />`;
  return html`<main class=${classes({ table: true, lesson: !record })}>
    <header>
      <a class="brand" href="/">triktrak</a>
      <h1 tabindex="-1">${title}</h1>
      ${badge && html`<span class="badge">${badge}</span>`}
    </header>
    ${strip(otherColour(scene.bottom), "far")}
    <${Board} ...${scene} />
    ${strip(scene.bottom, "near")}
    <div class="desk">${children}</div>
    <div class="actions">${actions}</div>
    ${record}
  </main>`;
}

/** @param {Player & {colour: Colour, side: string, rules: Rules}} props */
function Strip({
  name,
  standing,
  stake = NO_CUBE,
  score,
  isToPlay,
  colour,
  side,
  rules,
  clock,
  bubble,
}) {
  return html`<section
    class=${classes({ strip: true, [side]: true, "to-play": isToPlay })}
    aria-label=${colourName(colour)}
  >
    <div class="who">
      <span class="disc ${colour}"></span>
      <bdi>${name}</bdi>
      ${
        score !== undefined &&
        html`<span class="score"><span class="unseen">${say("web.score")} </span>${score}</span>`
      }
      ${clock}
      ${settings.pips && html`<span class="pips">${say("web.pips", { count: standing.pips })}</span>`}
    </div>
    ${rules.stakes.length > 1 && html`<${Ladder} ...${{ standing, stake, rules }} />`} ${bubble}
  </section>`;
}

/** @param {{standing: Standing, stake: import("./phrases.js").Stake, rules: Rules}} props */
function Ladder({ standing, stake, rules }) {
  const loss = lossNow(standing, stake);
  return html`<div class="ladder" role="img" aria-label=${say("web.ladder.now", { count: loss })}>
      <small>${say("web.ladder.caption")}</small>
      <div>
        ${rules.stakes
          .map((rung) => rung * stake.value)
          .map((points) => html`<span class=${classes({ now: points === loss })}>${points}</span>`)}
      </div>
    </div>
    <p class="task">${ladderTask(standing, stake)}</p>`;
}

/**
 * Something to answer. It takes the focus, and gives it back to the board when it goes.
 * @param {{title: string, tone?: string, onEscape?: () => void, children: Child}} props
 */
export function Card({ title, tone = "", onEscape, children }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const card = /** @type {HTMLElement} */ (element.current);
    card.focus({ preventScroll: true });
    return () => void (card.contains(document.activeElement) && focusBoard());
  }, []);
  return html`<section
    class="card ${tone}"
    ref=${element}
    tabindex="-1"
    aria-label=${title}
    onKeyDown=${(/** @type {KeyboardEvent} */ { key }) => key === "Escape" && onEscape?.()}
  >
    <h2>${title}</h2>
    ${children}
  </section>`;
}
