// The URLs of matches and positions.

import { request } from "../api.js";
import { go } from "../router.js";

/** Return the parameters by which the API names a position. @param {Position} position */
export const positionParameters = ({ xgid, rules, cube }) => ({
  id: xgid,
  rules,
  cube: Boolean(cube),
});

/** The XGID is left unescaped, which is safe and keeps it readable. @param {Position} position */
export const positionLink = ({ xgid, rules, cube }) =>
  `/position?id=${xgid.replace("XGID=", "")}&rules=${encodeURIComponent(rules)}&cube=${Number(Boolean(cube))}`;

/** Analyse a series that was played here, and open one of its games. @param {string} table @param {number} game */
export async function reviewGame(table, game) {
  const { id } = await request("POST /tables/{key}/review", { key: table });
  go(`/match/${id}/${game}`);
}
