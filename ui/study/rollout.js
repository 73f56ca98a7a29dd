// The rollouts that are kept with a decision's position: a line about them, and their dialog.

import { useEffect, useState } from "preact/hooks";
import { usePolledQuery } from "../api.js";
import { html } from "../html.js";
import { ErrorMessage } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { say } from "../i18n.js";
import { KeptRollout, progressWords, whole } from "./kept-rollout.js";
import { positionLink, positionParameters } from "./links.js";
import { RolloutForm } from "./rollout-form.js";

/** @typedef {import("./kept-rollout.js").Kept} Kept */

const STALE = "verdictchange";
/** For each position, the finished rollouts for which the page has reloaded. @type {Map<string, string>} */
const noted = new Map();

/** Return a number that changes whenever a rollout has made a page's verdicts stale. */
export function useVerdicts() {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const note = () => setCount((before) => before + 1);
    addEventListener(STALE, note);
    return () => removeEventListener(STALE, note);
  }, []);
  return count;
}

/** @param {Decision} decision */
const gamesOf = ({ choices }) => Math.max(...choices.map(({ games }) => games));

/** Tell the page if its decision is not as some rollouts judge it. @param {Decision} decision @param {Kept[] | undefined} kept */
function useFreshVerdict(decision, kept) {
  const place = positionLink(decision.position);
  const shown = decision.rollout ? `${decision.rollout}:${gamesOf(decision)}` : "";
  const finished = kept?.flatMap(({ id, judged_by }) => (judged_by ? [`${id}:${judged_by}`] : []));
  const latest = finished?.join();
  useEffect(() => {
    if (latest === undefined || latest === noted.get(place)) return;
    noted.set(place, latest);
    if (latest !== shown) dispatchEvent(new Event(STALE));
  }, [place, latest]);
}

/** @param {{decision: Decision, inLines: boolean, isOpen: boolean, onClose: () => void}} props */
export const Rollout = (props) =>
  html`<${OfPosition} key=${positionLink(props.decision.position)} ...${props} />`;

/** @param {Parameters<typeof Rollout>[0]} props */
function OfPosition({ decision, inLines, isOpen, onClose }) {
  const [changes, setChanges] = useState(0);
  const { data: kept, error } = usePolledQuery(
    "GET /position/rollouts",
    { ...positionParameters(decision.position), in_lines: inLines },
    (all) => all.every(({ state }) => state !== "queued"),
    `${changes} ${isOpen}`,
  );
  // A page may take this away while it reloads, so the news waits until the dialog is closed.
  useFreshVerdict(decision, isOpen ? undefined : kept);
  const onChange = () => setChanges((before) => before + 1);
  const going = kept?.find(({ state }) => state !== "finished");
  return html`
    ${decision.rollout && html`<p class="rolled-out">${say("web.rollout.finished", { games: whole(gamesOf(decision)) })}</p>`}
    ${going && html`<p class="quiet">${`${say("web.rollouts")} · ${progressWords(going)}`}</p>`}
    ${
      isOpen &&
      html`<${Dialog} title=${say("web.roll_out")} onClose=${onClose}>
        <${ErrorMessage} text=${error} />
        ${kept?.length === 0 && html`<p>${say("web.rollout.explained")}</p>`}
        ${kept?.map((rollout) => html`<${KeptRollout} key=${rollout.id} ...${{ rollout, onChange }} />`)}
        <${RolloutForm}
          decision=${decision}
          isFirst=${!kept?.length}
          onBegun=${() => (onChange(), foldAway())}
        />
        <p class="beside"><a href="/rollouts">${say("web.rollout.all")}</a></p>
      <//>`
    }
  `;
}

/** Make room for the rollout that has begun, which is shown at the top. */
function foldAway() {
  document.querySelector("dialog .fold")?.removeAttribute("open");
  document.querySelector("dialog")?.scrollTo(0, 0);
}
