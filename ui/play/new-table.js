import { request } from "../api.js";
import { otherColour } from "../board/stacks.js";
import { keepNote, noteOn } from "../dice/seals.js";
import { randomHex } from "../identity.js";
import { go } from "../router.js";

/**
 * Note the seal of the dice, and only then add to them.
 * @param {Invitation} invitation
 * @param {{name?: string, colour?: string}} [person]
 */
export function sitDown({ id, seal }, person) {
  const note = noteOn(id) ?? { table: id, seal, salt: randomHex() };
  if (!noteOn(id)) keepNote(note);
  return request(`/invitations/${id}/join`, { ...person, salt: note.salt });
}

/** Make a table, and go to its board. @param {object} setup @param {Parameters<typeof sitDown>[1]} [person] */
export async function openTable(setup, person) {
  const invitation = await request("/invitations", setup);
  await sitDown(invitation, person);
  go(`/game/${invitation.id}`);
}

/** Offer or accept another series, with the colours changed. @param {Table} table @param {Colour} own */
export async function rematch({ id, setup }, own) {
  const invitation = await request(`/tables/${id}/rematch`, {});
  await sitDown(invitation, { name: setup.seats[own].name, colour: otherColour(own) });
  go(`/game/${invitation.id}`);
}
