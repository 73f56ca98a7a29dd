// The engine workers, which the application's worker starts as it needs them.

/** One is for the board, and the others for analysis. Each takes a core and about 80 MB. */
export const MOST_ENGINES = 1 + Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 3);
/** Another worker is started only if jobs are waiting after so long. In a game they seldom are. */
const PATIENCE_MS = 700;
const IDLE_MS = 30_000;
/** WebAssembly's memory never shrinks, so a worker that a long bear-off has swollen is replaced. */
const MOST_IDLE_BYTES = 120e6;

/** @typedef {{content: Uint8Array, settle: (outcome: Uint8Array | null) => void}} Job */
/**
 * @typedef {object} Engine
 * @property {Worker} worker
 * @property {boolean} isReady
 * @property {Job | undefined} job the one that it is working on
 * @property {number} idleTimer which stops it, unless it is the first and is small
 */

/** @type {Engine[]} */
let engines = [];
/** @type {Job[]} */
const waiting = [];
let patienceTimer = 0;

export function startEngine() {
  const worker = new Worker(new URL("engine-worker.js", import.meta.url), { type: "module" });
  /** @type {Engine} */
  const engine = { worker, isReady: false, job: undefined, idleTimer: 0 };
  function stop() {
    worker.terminate();
    clearTimeout(engine.idleTimer);
    engines = engines.filter((each) => each !== engine);
    engine.job?.settle(null);
    if (!engines.length) for (const { settle } of waiting.splice(0)) settle(null);
  }
  worker.onerror = stop;
  worker.onmessage = ({ data }) => {
    if (!data) return stop();
    engine.job?.settle(data.outcome);
    Object.assign(engine, { isReady: true, job: undefined });
    engine.idleTimer = setTimeout(() => {
      if (engine !== engines[0] || data.bytes > MOST_IDLE_BYTES) stop();
      if (!engines.length) startEngine();
    }, IDLE_MS);
    handOut();
  };
  engines.push(engine);
}

function handOut() {
  for (const engine of engines.filter(({ isReady, job }) => isReady && !job)) {
    if (!(engine.job = waiting.shift())) break;
    clearTimeout(engine.idleTimer);
    engine.worker.postMessage(engine.job.content);
  }
  if (waiting.length && engines.some(({ isReady }) => isReady))
    patienceTimer ||= setTimeout(addEngines, PATIENCE_MS);
}

function addEngines() {
  patienceTimer = 0;
  const wanted = engines.filter(({ job }) => job).length + waiting.length;
  while (engines.length < Math.min(wanted, MOST_ENGINES)) startEngine();
}

/**
 * Have the first free worker do a job.
 * @param {Uint8Array} content
 * @returns {Promise<Uint8Array | null>} null if the worker has failed
 */
export function runJob(content) {
  if (!engines.length) startEngine();
  return new Promise((settle) => {
    waiting.push({ content, settle });
    handOut();
  });
}
