// Starting Python in a worker, with our packages in its file system.

import { cached, download, keep, siteUrl } from "./files.js";

/** @typedef {import("./files.js").FileList} FileList */
/** @typedef {import("./files.js").SiteFile} SiteFile */
/** @typedef {any} Pyodide */

const PACKAGES = "/packages";
const TAR_BLOCK = 512;

/** @param {FileList} files @param {string[]} packs the names of those to unpack @returns {Promise<Pyodide>} */
export async function startPython(files, packs) {
  const folder = siteUrl(files.pyodide);
  const contents = Promise.all(packs.map((name) => decompressed(files.start[name])));
  contents.catch(() => {}); // it is awaited below
  // Pyodide fetches these two by their names.
  const usualFetch = fetch;
  globalThis.fetch = async (url, options) => {
    if (String(url).endsWith("/python_stdlib.zip"))
      return new Response(await decompressed(files.start.library));
    if (!String(url).endsWith("/pyodide.asm.wasm")) return usualFetch(url, options);
    return new Response(await download(files.start.python), {
      headers: { "Content-Type": "application/wasm" },
    });
  };
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  const python = await loadPyodide({
    indexURL: folder,
    lockFileContents: files.lockFile,
    env: { PYTHONPATH: PACKAGES },
  });
  for (const tar of await contents) unpack(python, tar);
  for (const [path, file] of Object.entries(files.lazy)) addLazyFile(python, path, file);
  return python;
}

/** @param {SiteFile} pack a tar archive, compressed by gzip */
export async function decompressed(pack) {
  const stream = (await download(pack)).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Make files of an archive without copying them, which Python's tarfile would take a second to do. @param {Pyodide} python @param {Uint8Array} tar */
export function unpack(python, tar) {
  const { FS } = python;
  const decoder = new TextDecoder();
  for (let at = 0; tar[at];) {
    const field = (/** @type {number} */ start, /** @type {number} */ length) =>
      decoder.decode(tar.subarray(at + start, at + start + length)).split("\0")[0];
    const path = [PACKAGES, field(345, 155), field(0, 100)].filter(Boolean).join("/");
    const size = parseInt(field(124, 12), 8);
    at += TAR_BLOCK;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, tar.subarray(at, at + size), { canOwn: true });
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
  python.runPython("import importlib; importlib.invalidate_caches()");
}

/** The lazy files that are known to be in the cache. Python cannot wait for it. @type {Map<SiteFile, Blob>} */
const atHand = new Map();

/** Look up which lazy files have been downloaded, so that opening them needs no network. @param {FileList} files */
export async function findLazyFiles(files) {
  const unknown = Object.values(files.lazy).filter((file) => !atHand.has(file));
  for (const [at, blob] of (await Promise.all(unknown.map(cached))).entries()) {
    if (blob) atHand.set(unknown[at], blob);
  }
}

/** Add a file whose content is fetched when it is opened, and dropped when it is closed. @param {Pyodide} python @param {string} path @param {SiteFile} file */
function addLazyFile({ FS, ERRNO_CODES }, path, file) {
  const whole = `${PACKAGES}/${path}`;
  FS.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
  const node = Object.assign(FS.create(whole), { usedBytes: file.size });
  node.stream_ops = {
    ...node.stream_ops,
    open(/** @type {{fd: number}} */ stream) {
      try {
        node.contents = readNow(file);
      } catch {
        FS.closeStream(stream.fd);
        throw new FS.ErrnoError(ERRNO_CODES.EIO);
      }
    },
    close: () => (node.contents = new Uint8Array()),
  };
}

/** @param {SiteFile} file */
function readNow(file) {
  const blob = atHand.get(file);
  if (blob)
    return new Uint8Array(
      new /** @type {any} */ (globalThis).FileReaderSync().readAsArrayBuffer(blob),
    );
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", siteUrl(file.url), false);
  request.send();
  if (request.response.byteLength !== file.size) throw new Error("it did not arrive whole");
  keep(file, new Blob([request.response]));
  return new Uint8Array(request.response);
}
