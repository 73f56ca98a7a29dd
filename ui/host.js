// The pages' host when a server has sent them. Where there is none, device/host.js takes its place.

import { language } from "./i18n.js";

export const hasServer = true;

/** The cookie is limited to this path, or a browser would send it to the host's other ports too. */
const API = `/triktrak-${location.port}/api`;
const CONNECT_WITHIN_MS = 8000;

/**
 * @param {Route} route
 * @param {{path: string, query: string, all: Record<string, string[]>}} parameters
 * @param {Blob | string} [body] a file, or JSON
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export function fetchRoute(route, { path, query }, body, signal) {
  const type = body instanceof Blob ? "application/octet-stream" : "application/json";
  const headers = { "Accept-Language": language, "Content-Type": type };
  return fetch(`${API}${path}${query && `?${query}`}`, {
    method: route.split(" ")[0],
    headers,
    body,
    signal,
  });
}

/**
 * Open the socket of a table.
 * @param {string} key
 * @param {(text: string) => void} onMessage
 * @param {() => void} onClose not called after `close`
 * @returns {{isOpen: () => boolean, send: (text: string) => void, close: () => void}}
 */
export function openSocket(key, onMessage, onClose) {
  const origin = location.origin.replace(/^http/, "ws");
  const socket = new WebSocket(`${origin}${API}/tables/${key}/changes?language=${language}`);
  socket.onmessage = ({ data }) => onMessage(data);
  socket.onclose = onClose;
  // A browser connects one socket to a host at a time, so one that is stuck would block the next.
  const giveUp = () => socket.readyState === WebSocket.CONNECTING && socket.close();
  setTimeout(giveUp, CONNECT_WITHIN_MS);
  return {
    isOpen: () => socket.readyState === WebSocket.OPEN,
    send: (text) => socket.send(text),
    close() {
      socket.onclose = socket.onmessage = null;
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
      else socket.close();
    },
  };
}
