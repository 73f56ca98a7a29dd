// The tables at which it is this player's turn, and their count on the tab and the app's icon.

import { useEffect, useState } from "preact/hooks";
import { request } from "../api.js";

const POLL_MS = 30_000;
const TIMEOUT_MS = 8000;

/** Their IDs, the most urgent first; null until a shared server has answered. @type {string[] | null} */
let tables = [];
let [isWatching, latest, timer] = [false, 0, 0];
const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const plainIcon = icon.href;

/** @param {string[]} next */
function publish(next) {
  if (next.length !== tables?.length) {
    icon.href = next.length ? `/icons/${next.length}.svg` : plainIcon;
    navigator.setAppBadge?.(next.length).catch(() => {}); // it may lack the permission
  }
  tables = next;
  dispatchEvent(new Event("turns"));
}

/** Ask the server now, and then from time to time. */
export async function refreshTurns() {
  if (!isWatching) return;
  const asked = ++latest;
  clearTimeout(timer);
  timer = setTimeout(refreshTurns, POLL_MS);
  const found = await request("GET /turns/own", {}, AbortSignal.timeout(TIMEOUT_MS)).catch(
    () => tables ?? [],
  );
  if (asked === latest || !tables) publish(found);
}

/** Begin to keep the count. Only a shared server has one. */
export function watchTurns() {
  [isWatching, tables] = [true, null];
  for (const change of ["popstate", "recovered"]) addEventListener(change, refreshTurns);
  document.addEventListener("visibilitychange", () => document.hidden || refreshTurns());
  refreshTurns();
}

/** Take in what an open table knows sooner than the next poll. @param {string} id @param {boolean} isOwnTurn */
export function noteTurn(id, isOwnTurn) {
  if (!isWatching || !tables || tables.includes(id) === isOwnTurn) return;
  latest++; // an answer that is on its way may be older than this
  publish(isOwnTurn ? [id, ...tables] : tables.filter((each) => each !== id));
}

/** The list is a new one after each answer of the server. */
export function useOwnTurns() {
  const [, redraw] = useState(tables);
  useEffect(() => {
    const note = () => redraw(tables);
    addEventListener("turns", note);
    note();
    return () => removeEventListener("turns", note);
  }, []);
  return tables;
}
