import { useEffect } from "preact/hooks";

const LINES_KEPT = 20;

/** Say something to a screen reader. @param {string} text */
export function announce(text) {
  const log = /** @type {Element} */ (document.getElementById("narration"));
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
}

/** Announce a text whenever it, or its occasion, changes. @param {string} text */
export function useAnnouncement(text, /** @type {unknown} */ occasion = null) {
  useEffect(() => void (text && announce(text)), [text, occasion]);
}
