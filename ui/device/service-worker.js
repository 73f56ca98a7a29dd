// The service worker, which lets the site work with no network. The build puts it beside index.html.
//
// A version is installed only when all its files are in the cache. It then waits until no page of
// the old version is open, or until the only open page asks for it. Only then are old files dropped.

/**
 * @typedef {object} Version
 * @property {string} page index.html, which is held here because the host's may be of another version
 * @property {string} manifest
 * @property {Record<string, string>} hashes of all other files, by their URLs
 * @property {string[]} onDemand the nets that are fetched only for those who have chosen them
 */
/** @type {Version} */
const VERSION = JSON.parse("the build fills this in");

/** @type {any} TypeScript cannot have a page's globals and a service worker's in one project. */
const worker = self;
const SITE = new URL("./", location.href);
const CACHE = `triktrak ${SITE.pathname}`; // as in files.js
const DOWNLOADS_AT_ONCE = 3;

/** Return a URL's path within the site's folder, or null if it is elsewhere. @param {string} url */
const pathOf = (url) =>
  url.startsWith(SITE.href) ? new URL(url).pathname.slice(SITE.pathname.length) : null;

/** @param {string} url */
const isPage = (url) => pathOf(url) === "" || pathOf(url) === "index.html";

/** @param {Cache} cache */
const pathsIn = async (cache) => (await cache.keys()).map(({ url }) => pathOf(url) ?? "");

/** @param {string} path */
const withoutHash = (path) => path.replace(/^files\/\w+-/, "");

/** Fetch what the cache lacks. What has arrived is kept after a failure, for the next attempt. */
async function install() {
  const cache = await caches.open(CACHE);
  const kept = await pathsIn(cache);
  const isWanted = (/** @type {string} */ path) =>
    !VERSION.onDemand.includes(path) || kept.map(withoutHash).includes(withoutHash(path));
  const missing = Object.keys(VERSION.hashes).filter((it) => isWanted(it) && !kept.includes(it));
  async function downloadInTurn() {
    for (let path; (path = missing.pop());) {
      const options = { integrity: VERSION.hashes[path], priority: /** @type {const} */ ("low") };
      const url = new URL(path, SITE);
      // The browser's own cache may hold a wrong answer, such as a hotel's login page.
      const response = await fetch(url, options).catch(() =>
        fetch(url, { ...options, cache: "reload" }),
      );
      await cache.put(url, response);
    }
  }
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, downloadInTurn));
}

async function activate() {
  await worker.clients.claim();
  const cache = await caches.open(CACHE);
  const others = (await pathsIn(cache)).filter((path) => !(path in VERSION.hashes));
  // The first version to be installed does not wait, so an older page may still be open.
  const replacesAnother = others.some((path) => path.startsWith("ui-"));
  const { installing, waiting } = worker.registration; // the others may be a still newer version's
  if (replacesAnother && !installing && !waiting)
    await Promise.all(others.map((path) => cache.delete(new URL(path, SITE))));
}

/** Take over unless a second page is open, which might hold a game. @param {MessagePort} asker */
async function takeOver(asker) {
  /** @type {{url: string}[]} */
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const isAlone = windows.filter(({ url }) => isPage(url)).length <= 1;
  asker.postMessage(isAlone);
  if (isAlone) await worker.skipWaiting();
}

/** @param {Request} request @returns {Response | Promise<Response> | undefined} nothing if it is not ours */
function answer(request) {
  const path = pathOf(request.url) ?? "";
  /** @param {string} text @param {string} type */
  const held = (text, type) =>
    new Response(text, { headers: { "Content-Type": `${type}; charset=utf-8` } });
  if (isPage(request.url)) return held(VERSION.page, "text/html");
  if (path === "manifest.json") return held(VERSION.manifest, "application/manifest+json");
  if (!(path in VERSION.hashes)) return;
  return caches
    .match(request.url, { cacheName: CACHE, ignoreVary: true })
    .catch(() => {})
    .then((response) => response ?? fetch(request));
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(takeOver(event.ports[0]));
worker.onfetch = (/** @type {any} */ event) => {
  const response = event.request.method === "GET" && answer(event.request);
  if (response) event.respondWith(response);
};
