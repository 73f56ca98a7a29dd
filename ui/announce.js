import { useEffect } from "preact/hooks";

const LINES_KEPT = 20;

/** Have a screen reader say a text. @param {string} text */
export function announce(text) {
  const log = /** @type {Element} */ (document.getElementById("narration"));
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
}

/** Announce a text whenever it changes, or its `key` does. @param {string} text */
export function useAnnouncement(text, /** @type {unknown} */ key = null) {
  useEffect(() => void (text && announce(text)), [text, key]);
}
