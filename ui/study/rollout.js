// Playing a decision's choices out, a batch of games at a time, for as long as this is open.

import { useEffect, useState } from "preact/hooks";
import { request } from "../api.js";
import { html } from "../html.js";
import { Trouble } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { colourName, decimal, say } from "../words.js";
import { placeOf } from "./links.js";

const GAMES = 36;
const BATCHES = 36;
const PLAYS = 3;

/** @typedef {{name: string, equity: number, stderr: number}} Line */

/** @param {Line[][]} batches of one size, on independent dice @returns {Line[]} */
function pooled(batches) {
  return (batches[0] ?? []).map(({ name }) => {
    const lines = batches.flat().filter((line) => line.name === name);
    const equity = lines.reduce((sum, line) => sum + line.equity, 0) / lines.length;
    return { name, equity, stderr: Math.hypot(...lines.map((line) => line.stderr)) / lines.length };
  });
}

/** @param {{decision: Decision, onClose: () => void}} props */
export function Rollout({ decision: { position, choices, made }, onClose }) {
  const [batches, setBatches] = useState(/** @type {Line[][]} */ ([]));
  const [error, setError] = useState("");
  const [rivals] = useState(
    position.roll ? choices.filter((_, at) => at < PLAYS || at === made) : [],
  );
  useEffect(() => {
    const asked = { ...placeOf(position), plays: rivals.map(({ name }) => name), games: GAMES };
    if (batches.length === BATCHES) return;
    request("/position/rollout", { ...asked, seed: batches.length }).then(
      (batch) => setBatches([...batches, batch]),
      ({ message }) => setError(message),
    );
  }, [batches]);
  const lines = pooled(batches);
  if (position.roll) lines.sort((a, b) => b.equity - a.equity);
  /** @param {string} name */
  const words = (name) =>
    rivals.find((choice) => choice.name === name)?.words ??
    say({ roll: "course.no_double", take: "call.take" }[name] ?? "course.double_take");
  const pass = position.doubled
    ? { words: say("call.pass"), equity: -1 }
    : { words: say("course.double_pass"), equity: 1 };
  const facts = {
    games: GAMES * batches.length,
    name: colourName(position.doubled ?? position.mover),
  };
  return html`<${Dialog} title=${say("web.roll_out")} onClose=${onClose}>
    <progress max=${BATCHES} value=${batches.length} aria-label=${say("advice.games")}></progress>
    <${Trouble} text=${error} />
    <table class="figures">
      <tbody>
        ${lines.map(
          ({ name, equity, stderr }) =>
            html`<tr>
              <th scope="row">${words(name)}</th>
              <td>${`${decimal(equity, true, 3)} ± ${decimal(stderr, false, 3)}`}</td>
            </tr>`,
        )}
        ${
          !position.roll &&
          lines.length > (position.doubled ? 0 : 1) &&
          html`<tr>
            <th scope="row">${pass.words}</th>
            <td>${decimal(pass.equity, true, 3)}</td>
          </tr>`
        }
      </tbody>
    </table>
    <p class="quiet">${say("web.roll_out.key", facts)}</p>
  <//>`;
}
