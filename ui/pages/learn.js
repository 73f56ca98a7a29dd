import { useMutation } from "../api.js";
import { html } from "../html.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { Icon } from "../components/icon.js";
import { useOptions } from "../components/options.js";
import { Page } from "../components/page.js";
import { GamePicture } from "../home/pickers.js";
import { openTable } from "../play/new-table.js";
import { changeSettings, settings } from "../settings.js";
import { say } from "../i18n.js";

const TERMS = ["point", "blot", "shot", "anchor", "prime", "pip", "contact", "equity"];

export function LearnPage() {
  const { lessons, games_with_lessons, levels, usual_rules } = useOptions();
  const mutation = useMutation();
  function beginFirstGame() {
    changeSettings({ tutor: true, newGame: { opponent: levels[0] } });
    const seats = { white: { name: "", level: null }, black: { name: "", level: levels[0] } };
    return openTable({ rules: usual_rules, seats, to_games: 1 });
  }
  return html`<${Page} title=${say("web.learn_the_rules")} kind="wide learn">
    <p>${say("web.learn.goal")}</p>
    <ol class="lessons">
      ${lessons.map((name, index) => html`<${Listed} name=${name} mark=${index + 1} title=${say(`lesson.${name}`)} summary=${say(`lesson.${name}.summary`)} />`)}
    </ol>
    <${ErrorMessage} text=${mutation.error} />
    <${Button}
      primary
      icon="play"
      label=${say("web.learn.first_game")}
      onClick=${() => mutation.run(beginFirstGame)}
    />
    <details class="fold">
      <summary><strong>${say("web.learn.terms")}</strong></summary>
      <dl class="glossary">
        ${TERMS.map(
          (term) =>
            html`<dt>${say(`web.term.${term}`)}</dt>
              <dd>${say(`web.term.${term}.meaning`)}</dd>`,
        )}
      </dl>
    </details>
    <h2>${say("web.learn.games")}</h2>
    <ul class="lessons">
      ${games_with_lessons.map((name) => html`<${Listed} name=${name} picture=${html`<${GamePicture} name=${name} />`} title=${say(`rules.${name}`)} summary=${say(`about.${name}`)} />`)}
    </ul>
  <//>`;
}

/** @param {{name: string, mark?: number, picture?: Child, title: string, summary: string}} props */
function Listed({ name, mark, picture, title, summary }) {
  const done = html`<${Icon} name="done" /><span class="unseen">${say("web.learn.done")}</span>`;
  const isDone = settings.lessonsDone.includes(name);
  return html`<li>
    <a href="/learn/${name}">
      ${picture}
      ${(mark || isDone) && html`<span class="number ${isDone ? "done" : ""}">${isDone ? done : mark}</span>`}
      <span><strong>${title}</strong><span class="quiet">${summary}</span></span>
    </a>
  </li>`;
}
