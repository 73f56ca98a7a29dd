// The seals that this browser saw before each series, and the salts that it added to the dice.

const KEY = "triktrak.seals";
const VERSION = 1;
const MOST_KEPT = 1000;

/** @typedef {{table: string, seal: string, salt: string}} Note */

/** @param {string} text @returns {Note[]} */
function parsed(text) {
  try {
    return [...JSON.parse(text).notes].filter((note) =>
      [note?.table, note?.seal, note?.salt].every((field) => typeof field === "string"),
    );
  } catch {
    return [];
  }
}

export function savedNotes() {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

export const notes = () => parsed(savedNotes());

/** @param {Note[]} all the oldest first */
function save(all) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, notes: all.slice(-MOST_KEPT) }));
  } catch {
    // The dice page will then say that this browser did not see the seal.
  }
  dispatchEvent(new Event("noted"));
}

/** @param {string} id */
export const noteOn = (id) => notes().find(({ table }) => table === id);

/** @param {Note} note */
export const keepNote = (note) => save([...notes(), note]);

/** Send this browser's notes to the server, now and as they come. A failure waits for the next time. */
export function shareNotes() {
  const send = () => import("./shared-seals.js").then((it) => it.sendNotes()).catch(() => {});
  addEventListener("noted", send);
  if (savedNotes()) send();
}

/** Take in a backup's notes. They never replace what this browser saw itself. @param {string} text */
export function mergeNotes(text) {
  const own = notes();
  const known = new Set(own.map(({ table }) => table));
  save([...parsed(text).filter(({ table }) => !known.has(table)), ...own]);
}
