// The site's large files. Each is downloaded once, and is then read from the browser's cache.
// A file's name holds the hash of its content, so no two versions can be mixed up.

/** @typedef {{url: string, size: number}} SiteFile its URL is relative to the site's folder */
/**
 * @typedef {object} FileList the build writes it as files.json
 * @property {string} pyodide the folder of Pyodide's scripts
 * @property {object} lockFile Pyodide's, with no packages in it
 * @property {Record<string, SiteFile>} start what the first game needs, by name
 * @property {Record<string, SiteFile>} extras what studying needs besides
 * @property {Record<string, SiteFile>} lazy nets and tables, by their paths in Python's file system
 * @property {Record<string, string[]>} nets the paths of each game's; also of `game+word`, where a house rule changes them
 */

/** @param {string} url relative to the site's folder */
export const siteUrl = (url) => new URL(`../../${url}`, import.meta.url).href;

/** Sites in different folders of one host have different caches. The service worker shares this one. */
export const CACHE = `triktrak ${new URL(siteUrl("")).pathname}`;

/** @returns {Promise<FileList>} */
export const loadFileList = async () =>
  (await fetch(new URL("../files.json", import.meta.url))).json();

/** @param {SiteFile} file @returns {Promise<Blob | undefined>} */
export async function cached(file) {
  const response = await caches.match(siteUrl(file.url), { cacheName: CACHE }).catch(() => {});
  return response ? response.blob() : undefined;
}

/** Keep a file for later. Where there is no room, it is downloaded again. @param {SiteFile} file @param {Blob} blob */
export const keep = (file, blob) =>
  caches
    .open(CACHE)
    .then((cache) => cache.put(siteUrl(file.url), new Response(blob)))
    .catch(() => {});

/**
 * @param {SiteFile} file
 * @param {(bytes: number) => void} [onProgress] is told of each piece that arrives
 */
export async function download(file, onProgress = () => {}) {
  const known = await cached(file);
  if (known) {
    onProgress(known.size);
    return known;
  }
  const response = await fetch(siteUrl(file.url));
  const reader = /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (response.body).getReader();
  const pieces = [];
  for (let piece; response.ok && !(piece = await reader.read()).done;) {
    pieces.push(piece.value);
    onProgress(piece.value.length);
  }
  const blob = new Blob(pieces);
  // A hotel's login page, for one, comes with the status 200.
  if (blob.size !== file.size) throw new Error(`${file.url} did not arrive whole`);
  await keep(file, blob);
  return blob;
}

/**
 * Download some files, and report the bytes so far and in all.
 * @param {SiteFile[]} files
 * @param {(loaded: number, total: number) => void} onProgress
 */
export function downloadAll(files, onProgress) {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let loaded = 0;
  return Promise.all(
    files.map((file) => download(file, (bytes) => onProgress((loaded += bytes), total))),
  );
}
