// A slow game goes on without its player. This shows what has happened since they last looked.

import { useEffect, useRef, useState } from "preact/hooks";
import { useQuery } from "../api.js";
import { otherColour } from "../board/stacks.js";
import { LoadingOrError } from "../components/page.js";
import { html } from "../html.js";
import { OPENING } from "../play/snapshot.js";

/** @typedef {import("../play/use-game.js").Connection} Connection */
/** @typedef {{game: number, turn: number, phrase: number}} Seen */

const KEY = "triktrak.seen";
const TABLES_KEPT = 100;

/** @returns {Record<string, Seen | undefined>} how far this browser has shown each table */
function stored() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {};
  }
}

/** @param {string} id @param {Seen} seen */
function store(id, seen) {
  const others = Object.entries(stored()).filter(([each]) => each !== id);
  try {
    localStorage.setItem(
      KEY,
      JSON.stringify(Object.fromEntries([...others, [id, seen]].slice(-TABLES_KEPT))),
    );
  } catch {
    // The player's last choice then stands in for it.
  }
}

/** The player has seen all up to their last choice too, on whatever device. @param {Table} table @returns {Seen} */
function seenOf({ id, last_choice }) {
  const here = { game: 0, turn: 0, phrase: 0, ...stored()[id] };
  const [game, turn] = last_choice ?? [0, 0];
  return (game - here.game || turn - here.turn) > 0 ? { ...here, game, turn } : here;
}

/** Return the table as it stood when its last game but one had ended. @param {Table} table @param {Game} game @returns {Table} */
const betweenGames = (table, game) => ({
  ...table,
  ...{ game, score: table.game.score, cube_choices: [], dice: [] },
  ...{ awaited: null, due: null, turn: null, roll: null, offer: null, refused: null },
});

/**
 * The board of a player of a slow series. The server begins each game as soon as the one before
 * has ended, so that one's result stays on show here until the player goes on.
 * @param {{connection: Connection, seat: Colour, board: (props: Connection) => Child}} props
 */
export function CatchingUp({ connection, seat, board }) {
  const { table } = connection;
  const { id, game } = table;
  const [onArrival] = useState(() => seenOf(table));
  const [reached, setReached] = useState(Math.max(onArrival.game, game.number - 1, 1));
  const isBetween = reached < game.number && !table.is_over;
  const ended = useQuery(
    "GET /tables/{key}/games/{number}",
    isBetween && { key: id, number: game.number - 1 },
  );
  const last = useRef(/** @type {Table | undefined} */ (undefined));
  if (!isBetween || ended.error) last.current = table;
  else if (ended.data) last.current = betweenGames(table, ended.data);
  const shown = last.current;
  const phrase = table.sayings[otherColour(seat)]?.time ?? 0;
  useEffect(() => {
    if (shown) store(id, { game: shown.game.number, turn: shown.game.turns.length, phrase });
  }, [shown?.game.number, shown?.game.turns.length, phrase]);
  if (!shown) return html`<${LoadingOrError} />`;
  /** @type {Connection["act"]} */
  async function act(action) {
    if (action.kind === "start") setReached(game.number + (game.result ? 1 : 0));
    // Only in a series of no agreed length does the next game wait for a player.
    if (action.kind !== "start" || game.result) await connection.act(action);
  }
  const firstTurn = onArrival.game === shown.game.number ? onArrival.turn : OPENING;
  return html`<${board}
    ...${{ ...connection, act, firstTurn }}
    table=${shown}
    heard=${onArrival.phrase}
  />`;
}
