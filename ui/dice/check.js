// Recomputes every roll, independently of the server, as docs/dice.md describes.
// A library does the hashing, because pages served over plain HTTP have no `crypto.subtle`.

import { sha256 } from "js-sha256";
import { say } from "../i18n.js";

/**
 * @param {SealedDice} dice whose seed has been revealed
 * @param {import("./seals.js").Note} [note]
 * @returns {{rolls: number, faults: string[]}}
 */
export function checkDice({ seal, seed, salts, games }, note) {
  const key = [seed, ...salts].join(":");
  /** @param {(string | number)[]} purpose */
  function thrown(...purpose) {
    const number = Number(BigInt(`0x${sha256.hmac(key, purpose.join(":"))}`) % 36n);
    return [Math.floor(number / 6) + 1, (number % 6) + 1];
  }
  const faults = [];
  if ([seal, note?.seal ?? seal].some((each) => each !== sha256(seed ?? "")))
    faults.push(say("verify.seal"));
  if (note && !salts.includes(note.salt)) faults.push(say("verify.salt"));
  let rolls = 0;
  for (const [index, game] of games.entries()) {
    const number = index + 1;
    let opening = thrown("opening", number, 0);
    for (let tie = 1; opening[0] === opening[1]; tie++) opening = thrown("opening", number, tie);
    const starter = opening[0] > opening[1] ? "white" : "black";
    if (game.opening.length && game.starter !== starter)
      faults.push(say("verify.starter", { game: number }));
    for (const [turn, roll] of game.rolls.entries()) {
      if (game.is_set_up && !turn) continue; // this roll may have been given with the position
      const dice =
        game.plays_the_opening && !turn
          ? opening
          : thrown("turn", number, turn + Number(game.is_set_up));
      const [shown, due] = [roll, dice].map((each) => each.toSorted().reverse().join("-"));
      if (shown !== due)
        faults.push(say("verify.roll", { game: number, turn: turn + 1, shown, due }));
      rolls++;
    }
  }
  return { rolls, faults };
}
