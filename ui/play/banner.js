// A few words over the board at the opening throw and at each cube action.

import { useEffect } from "preact/hooks";
import { lasting } from "../board/motion.js";
import { html } from "../html.js";
import { sound } from "../sound.js";
import { called, sayAbout } from "./phrases.js";
import { OPENING } from "./snapshot.js";

const SHOWN_MS = 1900;

/** Screen readers hear the same from the commentary. @param {import("./use-game.js").GameState} state */
export function Banner({ table: { setup, game }, playback, snapshot, result }) {
  const call = result ? undefined : snapshot.calls.at(-1);
  const isOpening = playback.turn === OPENING && !game.is_set_up;
  const words = call
    ? called(setup, call)
    : isOpening && sayAbout("web.starts", setup, game.starter);
  useEffect(() => void (call && sound(call.stakes.cube?.offered_to ? "double" : "move")), [words]);
  const duration = lasting(SHOWN_MS);
  if (!words || !duration) return null;
  return html`<p
    key=${words}
    class="banner"
    style=${{ animationDuration: `${duration}ms` }}
    aria-hidden="true"
  >
    ${words}
  </p>`;
}
