// What is asked beside the board: the dice, one of their plays, or the answer to a double.

import { useLayoutEffect, useRef } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { DicePad } from "../components/dice-pad.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { KEYS, PLAY_KEYS } from "./keys.js";
import { lineWords } from "./sheet.js";
import { shortName } from "./terms.js";

const SHOWN_KEYS = ["1 – 6", "D", "R", "Backspace"];

/**
 * @typedef {object} Props
 * @property {import("./use-entry.js").Entry} entry
 * @property {import("../board/names.js").Names} names
 * @property {string} [objection] to a move on the board
 * @property {(dialog: string) => void} open
 */

/** @param {import("./use-entry.js").Entry} entry */
function question({ draft: { terms, awaited, may_roll }, offer }) {
  if (!awaited) return say("web.enter.over");
  const name = shortName(terms, awaited);
  if (offer) return say("web.to_play", { name, roll: offer.turn.roll.join("-") });
  return say(may_roll ? "web.enter.roll" : "web.enter.answer", { name });
}

/** Say which line is being changed, or else which came last. @param {Props} props */
function context({ entry: { draft, line, inserts }, names }) {
  const shown = line ?? draft.lines.at(-1);
  if (!shown) return say("web.enter.begin");
  const words = [shown.roll?.join("-"), lineWords(shown, names)].filter(Boolean).join(" ");
  const written = `${shortName(draft.terms, shown.colour)}: ${words}`;
  if (!line) return written;
  return say(inserts ? "web.enter.before" : "web.enter.instead", { line: written });
}

/** @param {Props} props */
export function Panel(props) {
  const { entry, objection } = props;
  const { draft, line } = entry;
  const { fault } = draft;
  const [asked, about] = [question(entry), context(props)];
  const trouble = fault ? say("web.enter.fault", { game: fault.game, why: fault.message }) : "";
  useAnnouncement(about, draft);
  useAnnouncement(asked, draft);
  /** @param {string} icon @param {string} code @param {() => unknown} work */
  const tool = (icon, code, work) =>
    html`<${Button} bare icon=${icon} label=${say(code)} onClick=${() => entry.queue(work)} />`;
  return html`
    <${ErrorMessage} text=${entry.error || objection || trouble} />
    <div class="prompt">
      <div>
        <p class="earlier">${about}</p>
        <p class="now" tabindex="-1">${asked}</p>
      </div>
      ${!draft.spot.at && tool("again", "web.enter.swap", () => entry.send({ kind: "swap" }))}
      ${line && tool("delete", "web.enter.delete", () => entry.send({ kind: "delete" }))}
    </div>
    <div class="answers"><${Answers} ...${props} label=${asked} /></div>
  `;
}

/** @param {Props & {label: string}} props */
function Answers(props) {
  const { entry, open, label } = props;
  const { awaited, may_roll, calls, fault, spot, end } = entry.draft;
  if (entry.offer) return html`<${Plays} ...${props} offer=${entry.offer} />`;
  if (may_roll) {
    return html`<${DicePad}
        colour=${awaited}
        label=${label}
        onDie=${(/** @type {number} */ die) => entry.queue(() => entry.addDie(die))}
      />
      <p class="shortcuts quiet for-mouse">
        ${KEYS.filter(([key]) => SHOWN_KEYS.includes(key)).map(([key, code]) => html`<span><kbd>${key}</kbd> ${say(code)}</span>`)}
      </p>`;
  }
  const isAtEnd = !awaited && !fault && spot.game === end.game;
  return html`<div class="tools">
    ${calls.map(
      (call) =>
        html`<${Button}
          label=${say(`call.${call}`)}
          onClick=${() => entry.queue(() => entry.call(call))}
        />`,
    )}
    ${isAtEnd && html`<${Button} primary label=${say("web.enter.finish")} onClick=${() => open("finish")} />`}
    ${!awaited && entry.line && html`<${Button} label=${say("web.enter.cut")} onClick=${() => open("cut")} />`}
  </div>`;
}

/** @param {Props & {offer: Schemas["LikelyPlays"]}} props */
function Plays({ entry, names, offer: { plays, turn } }) {
  const { picked } = entry;
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(
    () => void element.current?.children[picked].scrollIntoView({ block: "nearest" }),
    [picked, plays],
  );
  const marked = plays[picked];
  useAnnouncement(names.steps(turn.colour, marked.steps) || names.notation(marked), marked);
  return html`<div class="likely" ref=${element} role="group" aria-label=${say("web.plays")}>
    ${plays.map((play, at) => {
      const key = at === picked ? "Enter" : PLAY_KEYS[at - 1];
      return html`<button
        type="button"
        aria-current=${at === picked}
        aria-keyshortcuts=${key}
        onClick=${() => entry.queue(() => entry.offer?.plays === plays && entry.choose(at))}
      >
        <span>${names.notation(play)}</span>
        ${key && html`<kbd class="for-mouse" aria-hidden="true">${key}</kbd>`}
      </button>`;
    })}
  </div>`;
}
