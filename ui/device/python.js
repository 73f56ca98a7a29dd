// Starting Python in a worker, with our packages in its file system.

import { cached, download, keep, siteUrl } from "./files.js";

/** @typedef {import("./files.js").FileList} FileList */
/** @typedef {import("./files.js").SiteFile} SiteFile */
/** @typedef {any} Pyodide */

const PACKAGES = "/packages";
const TAR_BLOCK = 512;
const EMPTY_ZIP = "PK\x05\x06".padEnd(22, "\0");

/** @param {FileList} files @param {string[]} packs the names of those to unpack @returns {Promise<Pyodide>} */
export async function startPython(files, packs) {
  const folder = siteUrl(files.pyodide);
  const contents = Promise.all(
    ["library", ...packs].map((name) => decompressed(files.start[name])),
  );
  contents.catch(() => {}); // it is awaited below
  // Pyodide fetches these two by their names. The library is unpacked like any other package.
  const usualFetch = fetch;
  globalThis.fetch = async (url, options) => {
    if (String(url).endsWith("/python_stdlib.zip")) return new Response(EMPTY_ZIP);
    if (!String(url).endsWith("/pyodide.asm.wasm")) return usualFetch(url, options);
    return new Response(await download(files.start.python), {
      headers: { "Content-Type": "application/wasm" },
    });
  };
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  const tars = await contents;
  const python = await loadPyodide({
    indexURL: folder,
    lockFileContents: files.lockFile,
    env: { PYTHONPATH: PACKAGES },
    async fsInit(/** @type {any} */ FS) {
      for (const tar of tars.splice(0)) unpack(FS, tar);
    },
  });
  for (const [path, file] of Object.entries(files.lazy)) addLazyFile(python, path, file);
  return python;
}

/** @param {SiteFile} pack a tar archive, compressed by gzip */
export async function decompressed(pack) {
  const stream = (await download(pack)).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Make files of an archive, which Python's tarfile would take a second to do. @param {any} FS Emscripten's @param {Uint8Array} tar */
export function unpack(FS, tar) {
  const decoder = new TextDecoder();
  for (let at = 0; tar[at];) {
    const field = (/** @type {number} */ start, /** @type {number} */ length) =>
      decoder.decode(tar.subarray(at + start, at + start + length)).split("\0")[0];
    const path = [PACKAGES, field(345, 155), field(0, 100)].filter(Boolean).join("/");
    const size = parseInt(field(124, 12), 8);
    at += TAR_BLOCK;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, tar.slice(at, at + size), { canOwn: true });
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
  free(tar);
}

/** Give memory back now. An idle worker may not collect its garbage for a long while. @param {Uint8Array} bytes */
const free = (bytes) => void (/** @type {any} */ (bytes.buffer).transfer?.(0));

/** Delete the files of the modules that have been imported. None is read a second time. @param {Pyodide} python */
export function dropImported(python) {
  const imports = python.pyimport("triktrak.browser.imports");
  const paths = imports.newly_imported();
  for (const path of paths) {
    const { object: file } = python.FS.analyzePath(path);
    if (!file) continue;
    python.FS.unlink(path);
    free(file.contents);
  }
  for (const each of [imports, paths]) each.destroy();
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
    close() {
      free(node.contents);
      node.contents = new Uint8Array();
    },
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
