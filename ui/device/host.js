// The pages' host where there is no server: the same API, answered by a worker on this device.
// The site's import map puts this module in the place of ../host.js.

import { language } from "../i18n.js";

export const hasServer = false;

/** These answers never change, so the build has written them, and a page need not wait for Python. */
const PREBUILT = ["GET /options", "GET /words/{language}", "GET /lessons/{name}"];

/** How far the start has come. Each change is announced by the event `device`. */
export let startUp = { loaded: 0, total: 0, isReady: false, failure: "" };

/** @type {Worker | null} */
let worker = null;
let lastId = 0;
/** What awaits the worker, with the message that began it. @type {Map<number, {message: object, hear: (reply: any) => void}>} */
const waiting = new Map();

/** @param {Partial<typeof startUp>} news */
function report(news) {
  startUp = { ...startUp, ...news };
  dispatchEvent(new Event("device"));
}

/** Start the worker, or after a failure start it afresh. What was waiting for it is sent again. */
export function start() {
  worker?.terminate();
  report({ loaded: 0, isReady: false, failure: "" });
  worker = new Worker(new URL("app-worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => report({ failure: event.message || "error" });
  worker.onmessage = ({ data }) => (data.id ? waiting.get(data.id)?.hear(data) : report(data));
  for (const { message } of waiting.values()) worker.postMessage(message);
}

/** @param {object} fields @param {(reply: any) => void} hear */
function send(fields, hear) {
  const message = { id: ++lastId, language, ...fields };
  waiting.set(message.id, { message, hear });
  worker?.postMessage(message);
  return message.id;
}

/** @type {typeof import("../host.js").fetchRoute} */
export async function fetchRoute(route, { path, all }, body) {
  if (PREBUILT.includes(route)) {
    const response = await fetch(new URL(`../answers${path}.json`, import.meta.url));
    if (response.ok) return response;
  }
  const bytes = new Uint8Array(await new Blob(body ? [body] : []).arrayBuffer());
  return new Promise((resolve, reject) => {
    const id = send({ route, parameters: JSON.stringify(all), body: bytes }, (reply) => {
      waiting.delete(id);
      if (reply.isClosed) return reject(new Error("the worker could not answer"));
      const headers = { "Content-Disposition": `attachment; filename="${reply.fileName}"` };
      resolve(new Response(reply.content, { status: reply.isError ? 400 : 200, headers }));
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
    },
  };
}

start();
