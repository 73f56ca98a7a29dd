import { useErrand } from "../api.js";
import { html } from "../html.js";
import { Button, Trouble } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { useOptions } from "../parts/options.js";
import { Page } from "../parts/page.js";
import { openTable } from "../play/new-table.js";
import { changeSettings, settings } from "../settings.js";
import { say } from "../words.js";

export function LearnPage() {
  const { lessons, levels } = useOptions();
  const errand = useErrand();
  function beginFirstGame() {
    changeSettings({ tutor: true, newGame: { opponent: levels[0] } });
    const seats = { white: { name: "", level: null }, black: { name: "", level: levels[0] } };
    return openTable({ seats, to_games: 1 });
  }
  return html`<${Page} title=${say("web.learn_the_rules")}>
    <p>${say("web.learn.goal")}</p>
    <ol class="lessons">
      ${lessons.map((name, index) => {
        const done = html`<${Icon} name="done" /><span class="unseen"
            >${say("web.learn.done")}</span
          >`;
        const isDone = settings.lessonsDone.includes(name);
        return html`<li>
          <a href="/learn/${name}">
            <span class="number ${isDone ? "done" : ""}">${isDone ? done : index + 1}</span>
            <span>
              <strong>${say(`lesson.${name}`)}</strong>
              <span class="quiet">${say(`lesson.${name}.summary`)}</span>
            </span>
          </a>
        </li>`;
      })}
    </ol>
    <${Trouble} text=${errand.error} />
    <${Button}
      primary
      icon="play"
      label=${say("web.learn.first_game")}
      onClick=${() => errand.run(beginFirstGame)}
    />
  <//>`;
}
