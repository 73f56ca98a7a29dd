// A rollout of a decision's choices, run in batches for as long as its dialog is open.

import { useEffect, useState } from "preact/hooks";
import { request } from "../api.js";
import { html } from "../html.js";
import { ErrorMessage } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { colourName, decimal, say } from "../i18n.js";
import { useRecovery } from "../recovery.js";
import { positionParameters } from "./links.js";

const GAMES = 36;
const BATCHES = 36;
const PLAYS = 3;

/** @typedef {Schemas["RolledOut"]} Estimate */

/** @param {Estimate[][]} batches of one size, on independent dice @returns {Estimate[]} */
function pooled(batches) {
  return (batches[0] ?? []).map(({ name }) => {
    const estimates = batches.flat().filter((each) => each.name === name);
    const equity = estimates.reduce((sum, each) => sum + each.equity, 0) / estimates.length;
    return {
      name,
      equity,
      stderr: Math.hypot(...estimates.map((each) => each.stderr)) / estimates.length,
    };
  });
}

/** @param {{decision: Decision, onClose: () => void}} props */
export function Rollout({ decision: { position, choices, made }, onClose }) {
  const [batches, setBatches] = useState(/** @type {Estimate[][]} */ ([]));
  const [error, setError] = useState("");
  const [candidates] = useState(
    position.roll ? choices.filter((_, at) => at < PLAYS || at === made) : [],
  );
  useEffect(() => {
    const asked = {
      ...positionParameters(position),
      plays: candidates.map(({ name }) => name),
      games: GAMES,
    };
    if (batches.length === BATCHES) return;
    request("POST /position/rollout", { body: { ...asked, seed: batches.length } }).then(
      (batch) => setBatches([...batches, batch]),
      ({ message }) => setError(message),
    );
  }, [batches]);
  useRecovery(error, () => (setError(""), setBatches([...batches])));
  const estimates = pooled(batches);
  if (position.roll) estimates.sort((a, b) => b.equity - a.equity);
  /** @param {string} name */
  const words = (name) =>
    candidates.find((choice) => choice.name === name)?.words ??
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
    <${ErrorMessage} text=${error} />
    <table class="figures">
      <tbody>
        ${estimates.map(
          ({ name, equity, stderr }) =>
            html`<tr>
              <th scope="row">${words(name)}</th>
              <td>${`${decimal(equity, true, 3)} ± ${decimal(stderr, false, 3)}`}</td>
            </tr>`,
        )}
        ${
          !position.roll &&
          estimates.length > (position.doubled ? 0 : 1) &&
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
