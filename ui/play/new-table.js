import { hasServer } from "host";
import { fetchNets } from "host-parts";
import { request } from "../api.js";
import { keepNote, noteOn } from "../dice/seals.js";
import { randomHex } from "../identity.js";
import { go } from "../router.js";
import { changeSettings, settings } from "../settings.js";

let justOpened = "";

/** Tell, once, whether this page has just made a table. Its first plays may have been forced. @param {string} id */
export function wasJustOpened(id) {
  const was = justOpened === id;
  justOpened = "";
  return was;
}

/** Note for the site's first page whether it will have a game to continue. @param {boolean} hadOpenGame */
export function noteOpenGame(hadOpenGame) {
  if (!hasServer && hadOpenGame !== settings.hadOpenGame) changeSettings({ hadOpenGame });
}

/**
 * Take a seat. The seal of the dice is saved before the server learns this browser's salt.
 * @param {Invitation} invitation
 * @param {{name?: string, colour?: Colour}} [person]
 */
export function joinTable({ id, seal }, person) {
  const note = noteOn(id) ?? { table: id, seal, salt: randomHex() };
  if (!noteOn(id)) keepNote(note);
  return request("POST /invitations/{key}/join", { key: id, body: { ...person, salt: note.salt } });
}

/** Make a table, and go to its board. @param {Schemas["NewInvitation"]} setup @param {Parameters<typeof joinTable>[1]} [person] */
export async function openTable(setup, person) {
  // Two people can play with no net.
  const hasBot = Object.values(setup.seats ?? {}).some((seat) => seat.level);
  if (hasBot && setup.rules) await fetchNets(setup.rules);
  if (setup.own_dice) {
    // There is no seal to note, and so nothing to join.
    const { live, ...body } = setup;
    justOpened = (await request("POST /tables", { body })).id;
    return go(`/game/${justOpened}`);
  }
  const invitation = await request("POST /invitations", { body: setup });
  await joinTable(invitation, person);
  justOpened = invitation.id;
  go(`/game/${invitation.id}`);
}
