// Noted seals that follow a player to their other devices. The server keeps the notes, so each is
// signed with a key that the server is never sent. It travels after the # of the personal link.

import { sha256 } from "js-sha256";
import { request } from "../api.js";
import { randomHex, savedSecret } from "../identity.js";
import { notes } from "./seals.js";

const KEY = "triktrak.seal-keys";
const VERSION = 1;
const MOST_KEYS = 8;
const NOTES_IN_A_REQUEST = 50;
const IS_KEY = /^[0-9a-f]{32}$/;
const IS_NOTE = /^[0-9a-f]{1,64}:[0-9a-f]{64}:[0-9a-f]{16,64}$/;

/** @typedef {import("./seals.js").Note} Note */
/**
 * The first key signs, and any may vouch for a note. `sent` has the tables whose notes the server
 * holds, and `sentAs` says for which device and key that is so.
 * @typedef {{keys: string[], sent: string[], sentAs: string}} State
 */

/** @returns {State} */
function stored() {
  try {
    const { keys, sent, sentAs } = JSON.parse(localStorage.getItem(KEY) ?? "");
    return {
      keys: keys.filter((/** @type {string} */ key) => IS_KEY.test(key)),
      sent: [...sent],
      sentAs,
    };
  } catch {
    return { keys: [], sent: [], sentAs: "" };
  }
}

/** @param {Partial<State>} changes */
function save(changes) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...stored(), ...changes }));
  } catch {
    // Such a browser keeps no notes either.
  }
}

/** Return the key that signs, making one if need be. It is empty where storage is forbidden. */
export function sealKey() {
  if (!stored().keys.length) save({ keys: [randomHex()] });
  return stored().keys[0] ?? "";
}

/**
 * Sign with a personal link's key from now on, if the link has one.
 * @param {string} key
 * @param {boolean} isSamePlayer if not, the earlier keys are another player's, and are dropped
 */
export function adoptKey(key, isSamePlayer) {
  const keys = new Set([key, ...(isSamePlayer ? stored().keys : [])]);
  save({ keys: [...keys].filter((each) => IS_KEY.test(each)).slice(0, MOST_KEYS) });
  sendNotes().catch(() => {}); // the next visit tries again
}

/** @param {Note} note */
const textOf = ({ table, seal, salt }) => `${table}:${seal}:${salt}`;

/** @param {string} key @param {Note} note */
const macOf = (key, note) => sha256.hmac(key, `note:${textOf(note)}`);

/** Give the server those of this browser's notes that it lacks. */
export async function sendNotes() {
  const own = notes().filter((note) => IS_NOTE.test(textOf(note)));
  if (!own.length) return;
  const key = sealKey();
  const signer = () => sha256(savedSecret() + stored().keys[0]);
  const [sentAs, before] = [signer(), stored()];
  const sent = new Set(before.sentAs === sentAs ? before.sent : []);
  const unsent = own.filter(({ table }) => !sent.has(table));
  while (unsent.length && signer() === sentAs) {
    const part = unsent.splice(0, NOTES_IN_A_REQUEST);
    const signed = part.map(({ table, seal, salt }) => ({ table, seal, salt }));
    const body = { notes: signed.map((note) => ({ ...note, mac: macOf(key, note) })) };
    await request("POST /me/seals", { body });
    for (const { table } of part) sent.add(table);
    if (signer() !== sentAs) return; // signed out or switched meanwhile
    save({ sent: own.map(({ table }) => table).filter((table) => sent.has(table)), sentAs });
  }
}

/** Tell whether a note from the server was signed by one's own device, for this table. @param {Schemas["SealNote"]} note @param {string} table */
export const isAuthentic = (note, table) =>
  note.table === table && stored().keys.some((key) => macOf(key, note) === note.mac);
