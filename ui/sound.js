// The sounds of wood. A knock is a burst of noise and a few resonances that die away quickly.

import { glideTime } from "./board/motion.js";
import { OFF } from "./board/stacks.js";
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

/** The resonances of each thing that is struck: a multiple of its pitch, a strength, and a life in seconds. */
// prettier-ignore
const BODIES = {
  board: [[1, 1, 0.03], [2.3, 0.7, 0.016], [4.7, 0.6, 0.009], [8.9, 0.4, 0.005]],
  piece: [[1, 1, 0.009], [1.7, 0.6, 0.006], [2.9, 0.3, 0.003]],
  bar: [[1, 1, 0.16], [3.93, 0.3, 0.04], [9.5, 0.08, 0.012]], // as of a marimba
};

/**
 * Each knock's delay in seconds, what is struck, its pitch in hertz, and its loudness.
 * @satisfies {Record<string, [number, keyof typeof BODIES, number, number][]>}
 */
// prettier-ignore
const SOUNDS = {
  move: [[0, "board", 240, 0.16], [0.012, "piece", 1500, 0.06]],
  off: [[0, "board", 330, 0.1], [0.03, "piece", 1900, 0.1], [0.075, "piece", 2050, 0.04]],
  hit: [[0, "piece", 1750, 0.26], [0, "board", 190, 0.24], [0.3, "board", 280, 0.09]],
  dice: [
    [0.16, "board", 420, 0.08], [0.17, "piece", 2600, 0.07], [0.21, "piece", 2950, 0.07],
    [0.3, "piece", 2400, 0.05], [0.39, "board", 470, 0.05], [0.45, "piece", 2800, 0.04],
    [0.51, "piece", 2500, 0.025], [0.55, "piece", 2700, 0.015],
  ],
  double: [[0, "board", 150, 0.28], [0.14, "board", 150, 0.22]],
  refusal: [[0, "board", 110, 0.14]],
  win: [[0, "bar", 392, 0.1], [0.13, "bar", 494, 0.1], [0.26, "bar", 587, 0.1], [0.42, "bar", 784, 0.12]],
  end: [[0, "bar", 392, 0.09], [0.2, "bar", 294, 0.09]],
};
const LIVES_HEARD = 6;
const NOISE_SECONDS = 0.002;

/** @type {Map<string, AudioBuffer>} */
const rendered = new Map();

/** @param {keyof typeof SOUNDS} name @param {number} sampleRate */
function render(name, sampleRate) {
  const ends = SOUNDS[name].map(([delay, body]) => delay + LIVES_HEARD * BODIES[body][0][2]);
  const buffer = new AudioBuffer({
    length: Math.ceil(Math.max(...ends) * sampleRate) + 1,
    sampleRate,
  });
  const samples = buffer.getChannelData(0);
  for (const [delay, body, pitch, loudness] of SOUNDS[name]) {
    /** @param {number} life @param {(time: number) => number} wave */
    const add = (life, wave) => {
      for (let at = 0; at < LIVES_HEARD * life * sampleRate; at++) {
        const time = at / sampleRate;
        samples[Math.floor(delay * sampleRate) + at] +=
          loudness * wave(time) * Math.exp(-time / life);
      }
    };
    add(NOISE_SECONDS, () => Math.random() - 0.5);
    for (const [multiple, strength, life] of BODIES[body])
      add(life, (time) => strength * Math.sin(2 * Math.PI * multiple * pitch * time));
  }
  rendered.set(name, buffer);
  return buffer;
}

/** Return the sound that a checker makes as it lands. @param {Step[]} steps */
export function stepSound(steps) {
  if (steps.some(({ hit }) => hit)) return "hit";
  return steps.at(-1)?.target === OFF ? "off" : "move";
}

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!audio || !settings.sound || document.hidden) return;
  const wait = ["move", "off", "hit"].includes(name) ? 0.7 * glideTime() : 0;
  const buffer = rendered.get(name) ?? render(name, audio.sampleRate);
  // No two knocks are quite alike.
  const detune = name === "win" || name === "end" ? 0 : 160 * (Math.random() - 0.5);
  const source = new AudioBufferSourceNode(audio, { buffer, detune });
  source.connect(audio.destination);
  source.start(audio.currentTime + wait / 1000);
  if (name === "hit") navigator.vibrate?.([0, wait, 25]);
}
