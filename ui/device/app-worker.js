// The worker that stands in for the server. It runs `triktrak.browser.host` for one page.

import { encodingDetector } from "./encoding.js";
import { MOST_ENGINES, runJob, startEngine } from "./engines.js";
import { download, downloadAll, loadFileList, siteUrl } from "./files.js";
import { decompressed, dropImported, startPython, unpack } from "./python.js";
import { sharedFile } from "./storage.js";

const DATABASE = "/tmp/games.sqlite";

/** @typedef {import("./files.js").FileList} FileList */

async function start() {
  const files = await loadFileList();
  await downloadAll(Object.values(files.start), (loaded, total) => postMessage({ loaded, total }));
  startEngine();
  const python = await startPython(files, ["code", "service"]);
  /** @type {Promise<boolean> | null} */
  let extras = null;
  const runtime = {
    engines: MOST_ENGINES,
    // Sites in different folders of one host keep their games apart.
    ...sharedFile(python.FS, DATABASE, `triktrak ${new URL(siteUrl("")).pathname}`),
    load_extras: () =>
      (extras ??= loadExtras(python, files).then(
        () => true,
        () => Boolean((extras = null)),
      )),
    async run_job(/** @type {any} */ job) {
      const outcome = await runJob(job.toJs());
      return outcome ? python.toPy(outcome) : undefined;
    },
  };
  const host = python.pyimport("triktrak.browser.host").Host(runtime, DATABASE);
  return { python, host };
}

/** @param {any} python @param {FileList} files */
async function loadExtras(python, { extras }) {
  const [tar, code] = await Promise.all([decompressed(extras.extras), download(extras.chardetng)]);
  unpack(python.FS, tar);
  python.runPython("import importlib; importlib.invalidate_caches()");
  python.registerJsModule("chardetng_py", {
    detect: await encodingDetector(await code.arrayBuffer()),
  });
}

const started = start();
started.then(
  () => postMessage({ isReady: true }),
  (error) => postMessage({ failure: String(error) }),
);

/** The messages that Python has not yet taken from each socket. @type {Map<number, WritableStreamDefaultWriter<string>>} */
const sockets = new Map();

/** @param {{id: number, route: string, parameters: string, body: Uint8Array, language: string}} message */
async function request({ id, route, parameters, body, language }) {
  const { python, host } = await started;
  const given = python.toPy(body);
  const reply = await host.request(route, parameters, given, language);
  const [content, isError, fileName] = reply.toJs();
  postMessage({ id, content, isError, fileName });
  for (const each of [given, reply]) each.destroy();
  dropImported(python);
}

/** @param {{id: number, key: string, language: string}} message */
async function follow({ id, key, language }) {
  const { readable, writable } = new TransformStream();
  const reader = readable.getReader();
  sockets.set(id, writable.getWriter());
  const receive = async () => (await reader.read()).value;
  const { host } = await started;
  postMessage({ id, isOpen: true });
  await host.follow(key, language, receive, (/** @type {string} */ text) =>
    postMessage({ id, text }),
  );
  sockets.delete(id);
  postMessage({ id, isClosed: true });
}

onmessage = ({ data }) => {
  if ("text" in data) return void sockets.get(data.id)?.write(data.text);
  if (data.isClosed) return void sockets.get(data.id)?.close();
  (data.route ? request : follow)(data).catch((error) => {
    console.error(error);
    postMessage({ id: data.id, isClosed: true });
  });
};
