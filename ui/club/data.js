// The club's data, which other members change while a page is open.

import { useEffect, useRef, useState } from "preact/hooks";
import { useMutation, useQuery } from "../api.js";
import { Button } from "../components/controls.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { noAnswer } from "../recovery.js";

const REFRESH_MS = 10_000;
const PAGE = 50;

/** Have every part of the page fetch its data again. */
export const clubChanged = () => void dispatchEvent(new Event("clubchanged"));

/**
 * Fetch data, and again after each change and now and then. Meanwhile the last data stay.
 * @template {Route} R
 * @param {R} route
 * @param {Inputs<R> | null | undefined | false} inputs
 * @returns {{data?: Output<R>, error?: string}}
 */
export function useClubQuery(route, inputs, refreshMs = REFRESH_MS) {
  const [round, setRound] = useState(0);
  const answer = useQuery(route, inputs, round);
  const isWaiting = !answer.data && !answer.error;
  useEffect(() => {
    const again = () => document.hidden || setRound((before) => before + 1);
    const timer = isWaiting ? 0 : setTimeout(again, refreshMs);
    addEventListener("clubchanged", again);
    document.addEventListener("visibilitychange", again);
    return () => {
      clearTimeout(timer);
      removeEventListener("clubchanged", again);
      document.removeEventListener("visibilitychange", again);
    };
  }, [round, isWaiting]);
  const last = useRef(answer);
  // A form that is half filled in must outlast a server that is restarting.
  const kept = answer.error === noAnswer() ? last.current : {};
  if (!isWaiting) last.current = { ...kept, ...answer };
  return last.current;
}

/** Have the page's data fetched again after some work, even if it is refused. @param {() => Promise<unknown>} work */
export const changing = (work) => () => work().finally(clubChanged);

/** Like `useMutation`, for a change of the club. A refusal is shown until the page's next change. */
export function useClubMutation() {
  const mutation = useMutation();
  useEffect(() => {
    addEventListener("clubchanged", mutation.clearError);
    return () => removeEventListener("clubchanged", mutation.clearError);
  }, []);
  /** @param {() => Promise<unknown>} work */
  const run = (work) => mutation.run(changing(work));
  return { ...mutation, run };
}

/** Page through a list. One row more than a page is fetched, to learn whether more follow. @param {unknown} [list] names the list; another begins at its top */
export function usePaging(list, size = PAGE) {
  const [at, setAt] = useState({ list, offset: 0 });
  const offset = at.list === list ? at.offset : 0;
  /** @param {number} pages */
  function turn(pages) {
    setAt({ list, offset: offset + pages * size });
    scrollTo(0, 0);
  }
  return {
    query: { offset, limit: size + 1 },
    /** @template Row @param {Row[]} rows */
    shown: (rows) => rows.slice(0, size),
    buttons: (/** @type {unknown[]} */ rows) =>
      (offset > 0 || rows.length > size) &&
      html`<div class="tools">
        <${Button}
          icon="back"
          label=${say("web.previous")}
          disabled=${!offset}
          onClick=${() => turn(-1)}
        />
        <${Button}
          icon="next"
          label=${say("web.next")}
          disabled=${rows.length <= size}
          onClick=${() => turn(1)}
        />
      </div>`,
  };
}
