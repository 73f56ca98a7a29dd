// The server plays at once. This shows its turns one step at a time, slowly enough to follow.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { slowness } from "../settings.js";
import { sound } from "../sound.js";
import { OPENING } from "./snapshot.js";

const MS = { opening: 1600, roll: 750, step: 420, blocked: 1700, shortestNotice: 1000 };
const RACE_PACE = 0.3;

/**
 * @param {Game} game
 * @param {boolean} isFresh whether to show it from its opening throw
 * @param {boolean} isServerIdle whether the server has no more turns to play by itself
 * @param {Colour} [human] the only person at this screen
 */
export function usePlayback(game, isFresh, isServerIdle, human) {
  const { number, turns } = game;
  const end = { number, turn: turns.length, step: 0 };
  const start = { number, turn: OPENING, step: 0 };
  const [saved, setCursor] = useState(isFresh ? start : end);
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
  useEffect(() => {
    if (!behind) return;
    const next = turns[turn]?.steps[step];
    if (!step) sound("dice");
    const timer = setTimeout(
      () => {
        if (next) sound(next.hit ? "hit" : "move");
        setCursor(next ? { number, turn, step: step + 1 } : { number, turn: turn + 1, step: 0 });
      },
      pause(game, turn, step, human),
    );
    return () => clearTimeout(timer);
  }, [number, turn, step, behind > 0]);

  return {
    turn,
    step,
    behind,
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
