// The pages' host where there is no server: the same API, answered by a worker on this device.
// The site's import map puts this module in the place of ../host.js.

import { language } from "../i18n.js";
import { announceChange } from "./changes.js";

export const hasServer = false;

/** These answers never change, so the build has written them, and a page need not wait for Python. */
const PREBUILT = ["GET /options", "GET /words/{language}", "GET /lessons/{name}"];

/** After one of these has succeeded, the event `stored` tells that there is something to lose. */
const STORING = ["POST /invitations/{key}/join", "POST /matches", "POST /restore"];

/** How far the start has come. Each change is announced by the event `device`. */
export let startUp = { loaded: 0, total: 0, isReady: false, hasAnswered: false, failure: "" };

/** @type {Worker | null} */
let worker = null;
let lastId = 0;
/** What awaits the worker, with the message that began it. @type {Map<number, {message: object, hear: (reply: any) => void}>} */
const waiting = new Map();

/** @param {Partial<typeof startUp>} news */
function report(news) {
  startUp = { ...startUp, ...news };
  announceChange();
}

/** Tell whether a request or a table depends on the worker. */
export const isAwaited = () => waiting.size > 0;

/** @param {any} message from the worker */
function receive(message) {
  if (!message.id) return report(message);
  // If the start has failed, whatever was sent waits for the next attempt.
  if (message.isClosed && !startUp.isReady) return;
  // The first answer comes a good while after Python is ready, since it opens the database.
  if (!startUp.hasAnswered && !message.isOpen) report({ hasAnswered: true });
  waiting.get(message.id)?.hear(message);
}

/** Start the worker, or after a failure start it afresh. What was waiting for it is sent again. */
export function start() {
  worker?.terminate();
  report({ loaded: 0, isReady: false, hasAnswered: false, failure: "" });
  worker = new Worker(new URL("app-worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => report({ failure: event.message || "error" });
  worker.onmessage = ({ data }) => receive(data);
  for (const { message } of waiting.values()) worker.postMessage(message);
}

/** @param {object} fields @param {(reply: any) => void} hear */
function send(fields, hear) {
  const message = { id: ++lastId, language, ...fields };
  waiting.set(message.id, { message, hear });
  worker?.postMessage(message);
  announceChange();
  return message.id;
}

/** @type {typeof import("../host.js").fetchRoute} */
export async function fetchRoute(route, { path, all }, body, signal) {
  if (PREBUILT.includes(route)) {
    const response = await fetch(new URL(`../answers${path}.json`, import.meta.url));
    if (response.ok) return response;
    // Python has the words for a lesson that does not exist.
    if (response.status !== 404 || !("name" in all)) throw new Error(`${path} did not arrive`);
  }
  const bytes = new Uint8Array(await new Blob(body ? [body] : []).arrayBuffer());
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const id = send({ route, parameters: JSON.stringify(all), body: bytes }, (reply) => {
      waiting.delete(id);
      if (reply.isClosed) return reject(new Error("the worker could not answer"));
      if (!reply.isError && STORING.includes(route)) dispatchEvent(new Event("stored"));
      const headers = { "Content-Disposition": `attachment; filename="${reply.fileName}"` };
      resolve(new Response(reply.content, { status: reply.isError ? 400 : 200, headers }));
    });
    signal?.addEventListener("abort", () => {
      if (waiting.delete(id)) announceChange();
      reject(signal.reason);
    });
  });
}

/** @type {typeof import("../host.js").openSocket} */
export function openSocket(key, onMessage, onClose) {
  let isOpen = false;
  const id = send({ key }, (reply) => {
    isOpen ||= reply.isOpen;
    if (reply.text) onMessage(reply.text);
    if (reply.isClosed) onClose();
  });
  return {
    isOpen: () => isOpen,
    send: (text) => worker?.postMessage({ id, text }),
    close() {
      waiting.delete(id);
      worker?.postMessage({ id, isClosed: true });
      announceChange();
    },
  };
}
