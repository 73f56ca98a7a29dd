// Counting pips. The players' strips are left out, since they would show the answer.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { COLOURS } from "../board/stacks.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { useRules } from "../components/options.js";
import { html } from "../html.js";
import { colourName, rulesName, say } from "../i18n.js";
import { TableLayout } from "../play/layout.js";
import { sceneOf } from "../study/scene.js";
import { Mark, TrainerMenu, markWords, typedNumber } from "./parts.js";

/** @param {import("./session.js").Asking & {question: Schemas["PipQuestion"]}} props */
export function PipQuestion({ question, title, game, back, send, mark, error, onNext }) {
  const { position, seed, asks_for_the_lead: isLead } = question;
  const [text, setText] = useState("");
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  // On a touch screen the keyboard would cover the board before it has been counted.
  useLayoutEffect(
    () => void (matchMedia("(any-hover: hover)").matches && field.current?.focus()),
    [],
  );
  const number = typedNumber(text);
  const [said, setSaid] = useState(0);
  function answer(sign = 1) {
    if (number === null) return;
    setSaid(sign * number);
    send({ number: sign * number, seed });
  }
  const task = say(isLead ? "web.pip.ask_lead" : "web.pip.ask_count");
  useAnnouncement(task);
  const buttons = isLead
    ? COLOURS.map(
        (colour) =>
          html`<${Button}
            label=${say(`web.pip.leads.${colour}`)}
            disabled=${number === null}
            onClick=${() => answer(colour === "white" ? 1 : -1)}
          />`,
      )
    : html`<${Button}
        primary
        icon="done"
        label=${say("web.confirm")}
        disabled=${number === null}
        onClick=${answer}
      />`;
  const { white, black } = position.standings;
  const count = `${colourName("white")}: ${say("web.pips", { count: white.pips })}.`;
  const sums = mark?.pips;
  const over =
    sums &&
    html`<${Mark}
      overBoard
      words=${markWords(mark, isLead ? race(black.pips - white.pips) : count)}
      isRight=${mark.is_right}
      onNext=${onNext}
    >
      ${!mark.is_right && html`<p>${say("web.train.yours", { answer: isLead && said ? `${leader(said)}, ${Math.abs(said)}` : said })}</p>`}
      ${COLOURS.slice(0, isLead ? 2 : 1).map((colour) => html`<${Sum} colour=${colour} terms=${sums[colour]} total=${position.standings[colour].pips} />`)}
      <p class="quiet">${say("web.pip.key")}</p>
    <//>`;
  return html`<${TableLayout}
    badge=${rulesName(game)}
    ...${{ title, over }}
    scene=${sceneOf(position, useRules(game), "white")}
    actions=${html`<${TrainerMenu} ...${{ title, back }} />${!mark && buttons}`}
    kind="drill counting"
  >
    <${ErrorMessage} text=${error} />
    <label class="field">
      <span class="now">${task}</span>
      <input
        ref=${field}
        inputmode="numeric"
        autocomplete="off"
        maxlength="3"
        readonly=${Boolean(mark)}
        onInput=${() => setText(field.current?.value ?? "")}
        onKeyDown=${(/** @type {KeyboardEvent} */ { key }) => key === "Enter" && !mark && (!isLead || number === 0) && answer()}
      />
    </label>
  <//>`;
}

/** @param {number} lead White's */
const leader = (lead) => say(`web.pip.leads.${lead > 0 ? "white" : "black"}`);

/** @param {number} lead White's */
const race = (lead) =>
  lead ? `${leader(lead)}: ${say("web.pips", { count: Math.abs(lead) })}.` : say("web.pip.level");

/** @param {{colour: Colour, terms: Schemas["PipTerm"][], total: number}} props */
function Sum({ colour, terms, total }) {
  const written = terms.map(({ distance, checkers }) =>
    checkers > 1 ? `${checkers}×${distance}` : distance,
  );
  return html`<p class="sum">
    ${`${colourName(colour)}: ${written.join(" + ")} = `}<strong>${total}</strong>
  </p>`;
}
