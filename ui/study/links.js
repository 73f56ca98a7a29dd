// Where matches and positions are found.

import { request } from "../api.js";
import { go } from "../router.js";

/** A position, as the server's routes take it. @param {Position} position */
export const placeOf = ({ xgid, rules, cube }) => ({ id: xgid, rules, cube: Boolean(cube) });

/** An XGID is safe in a query as it is, and people can then read it there. @param {Position} position */
export const positionQuery = ({ xgid, rules, cube }) =>
  `id=${xgid.replace("XGID=", "")}&rules=${encodeURIComponent(rules)}&cube=${Number(Boolean(cube))}`;

/** @param {Position} position */
export const positionLink = (position) => `/position?${positionQuery(position)}`;

/** Analyse a series that was played here, and open one of its games. @param {string} table @param {number} game */
export async function reviewGame(table, game) {
  const { id } = await request(`/tables/${table}/review`, {});
  go(`/match/${id}/${game}`);
}
