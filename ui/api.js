import { useEffect, useState } from "preact/hooks";
import { fetchRoute } from "host";
import { language } from "./i18n.js";
import { lostConnection, noAnswer, useRecovery } from "./recovery.js";

const FIRST_POLL_MS = 150;
const LONGEST_POLL_MS = 3000;
/** The codes of refusals that asking again cannot change. */
const LASTING = /^(no_such_|malformed$|damaged_game$)/;

/** Sort a route's parameters: those that its path does not name go into the query. @param {Route} route @param {object} parameters */
function placed(route, parameters) {
  let path = route.split(" ")[1];
  const query = new URLSearchParams();
  /** @type {Record<string, string[]>} */
  const all = {};
  for (const [name, value] of Object.entries(parameters)) {
    const texts = [value ?? []].flat().map(String);
    if (texts.length) all[name] = texts;
    if (path.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(texts[0]));
    else for (const text of texts) query.append(name, text);
  }
  return { path, query: String(query), all };
}

/**
 * @param {Route} route
 * @param {any} inputs
 * @param {(response: Response) => Promise<any>} read
 * @param {AbortSignal} [signal]
 */
async function call(route, { body, ...parameters }, read, signal) {
  const content = body instanceof Blob ? body : body && JSON.stringify(body);
  let response, answer;
  try {
    response = await fetchRoute(route, placed(route, parameters), content, signal);
    answer = await (response.ok ? read(response) : response.json());
  } catch {
    // A server that has failed at this one request is still there, and would fail at it again.
    throw new Error(signal?.aborted || response?.status === 500 ? noAnswer() : lostConnection());
  }
  if (response.status === 401) dispatchEvent(new Event("unrecognised"));
  if (!response.ok) throw new Error(answer.error.message, { cause: answer.error.code });
  return answer;
}

/**
 * Call the API and return its answer. A body that is a file is sent as it is, and any other as JSON.
 * @template {Route} R
 * @param {R} route
 * @param {Inputs<R>} inputs
 * @param {AbortSignal} [signal]
 * @returns {Promise<Output<R>>} rejected with an Error whose message can be shown to the user.
 * If the request was refused, the `cause` is the refusal's code.
 */
export const request = (route, inputs, signal) =>
  call(
    route,
    inputs,
    async (response) => (response.status === 204 ? null : response.json()),
    signal,
  );

/**
 * Call a route whose answer is a file, and return that.
 * @template {Route} R
 * @param {R} route
 * @param {Inputs<R>} inputs
 * @returns {Promise<File>}
 */
export const requestFile = (route, inputs) =>
  call(route, inputs, async (response) => {
    const name = response.headers.get("Content-Disposition")?.match(/"(.*)"/)?.[1] ?? "";
    return new File([await response.blob()], name);
  });

/** Return a number that changes whenever a backup has been restored, which makes any data stale. */
export function useRestores() {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const note = () => setCount((before) => before + 1);
    addEventListener("restored", note);
    return () => removeEventListener("restored", note);
  }, []);
  return count;
}

/**
 * Fetch data for a component. Until the server answers there is neither data nor an error.
 * If it does not respond, the data are fetched when it is back.
 * @template {Route} R
 * @param {R} route
 * @param {Inputs<R> | null | undefined | false} inputs without them, nothing is fetched
 * @param {unknown} [reloadKey] the data are fetched again whenever it changes
 * @returns {{data?: Output<R>, error?: string}}
 */
export function useQuery(route, inputs, reloadKey) {
  const key = JSON.stringify([route, inputs, reloadKey]);
  const [answer, setAnswer] = useState(/** @type {{key: string, error?: string}} */ ({ key: "" }));
  const [retries, setRetries] = useState(0);
  useRecovery(answer.error, () => setRetries(retries + 1));
  useEffect(() => {
    // A browser opens few connections to a server, and unwanted slow requests would use them up.
    const stop = new AbortController();
    const asked = inputs && dataOrError(request(route, inputs, stop.signal));
    if (asked) asked.then((it) => stop.signal.aborted || setAnswer({ key, ...it }));
    return () => stop.abort();
  }, [key, language, retries, useRestores()]);
  return answer.key === key ? /** @type {{}} */ (answer) : {};
}

/**
 * Fetch data repeatedly until they are final. After an error, the last data are kept.
 * If what was asked for is gone, only the error is left, and the polling ends.
 * @template {Route} R
 * @param {R} route
 * @param {Inputs<R>} inputs
 * @param {(data: Output<R>) => boolean} isFinal
 * @param {unknown} [reloadKey] polling starts again whenever it changes
 * @returns {{data?: Output<R>, error?: string}}
 */
export function usePolledQuery(route, inputs, isFinal, reloadKey) {
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    let [isWanted, timer, pause] = [true, 0, FIRST_POLL_MS];
    async function poll() {
      const outcome = await dataOrError(request(route, inputs));
      if (!isWanted) return;
      if ("code" in outcome && LASTING.test(outcome.code)) return setAnswer(outcome);
      setAnswer((last) => ({ ...last, error: "", ...outcome }));
      pause = Math.min(1.2 * pause, LONGEST_POLL_MS);
      if (!("data" in outcome && isFinal(outcome.data))) timer = setTimeout(poll, pause);
    }
    poll();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [route, JSON.stringify(inputs), language, reloadKey, useRestores()]);
  return answer;
}

/** @template Data @param {Promise<Data>} answer */
const dataOrError = (answer) =>
  answer.then(
    (data) => ({ data }),
    (error) => ({ error: error.message, code: String(error.cause) }),
  );

/**
 * Run what the user asks for, one request at a time, and keep the message of a failure.
 * One that says that the server is not responding goes when it is back.
 */
export function useMutation() {
  const [{ busy, error }, setState] = useState({ busy: "", error: "" });
  const clearError = () => setState((state) => (state.error ? { ...state, error: "" } : state));
  useRecovery(error, clearError);
  return {
    /** The name of the work that is running, if any. */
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
    clearError,
  };
}
