// The engine workers, which the application's worker starts as it needs them.

/** One is for the board, and the others for analysis. Each takes a core and about 130 MB. */
export const MOST_ENGINES = 1 + Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 3);
const IDLE_MS = 60_000;

/** @type {({worker: Worker, waiting: ((outcome: Uint8Array | null) => void)[], idle: number} | undefined)[]} */
const engines = [];

/** @param {number} number */
export function startEngine(number) {
  if (engines[number]) return engines[number];
  const worker = new Worker(new URL("engine-worker.js", import.meta.url), { type: "module" });
  /** @type {NonNullable<(typeof engines)[number]>} */
  const engine = { worker, waiting: [], idle: 0 };
  function stop() {
    worker.terminate();
    engines[number] = undefined;
    for (const settle of engine.waiting.splice(0)) settle(null);
  }
  worker.onerror = stop;
  worker.onmessage = ({ data }) => {
    if (!data) return stop();
    engine.waiting.shift()?.(data);
    if (number && !engine.waiting.length) engine.idle = setTimeout(stop, IDLE_MS);
  };
  return (engines[number] = engine);
}

/** @param {number} number @param {Uint8Array} job @returns {Promise<Uint8Array | null>} null if the worker failed */
export function runJob(number, job) {
  const { worker, waiting, idle } = startEngine(number);
  clearTimeout(idle);
  worker.postMessage(job);
  return new Promise((resolve) => waiting.push(resolve));
}
