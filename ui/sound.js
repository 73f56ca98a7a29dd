// Sound effects, synthesised from short, fading tones.

import { settings } from "./settings.js";

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a gesture.
for (const gesture of ["click", "keyup"]) {
  addEventListener(
    gesture,
    () => {
      if (settings.sound && navigator.userActivation?.isActive !== false) {
        (audio ??= new AudioContext()).resume();
      }
    },
    { passive: true },
  );
}

/** Each note's delay and length in seconds, its pitch in hertz, and its loudness. */
const SOUNDS = {
  move: [[0, 0.06, 520, 0.1]],
  hit: [
    [0, 0.05, 760, 0.12],
    [0.07, 0.09, 330, 0.12],
  ],
  dice: [
    [0, 0.03, 1250, 0.04],
    [0.06, 0.03, 980, 0.05],
    [0.13, 0.04, 1120, 0.03],
  ],
  refusal: [[0, 0.14, 170, 0.08]],
  end: [
    [0, 0.4, 523, 0.05],
    [0.16, 0.6, 784, 0.05],
  ],
};

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!audio || !settings.sound || document.hidden) return;
  for (const [delay, length, frequency, loudness] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fading = new GainNode(audio, { gain: loudness });
    fading.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(1e-4, start + length);
    tone.connect(fading).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
