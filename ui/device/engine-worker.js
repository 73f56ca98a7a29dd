// A worker with the engine in it. It is sent pickled jobs, one at a time.

import { loadFileList } from "./files.js";
import { dropImported, findLazyFiles, startPython } from "./python.js";

const LOOK_AGAIN_MS = 5000;
let lookedAt = -Infinity;

async function start() {
  const files = await loadFileList();
  const python = await startPython(files, ["code", "engine"]);
  return { files, python, worker: python.pyimport("triktrak.browser.engine_worker") };
}
const started = start();
started.then(
  () => postMessage({}),
  () => postMessage(null),
);

/** @param {Uint8Array} job */
async function answer(job) {
  const { files, python, worker } = await started;
  if (performance.now() - lookedAt > LOOK_AGAIN_MS) {
    await findLazyFiles(files);
    lookedAt = performance.now();
  }
  const given = python.toPy(job);
  const outcome = worker.run(given);
  postMessage({ outcome: outcome.toJs(), bytes: python._module.HEAPU8.length });
  for (const each of [given, outcome]) each.destroy();
  dropImported(python);
}

onmessage = ({ data }) =>
  answer(data).catch((error) => {
    console.error(error);
    postMessage(null);
  });
