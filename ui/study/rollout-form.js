// Asking for a rollout. Its settings are folded away.

import { useState } from "preact/hooks";
import { request, useMutation } from "../api.js";
import { html } from "../html.js";
import { Checkbox, ErrorMessage, Input, Select } from "../components/controls.js";
import { Icon } from "../components/icon.js";
import { say } from "../i18n.js";
import { MOST_GAMES, whole } from "./kept-rollout.js";
import { positionParameters } from "./links.js";

const [USUAL_PLAYS, MOST_PLAYS] = [3, 8];
const GAMES = [36, 144, 324, 648, 1296, 2592, 5184, 10368, 20736, MOST_GAMES];
const PLIES = [0, 1, 2];
const TURNS = [5, 7, 11, 21];
const MOST_SEED = 1e9;

/** @param {{decision: Decision, isFirst: boolean, onBegun: () => void}} props */
export function RolloutForm({ decision: { position, choices, made }, isFirst, onBegun }) {
  const candidates = position.roll ? choices : [];
  const [form, setForm] = useState({
    plays: candidates.filter((_, at) => at < USUAL_PLAYS || at === made).map(({ name }) => name),
    games: "1296",
    plies: "0",
    turns: "",
    seed: "1",
  });
  const mutation = useMutation();
  const { plays, games, plies, turns, seed } = form;
  /** @param {"games" | "plies" | "turns" | "seed"} name */
  const field = (name) => ({
    value: form[name],
    onChange: (/** @type {string} */ value) => setForm({ ...form, [name]: value }),
  });
  /** @param {string} name @param {boolean} isWanted */
  function tick(name, isWanted) {
    const others = plays.filter((each) => each !== name);
    setForm({ ...form, plays: isWanted ? [...others, name].slice(-MOST_PLAYS) : others });
  }
  /** @param {Event} event */
  function begin(event) {
    event.preventDefault();
    const how = { games: +games, plies: +plies, turns: +turns || null, seed: +seed };
    const body = { ...positionParameters(position), plays, ...how };
    mutation.run(() => request("POST /rollouts", { body }).then(onBegun));
  }
  /** A field that is wrong must be seen. @param {Event & {currentTarget: HTMLDetailsElement}} event */
  const unfold = (event) => (event.currentTarget.open = true);
  const length = turns ? `${say("web.rollout.turns")}: ${turns}` : say("web.rollout.to_the_end");
  const brief = [`${say("advice.games")}: ${whole(+games)}`, length];
  return html`<form class="stacked" onSubmit=${begin}>
    <details class="fold" onInvalidCapture=${unfold}>
      <summary>
        <${Icon} name="options" />
        <span>
          <strong>${say("web.settings")}</strong>
          <span class="quiet">${brief.join(" · ")}</span>
        </span>
      </summary>
      ${
        candidates.length > 1 &&
        html`<div role="group" aria-label=${say("advice.play")}>
          ${candidates.map(
            ({ name, words }, at) =>
              html`<${Checkbox}
                key=${name}
                label=${at === made ? `${words} (${say("web.review.made")})` : words}
                checked=${plays.includes(name)}
                onChange=${(/** @type {boolean} */ isWanted) => tick(name, isWanted)}
              />`,
          )}
        </div>`
      }
      <div class="fields">
        <${Select}
          label=${say("advice.games")}
          choices=${GAMES.map((each) => [`${each}`, whole(each)])}
          ...${field("games")}
        />
        <${Select}
          label=${say("web.rollout.plies")}
          choices=${PLIES.map((each) => [`${each}`, `${each}`])}
          ...${field("plies")}
        />
        <${Select}
          label=${say("web.rollout.turns")}
          choices=${[["", say("web.rollout.to_the_end")], ...TURNS.map((each) => [`${each}`, `${each}`])]}
          ...${field("turns")}
        />
        <${Input}
          label=${say("web.rollout.seed")}
          type="number"
          required
          min="0"
          max=${MOST_SEED}
          ...${field("seed")}
        />
      </div>
    </details>
    <${ErrorMessage} text=${mutation.error} />
    <button class=${isFirst ? "button primary" : "button"}>${say("web.rollout.start")}</button>
  </form>`;
}
