// A worker with the engine in it. It is sent pickled jobs, and answers each in turn.

import { loadFileList } from "./files.js";
import { findLazyFiles, startPython } from "./python.js";

const LOOK_AGAIN_MS = 5000;
let lookedAt = -Infinity;

async function start() {
  const files = await loadFileList();
  const python = await startPython(files, ["code", "engine"]);
  return { files, python, worker: python.pyimport("triktrak.browser.engine_worker") };
}
const started = start();
started.then(
  () => postMessage("ready"),
  () => postMessage(null),
);
let queue = Promise.resolve();

/** @param {Uint8Array} job */
async function answer(job) {
  const { files, python, worker } = await started;
  if (performance.now() - lookedAt > LOOK_AGAIN_MS) {
    await findLazyFiles(files);
    lookedAt = performance.now();
  }
  const given = python.toPy(job);
  const outcome = worker.run(given);
  postMessage(outcome.toJs());
  for (const each of [given, outcome]) each.destroy();
}

onmessage = ({ data }) => {
  queue = queue
    .then(() => answer(data))
    .catch((error) => {
      console.error(error);
      postMessage(null);
    });
};
