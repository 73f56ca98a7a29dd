import { useEffect, useState } from "preact/hooks";
import { language, say } from "./words.js";

/**
 * @param {string} path under /api
 * @param {object} [body] makes it a POST
 * @param {string} [method]
 * @returns {Promise<any>} rejected with an Error whose message is fit to show
 */
export async function request(path, body, method = body ? "POST" : "GET") {
  const headers = { "Accept-Language": language, "Content-Type": "application/json" };
  let response, answer;
  try {
    response = await fetch(`/api${path}`, { method, headers, body: JSON.stringify(body) });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Error(say("web.no_connection"));
  }
  if (!response.ok) throw new Error(answer.error.message);
  return answer;
}

/**
 * What the server answers to a GET: neither data nor error until it does.
 * @param {string} path
 * @returns {{data?: any, error?: string}}
 */
export function useAnswer(path) {
  const [answer, setAnswer] = useState({ path: "" });
  useEffect(() => {
    let wanted = true;
    request(path)
      .then(
        (data) => ({ data }),
        (error) => ({ error: error.message }),
      )
      .then((outcome) => wanted && setAnswer({ path, ...outcome }));
    return () => void (wanted = false);
  }, [path]);
  return answer.path === path ? /** @type {{}} */ (answer) : {};
}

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
