// Keeping a page up to date while matches are imported and reviewed.

import { useEffect, useState } from "preact/hooks";
import { usePolledQuery } from "../api.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { filesLeft } from "./import.js";

/**
 * @typedef {object} Work
 * @property {boolean} isBusy
 * @property {string} stamp it changes when work begins, and again when it ends
 * @property {number} files still to be read
 * @property {Schemas["Backlog"]} backlog
 */

/** Return what is being done to the user's matches. @returns {{work?: Work, error?: string}} */
export function useWork() {
  const [files, setFiles] = useState(filesLeft());
  const [returns, setReturns] = useState(0); // from another tab, which may have imported
  useEffect(() => {
    const stop = new AbortController();
    addEventListener("importstatus", () => setFiles(filesLeft()), { signal: stop.signal });
    addEventListener("focus", () => setReturns((count) => count + 1), { signal: stop.signal });
    setFiles(filesLeft());
    return () => stop.abort();
  }, []);
  const { data: backlog, error } = usePolledQuery(
    "GET /progress/backlog",
    {},
    ({ games, final }) => !files && final === games,
    `${files > 0} ${returns}`,
  );
  if (!backlog) return { error };
  const isBusy = files > 0 || backlog.final < backlog.games;
  return { work: { isBusy, stamp: isBusy ? "" : `${backlog.games} ${returns}`, files, backlog } };
}

/**
 * Fetch data again and again while there is work, and once more when it ends.
 * @template {Route} R
 * @param {R} route
 * @param {Inputs<R>} inputs
 * @param {Work} [work]
 */
export const useFollowingQuery = (route, inputs, work) =>
  usePolledQuery(route, inputs, () => !work?.isBusy, work?.stamp);

/** @param {{work: Work}} props */
export function WorkNotice({ work: { isBusy, files, backlog } }) {
  if (!isBusy) return null;
  const { games, reviewed, final } = backlog;
  return html`<label class="work quiet">
    ${files ? say("web.import.reading", { left: files }) : say("web.review.progress", { reviewed, games })}
    <progress max=${2 * games || 1} value=${reviewed + final}></progress>
  </label>`;
}
