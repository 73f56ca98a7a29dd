// What the trainers' questions share.

import { useEffect } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { Button } from "../components/controls.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { Card } from "../play/layout.js";
import { Menu } from "../play/menu.js";
import { go } from "../router.js";

/** @param {{title: string, back: string}} props */
export const TrainerMenu = ({ title, back }) =>
  html`<${Menu}
    title=${title}
    items=${[{ label: say("web.train.title"), icon: "learn", act: () => go(back) }]}
  />`;

/** @param {Schemas["TrainerMark"]} mark @param {string} answer */
export const markWords = ({ is_right }, answer) =>
  `${say(is_right ? "web.train.right" : "web.train.wrong")} ${answer}`;

/**
 * The mark of an answer, and the way on. Enter goes on too.
 * @param {{words: string, isRight: boolean, overBoard?: boolean, link?: Child, onNext: () => void, children: Child}} props
 */
export function Mark({ words, isRight, overBoard, link, onNext, children }) {
  useAnnouncement(words);
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    const listener = ({ key, repeat, target }) =>
      key === "Enter" && !repeat && /** @type {Element} */ (target).matches(".marked") && onNext();
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
  return html`<${Card}
    title=${words}
    tone="marked ${overBoard ? "question" : ""} ${isRight ? "right" : "error"}"
  >
    ${children}
    <div class="choices">
      ${link}<${Button} primary icon="next" label=${say("web.next")} onClick=${onNext} />
    </div>
  <//>`;
}

/** Read a number as people type it, with either decimal mark. @param {string} text */
export const typedNumber = (text) =>
  /^\d{1,3}([.,]\d*)?$/.test(text.trim()) ? Number(text.replace(",", ".")) : null;
