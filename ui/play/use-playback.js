// The server plays at once. This shows its turns one step at a time, slowly enough to follow.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useQuery } from "../api.js";
import { settings, slowness } from "../settings.js";
import { sound, stepSound } from "../sound.js";
import { isOwn } from "./phrases.js";
import { OPENING } from "./snapshot.js";

const MS = { opening: 1900, roll: 950, step: 440, blocked: 1900, shortestNotice: 1000 };
const RACE_PACE = 0.3;

/**
 * @param {Table} table
 * @param {number | undefined} firstTurn from which to show it, if not from its end
 * @param {boolean} isServerIdle whether the server has no more turns to play by itself
 * @param {Colour} [human] the only person at this screen
 */
export function usePlayback({ id, game, setup, clock }, firstTurn, isServerIdle, human) {
  const { number, turns } = game;
  const end = { number, turn: turns.length, step: 0 };
  const start = { number, turn: OPENING, step: 0 };
  const [saved, setCursor] = useState({ ...end, turn: firstTurn ?? end.turn });
  /** A turn that this page's player has made by hand, and so has seen. */
  const own = useRef("");

  let cursor = saved.number === number ? saved : start;
  if (own.current === `${number} ${cursor.turn}` && cursor.turn < turns.length) {
    cursor = { number, turn: cursor.turn + 1, step: 0 };
  }
  const [isSkipping, setIsSkipping] = useState(false);
  if (cursor.turn > turns.length || (isSkipping && cursor.turn < turns.length)) cursor = end;
  useLayoutEffect(() => void (isServerIdle && setIsSkipping(false)), [isServerIdle, isSkipping]);
  useLayoutEffect(() => void (cursor === saved || setCursor(cursor)));

  const { turn, step } = cursor;
  const behind = turns.length - turn;
  // The server has made a forced play already. With a clock, nobody may dawdle over it.
  const past = turns[turn];
  const mayBeOwn = past?.steps.length && !step && isOwn(setup, past.colour);
  const isByHand = Boolean(
    mayBeOwn && settings.forced === "self" && !clock && turn < (game.automatic_from ?? Infinity),
  );
  const forced = useQuery(
    "GET /tables/{key}/games/{number}/forced/{turn}",
    isByHand && { key: id, number, turn },
  );
  const isHeld = isByHand && forced.data !== null && !forced.error;
  useEffect(() => {
    if (!behind || isHeld) return;
    const next = turns[turn]?.steps[step];
    if (!step) sound("dice");
    const timer = setTimeout(
      () => {
        if (next) sound(stepSound([next]));
        setCursor(next ? { number, turn, step: step + 1 } : { number, turn: turn + 1, step: 0 });
      },
      pause(game, turn, step, human),
    );
    return () => clearTimeout(timer);
  }, [number, turn, step, behind > 0, isHeld]);

  return {
    turn,
    step,
    behind,
    /** A forced turn that waits to be made by hand. */
    forcedTurn: forced.data ?? null,
    passForcedTurn: () => setCursor({ number, turn: turn + 1, step: 0 }),
    skipToEnd: () => setIsSkipping(true),
    expectOwnPlay: () => void (own.current = `${number} ${turns.length}`),
  };
}

/**
 * At any speed, a blocked roll and a play that was made for the person stay long enough to be seen.
 * @param {Game} game @param {number} turn @param {number} step @param {Colour} [human]
 * @returns {number} milliseconds
 */
function pause({ turns, automatic_from }, turn, step, human) {
  if (turn === OPENING) return MS.opening * slowness();
  const { steps, colour } = turns[turn];
  if (!steps.length) return Math.max(MS.blocked * slowness(), MS.shortestNotice);
  const usual = (step ? MS.step : MS.roll) * slowness();
  if (turn >= (automatic_from ?? Infinity)) return usual * RACE_PACE;
  return colour === human && step === steps.length && !usual ? MS.shortestNotice : usual;
}
