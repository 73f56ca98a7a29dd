// After the server has failed to answer: finding out when it is back, and telling the page.

import { useLayoutEffect } from "preact/hooks";
import { fetchRoute, hasServer } from "host";
import { say } from "./i18n.js";

const FIRST_PAUSE_MS = 1500;
const LONGEST_PAUSE_MS = 5000;
const TIMEOUT_MS = 8000;

/** What has been said of a silent server, in each language that was used. @type {Set<unknown>} */
const complaints = new Set();
let isAsking = false;

/** Return what to say when the host does not answer. */
export const noAnswer = () => say(hasServer ? "web.no_connection" : "web.device.failed");

/** Return the same, and keep asking the server until it is back. */
export function lostConnection() {
  complaints.add(noAnswer());
  if (hasServer && !isAsking) askUntilAnswered();
  return noAnswer();
}

async function askUntilAnswered() {
  isAsking = true;
  let pause = FIRST_PAUSE_MS;
  do {
    await new Promise((done) => setTimeout(done, pause * (0.75 + Math.random() / 2)));
    pause = Math.min(1.3 * pause, LONGEST_PAUSE_MS);
  } while (!(await answers()));
  isAsking = false;
  dispatchEvent(new Event("recovered"));
}

function answers() {
  const place = { path: "/options", query: "", all: {} };
  return fetchRoute("GET /options", place, undefined, AbortSignal.timeout(TIMEOUT_MS)).then(
    (response) => response.ok,
    () => false,
  );
}

/**
 * While an error says that the server is not responding, wait to call `recover` when it is back.
 * @param {string | undefined} error
 * @param {() => void} recover clears the error, or tries again
 */
export function useRecovery(error, recover) {
  useLayoutEffect(() => {
    if (!complaints.has(error)) return;
    addEventListener("recovered", recover);
    return () => removeEventListener("recovered", recover);
  });
}
