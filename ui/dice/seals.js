// The seals that this browser saw before each series, and the salts that it added to the dice.

const KEY = "triktrak.seals";
const VERSION = 1;
const MOST_KEPT = 1000;

/** @typedef {{table: string, seal: string, salt: string}} Note */

/** @returns {Note[]} */
function notes() {
  try {
    return [...JSON.parse(localStorage.getItem(KEY) ?? "").notes];
  } catch {
    return [];
  }
}

/** @param {string} id */
export const noteOn = (id) => notes().find(({ table }) => table === id);

/** @param {Note} note */
export function keepNote(note) {
  const kept = [...notes(), note].slice(-MOST_KEPT);
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, notes: kept }));
  } catch {
    // The dice page will then say that this browser did not see the seal.
  }
}
