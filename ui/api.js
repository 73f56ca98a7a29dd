import { useEffect, useState } from "preact/hooks";
import { language, say } from "./words.js";

/** The cookie is kept to this path, since a browser would send it to the host's other ports too. */
export const API = `/triktrak-${location.port}/api`;

const FIRST_PAUSE_MS = 150;
const LONGEST_PAUSE_MS = 3000;

/**
 * @param {string} path under /api
 * @param {object | null} [body] makes it a POST; a file is sent as it is
 * @param {string} [method]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>} rejected with an Error whose message is fit to show
 */
export async function request(path, body, method = body ? "POST" : "GET", signal) {
  const isFile = body instanceof Blob;
  const kind = isFile ? "application/octet-stream" : "application/json";
  const headers = { "Accept-Language": language, "Content-Type": kind };
  let response, answer;
  try {
    response = await fetch(`${API}${path}`, {
      method,
      headers,
      signal,
      body: isFile ? body : body && JSON.stringify(body),
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Error(say("web.no_connection"));
  }
  if (!response.ok) throw new Error(answer.error.message);
  return answer;
}

/**
 * What the server answers: neither data nor error until it does.
 * @param {string | null} [path] with none, nothing is asked
 * @param {object | null} [body]
 * @returns {{data?: any, error?: string}}
 */
export function useAnswer(path, body) {
  const key = JSON.stringify([path, body]);
  const [answer, setAnswer] = useState({ key: "" });
  useEffect(() => {
    // A browser has few connections to a server, and slow answers that nobody wants would fill them.
    const stop = new AbortController();
    const asked = path && outcomeOf(request(path, body, undefined, stop.signal));
    if (asked) asked.then((it) => stop.signal.aborted || setAnswer({ key, ...it }));
    return () => stop.abort();
  }, [key, language]);
  return answer.key === key ? /** @type {{}} */ (answer) : {};
}

/**
 * The same, asked again and again until it is final. The last data stay while there is trouble.
 * @param {string} path
 * @param {(data: any) => boolean} isFinal
 * @param {unknown} [occasion] a change in it asks afresh
 * @returns {{data?: any, error?: string}}
 */
export function usePolled(path, isFinal, occasion) {
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    let [wanted, timer, pause] = [true, 0, FIRST_PAUSE_MS];
    async function ask() {
      const outcome = await outcomeOf(request(path));
      if (!wanted) return;
      setAnswer((last) => ({ ...last, error: "", ...outcome }));
      pause = Math.min(1.2 * pause, LONGEST_PAUSE_MS);
      if (!("data" in outcome && isFinal(outcome.data))) timer = setTimeout(ask, pause);
    }
    ask();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, language, occasion]);
  return answer;
}

/** @param {Promise<any>} answer */
const outcomeOf = (answer) =>
  answer.then(
    (data) => ({ data }),
    (error) => ({ error: error.message }),
  );

/** One request at a time, and the message of the last if it failed. */
export function useErrand() {
  const [{ busy, error }, setState] = useState({ busy: "", error: "" });
  return {
    /** The name of the work in hand, if any. */
    busy,
    error,
    /** @param {() => Promise<unknown>} work */
    async run(work, name = "work") {
      if (busy) return;
      setState({ busy: name, error: "" });
      try {
        await work();
        setState({ busy: "", error: "" });
      } catch (failure) {
        setState({ busy: "", error: /** @type {Error} */ (failure).message });
      }
    },
    forgetError: () => setState((state) => (state.error ? { ...state, error: "" } : state)),
  };
}

/** @typedef {ReturnType<typeof useErrand>} Errand */
