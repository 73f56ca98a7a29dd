// The live tables at which this tab stays seated while it shows other pages.

import { useEffect, useState } from "preact/hooks";
import { html } from "../html.js";
import { here } from "../router.js";

const KEY = "triktrak.seats";

/** They outlast a reload, but not the tab. @type {string[]} */
let held = [];
try {
  held = sessionStorage.getItem(KEY)?.split(" ").filter(Boolean) ?? [];
} catch {
  // Then they last until a reload.
}

/** @param {string} id @param {boolean} isHeld */
export function holdSeat(id, isHeld) {
  if (held.includes(id) === isHeld) return;
  held = isHeld ? [...held, id] : held.filter((each) => each !== id);
  try {
    sessionStorage.setItem(KEY, held.join(" "));
  } catch {
    // As above.
  }
  dispatchEvent(new Event("seats"));
}

/** Mounted once, above every page. It fetches the rest of its code when a seat is first held. */
export function BackToTable() {
  const [, redraw] = useState(held);
  const [code, setCode] = useState(/** @type {typeof import("./held-table.js") | null} */ (null));
  useEffect(() => {
    const note = () => redraw(held);
    addEventListener("seats", note);
    note();
    return () => removeEventListener("seats", note);
  }, []);
  useEffect(() => {
    if (held.length && !code) import("./held-table.js").then(setCode, () => {});
  });
  const elsewhere = held.filter((id) => here().pathname !== `/game/${id}`);
  return code && elsewhere.map((id) => html`<${code.HeldTable} key=${id} id=${id} />`);
}
