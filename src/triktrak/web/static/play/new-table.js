import { request } from "../api.js";
import { go } from "../router.js";

/** Seat the players, and go to their board. @param {Partial<Setup>} setup */
export async function openTable(setup) {
  const { id } = await request("/tables", setup);
  go(`/game/${id}`);
}
