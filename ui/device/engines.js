// The engine workers, which the application's worker starts as it needs them.

/** One is for the board, and the others for analysis. Each takes a core and about 100 MB. */
export const MOST_ENGINES = 1 + Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 3);
const IDLE_MS = 60_000;

/**
 * @typedef {object} Engine
 * @property {Worker} worker
 * @property {boolean} isReady
 * @property {((outcome: Uint8Array | null) => void)[]} waiting for the jobs that it has been sent
 * @property {number} idleTimer which stops any but the first
 */

/** @type {Map<number, Engine>} */
const engines = new Map();

/** @param {number} number */
export function startEngine(number) {
  const worker = new Worker(new URL("engine-worker.js", import.meta.url), { type: "module" });
  /** @type {Engine} */
  const engine = { worker, isReady: false, waiting: [], idleTimer: 0 };
  function stop() {
    worker.terminate();
    engines.delete(number);
    for (const settle of engine.waiting.splice(0)) settle(null);
  }
  worker.onerror = stop;
  worker.onmessage = ({ data }) => {
    if (!data) return stop();
    if (data === "ready") engine.isReady = true;
    else engine.waiting.shift()?.(data);
    if (number && !engine.waiting.length) engine.idleTimer = setTimeout(stop, IDLE_MS);
  };
  engines.set(number, engine);
  return engine;
}

/**
 * A worker takes seconds to start, so until it is ready its jobs wait for one that is.
 * @param {number} number
 * @param {Uint8Array} job
 * @returns {Promise<Uint8Array | null>} null if the worker has failed
 */
export function runJob(number, job) {
  const own = engines.get(number) ?? startEngine(number);
  const ready = [...engines.values()].filter(({ isReady }) => isReady);
  const [leastBusy] = ready.toSorted((a, b) => a.waiting.length - b.waiting.length);
  const { worker, waiting, idleTimer } = own.isReady ? own : (leastBusy ?? own);
  clearTimeout(idleTimer);
  worker.postMessage(job);
  return new Promise((resolve) => waiting.push(resolve));
}
