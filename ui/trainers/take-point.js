// The take point at a match score.

import { useLayoutEffect, useState } from "preact/hooks";
import { Button, ErrorMessage, Input, LinkButton } from "../components/controls.js";
import { Page } from "../components/page.js";
import { html } from "../html.js";
import { decimal, language, rulesName, say } from "../i18n.js";
import { Mark, markWords, typedNumber } from "./parts.js";

/** @param {number} chance */
const precise = (chance) =>
  chance.toLocaleString(language, { style: "percent", minimumFractionDigits: 1 });

/** @param {import("./session.js").Asking & {question: Schemas["Offer"]}} props */
export function TakeQuestion({ question, title, game, back, send, mark, error, onNext }) {
  const [text, setText] = useState("");
  useLayoutEffect(() => document.getElementsByName("percent")[0]?.focus(), []);
  const number = typedNumber(text.replace("%", ""));
  const isValid = number !== null && number <= 100;
  const answer = () => isValid && send({ number });
  const facts = {
    you: question.taker_needs,
    stake: 2 * question.cube,
    they: question.doubler_needs,
  };
  const point = mark?.take_point;
  return html`<${Page} title=${title} kind="narrow take-point">
    <p class="eyebrow">${rulesName(game)}</p>
    <dl class="offer" id="offer">
      ${Object.entries(facts).map(
        ([name, value]) =>
          html`<div class=${name}>
            <dt>${say(`web.offer.${name}`)}</dt>
            <dd>${value}</dd>
          </div>`,
      )}
    </dl>
    <${ErrorMessage} text=${error} />
    ${
      point
        ? html`<${Mark}
            words=${markWords(mark, say("web.take.is", { chance: precise(point.needed) }))}
            isRight=${mark.is_right}
            onNext=${onNext}
          >
            <p>${say("web.train.yours", { answer: precise((number ?? 0) / 100) })}</p>
            <${Working} ...${point} />
          <//>`
        : html`<form
            class="stacked"
            onSubmit=${(/** @type {Event} */ event) => (event.preventDefault(), answer())}
          >
            <${Input}
              label=${say("web.take.ask")}
              name="percent"
              inputmode="decimal"
              autocomplete="off"
              maxlength="6"
              aria-describedby="offer"
              onChange=${setText}
            />
            <p class="quiet">${say("web.take.terms")}</p>
            <div class="choices">
              <${LinkButton} href=${back} icon="back" label=${say("web.train.title")} />
              <${Button}
                primary
                icon="done"
                label=${say("web.confirm")}
                disabled=${!isValid}
                onClick=${answer}
              />
            </div>
          </form>`
    }
  <//>`;
}

/** @param {Schemas["TakePoint"]} props */
function Working({ after_pass, after_win, after_loss, redoubles, needed, with_live_cube }) {
  const [risk, gain] = [after_pass - after_loss, after_win - after_pass].map((each) =>
    decimal(100 * each, false, 1),
  );
  const rows = { pass: after_pass, [redoubles ? "redouble" : "win"]: after_win, lose: after_loss };
  return html`<table class="figures">
      <caption class="quiet">
        ${say("web.take.chances")}
      </caption>
      <tbody>
        ${Object.entries(rows).map(
          ([name, chance]) =>
            html`<tr>
              <th scope="row">${say(`web.after.${name}`)}</th>
              <td>${precise(chance)}</td>
            </tr>`,
        )}
      </tbody>
    </table>
    <p>
      ${say("web.take.working", { risk, gain })}<br />
      <strong>${`${risk} ÷ (${risk} + ${gain}) ≈ ${precise(needed)}`}</strong>
    </p>
    ${needed - with_live_cube > 0.001 && html`<p class="quiet">${say("web.take.live", { chance: precise(with_live_cube) })}</p>`}`;
}
