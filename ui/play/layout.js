// The screen that games, lessons and replays share: a board, two players, messages and buttons.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Board, focusBoard } from "../board/board.js";
import { otherColour } from "../board/stacks.js";
import { html } from "../html.js";
import { Button } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { useTitle } from "../components/page.js";
import { say } from "../i18n.js";
import { Strip } from "./strip.js";

/**
 * @param {object} props
 * @param {string} props.title
 * @param {string} [props.badge]
 * @param {import("../board/board.js").Scene} props.scene
 * @param {(colour: Colour) => import("./strip.js").Player} [props.player]
 * @param {Child} props.actions
 * @param {Child} [props.record] the list of plays: beside the board, or else one tap away
 * @param {Child} [props.over] cards and banners, which may lie over the rest but never move it
 * @param {string} [props.kind]
 * @param {Child} props.children
 */
export function TableLayout({
  title,
  badge,
  scene,
  player,
  actions,
  record,
  over,
  kind,
  children,
}) {
  useTitle(title);
  const [showsRecord, setShowsRecord] = useState(false);
  /** @param {Colour} colour @param {string} side */
  const strip = (colour, side) =>
    player && html`<${Strip} ...${player(colour)} ...${{ colour, side }} />`;
  return html`<main class="table ${kind}">
    <header>
      <a class="brand" href="/">triktrak</a>
      <h1 tabindex="-1">${title}</h1>
      ${badge && html`<span class="badge">${badge}</span>`}
    </header>
    ${strip(otherColour(scene.bottom), "far")}
    <${Board} ...${scene} />
    ${strip(scene.bottom, "near")}
    <div class="messages">
      <div>${children}</div>
      ${record && html`<${Button} bare icon="moves" label=${say("web.plays")} onClick=${() => setShowsRecord(true)} />`}
    </div>
    ${over}
    <div class="actions">${actions}</div>
    ${
      showsRecord
        ? html`<${Dialog} title=${say("web.plays")} onClose=${() => setShowsRecord(false)}
            >${record}<//
          >`
        : record
    }
  </main>`;
}

/**
 * A question or a notice. It takes the focus, and returns it to the board when it closes.
 * @param {{title: string, tone?: string, above?: Child, onEscape?: () => void, children: Child}} props
 */
export function Card({ title, tone = "", above, onEscape, children }) {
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
    ${above}
    <h2>${title}</h2>
    ${children}
  </section>`;
}
