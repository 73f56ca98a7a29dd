// The screen that games, lessons and replays share: a board, two players, messages and buttons.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Board, focusBoard } from "../board/board.js";
import { otherColour } from "../board/stacks.js";
import { classes, html } from "../html.js";
import { useTitle } from "../components/page.js";
import { Score } from "../components/score.js";
import { settings } from "../settings.js";
import { colourName, say } from "../i18n.js";
import { ladderTask } from "./phrases.js";

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {Standing} standing
 * @property {Stakes} stakes
 * @property {number} [score]
 * @property {SeriesResult | null} [result] of the series, where its end is being shown
 * @property {boolean} [isToPlay]
 * @property {Child} [clock]
 * @property {Child} [bubble]
 */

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
    player && html`<${Strip} ...${player(colour)} ...${{ colour, side }} />`;
  return html`<main class=${classes({ table: true, lesson: !record })}>
    <header>
      <a class="brand" href="/">triktrak</a>
      <h1 tabindex="-1">${title}</h1>
      ${badge && html`<span class="badge">${badge}</span>`}
    </header>
    ${strip(otherColour(scene.bottom), "far")}
    <${Board} ...${scene} />
    ${strip(scene.bottom, "near")}
    <div class="messages">${children}</div>
    <div class="actions">${actions}</div>
    ${record}
  </main>`;
}

/** @param {Player & {colour: Colour, side: string}} props */
function Strip({ name, standing, stakes, score, result, isToPlay, colour, side, clock, bubble }) {
  return html`<section
    class=${classes({ strip: true, [side]: true, "to-play": isToPlay })}
    aria-label=${colourName(colour)}
  >
    <div class="who">
      <span class="disc ${colour}"></span>
      <bdi>${name}</bdi>
      ${score !== undefined && html`<${Score} points=${score} ...${{ colour, result }} />`} ${clock}
      ${settings.pips && html`<span class="pips">${say("web.pips", { count: standing.pips })}</span>`}
    </div>
    ${stakes.ladder.length > 1 && html`<${Ladder} ...${{ standing, stakes }} />`} ${bubble}
  </section>`;
}

/** @param {{standing: Standing, stakes: Stakes}} props */
function Ladder({ standing, stakes }) {
  const loss = stakes.points[standing.loss];
  return html`<div class="ladder" role="img" aria-label=${say("web.ladder.now", { count: loss })}>
      <small>${say("web.ladder.caption")}</small>
      <div>
        ${stakes.ladder.map(
          (points) => html`<span class=${classes({ now: points === loss })}>${points}</span>`,
        )}
      </div>
    </div>
    <p class="task">${ladderTask(standing, stakes)}</p>`;
}

/**
 * A question or a notice. It takes the focus, and returns it to the board when it closes.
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
