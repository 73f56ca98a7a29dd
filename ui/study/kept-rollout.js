// One kept rollout: its progress, its figures, and what can be done with it.

import { useState } from "preact/hooks";
import { request, useMutation } from "../api.js";
import { html } from "../html.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { decimal, say } from "../i18n.js";

/** @typedef {Schemas["RolloutView"]} Kept */

export const MOST_GAMES = 36 ** 3;

/** @param {number} count */
export const whole = (count) => decimal(count, false, 0);

/** Say how far a rollout has come. @param {Kept} rollout */
export function progressWords({ state, done, games }) {
  if (state === "finished") return say("web.rollout.finished", { games: whole(games) });
  const progress = say("web.rollout.progress", { done: whole(done), games: whole(games) });
  if (state === "paused") return `${say("web.rollout.paused")} ${progress}`;
  if (state === "failed") return `${say("web.rollout.failed")} ${progress}`;
  return progress;
}

/** @param {{rollout: Kept, onChange: () => void}} props */
export function KeptRollout({ rollout, onChange }) {
  const { id: key, state, games, done, rows, verdict, failure } = rollout;
  const mutation = useMutation();
  const more = Math.min(2 * games, MOST_GAMES);
  const [icon, label, body] = {
    queued: ["pause", say("web.pause"), { is_paused: true }],
    paused: ["play", say("web.continue"), { is_paused: false }],
    failed: ["again", say("web.try_again"), { is_paused: false }],
    finished: ["skip", say("web.rollout.extend", { games: whole(more) }), { games: more }],
  }[state];
  const change = () =>
    mutation.run(() =>
      request("PATCH /rollouts/{key}", { key, body: /** @type {{}} */ (body) }).finally(onChange),
    );
  return html`<div class="rollout">
    ${verdict && html`<p class="verdict">${verdict}</p>`}
    ${rows.length > 0 && html`<${Figures} rows=${rows} />`}
    ${state !== "finished" && html`<progress max=${games} value=${done} aria-label=${say("advice.games")}></progress>`}
    <p>${progressWords(rollout)}</p>
    <p class="unseen" role="status">${state === "finished" && verdict}</p>
    <p class="quiet">${rollout.method}</p>
    <${ErrorMessage} text=${mutation.error || failure?.message} />
    <${DeleteRollout} id=${key} onDone=${onChange}>
      ${done < MOST_GAMES && html`<${Button} ...${{ icon, label }} onClick=${change} />`}
    <//>
  </div>`;
}

/** @param {{rows: Kept["rows"]}} props */
const Figures = ({ rows }) =>
  html`<table class="figures">
    <tbody>
      ${rows.map(
        ({ words, equity, stderr, is_best }) =>
          html`<tr class=${is_best ? "right" : ""}>
            <th scope="row">${words}</th>
            <td>${decimal(equity, true, 3)}</td>
            <td>${stderr !== null && `± ${decimal(stderr, false, 3)}`}</td>
          </tr>`,
      )}
    </tbody>
  </table>`;

/**
 * The button that deletes a rollout, after some others. It asks for confirmation in their place.
 * @param {{id: string, onDone: () => void, children?: Child}} props
 */
export function DeleteRollout({ id, onDone, children }) {
  const [isAsking, setIsAsking] = useState(false);
  const mutation = useMutation();
  const remove = () =>
    mutation.run(() => request("DELETE /rollouts/{key}", { key: id }).finally(onDone));
  // The last button stays the same element, so that it keeps the focus.
  return html`${isAsking && html`<p role="alert">${say("web.rollout.delete")}</p>`}
    <${ErrorMessage} text=${mutation.error} />
    <div class="tools">
      ${isAsking ? html`<${Button} primary label=${say("web.delete")} onClick=${remove} />` : children}
      <${Button}
        icon=${isAsking ? undefined : "delete"}
        label=${say(isAsking ? "web.keep" : "web.delete")}
        onClick=${() => setIsAsking(!isAsking)}
      />
    </div>`;
}
