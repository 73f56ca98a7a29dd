// The trainers, as cards on the Drill page.

import { useState } from "preact/hooks";
import { usePolledQuery } from "../api.js";
import { ErrorMessage, Select } from "../components/controls.js";
import { Icon } from "../components/icon.js";
import { useOptions } from "../components/options.js";
import { suggestedGame } from "../home/form.js";
import { html } from "../html.js";
import { formatTime, rulesName, say } from "../i18n.js";
import { here, replaceAddress } from "../router.js";
import { settings } from "../settings.js";
import { trainerLink } from "./links.js";

const ICONS = {
  openings: "roll",
  replies: "again",
  scores: "resign",
  pips: "table",
  take_points: "double",
};

/** Return the games that can be trained, and the one in the address or else the one last played. */
export function useTrainedGame() {
  const options = useOptions();
  const games = options.rules.filter((each) => !each.is_rotation).map(({ name }) => name);
  const wanted = [here().searchParams.get("game"), settings.newGame.rules, suggestedGame(options)];
  const game = wanted.find((name) => name && games.includes(name)) ?? options.usual_rules;
  return { games, game };
}

export function Shelf() {
  const { games, game } = useTrainedGame();
  const [, redraw] = useState(game);
  // Unlike a plain query, this one keeps the cards in place while another game's are fetched.
  const { data: states, error } = usePolledQuery("GET /trainers", { rules: game }, () => true);
  /** @param {string} name */
  function choose(name) {
    replaceAddress(`?game=${name}`);
    redraw(name);
  }
  return html`<section class="shelf stacked">
    <header>
      <h2>${say("web.train.title")}</h2>
      <${Select}
        label=${say("web.new.rules")}
        value=${game}
        onChange=${choose}
        choices=${games.map((name) => [name, rulesName(name)])}
      />
    </header>
    <${ErrorMessage} text=${error} />
    <ul class="lessons">
      ${states?.map(
        (state) =>
          html`<li key=${state.trainer}>
            <a href=${trainerLink(state.trainer, game)}>
              <span class="number ${state.due + state.new ? "" : "done"}">
                <${Icon} name=${state.due + state.new ? ICONS[state.trainer] : "done"} />
              </span>
              <span>
                <strong>${say(`web.trainer.${state.trainer}`)}</strong>
                <span class="quiet">${say(`web.trainer.${state.trainer}.about`)}</span>
                <span class="standing">${standing(state)}</span>
              </span>
            </a>
          </li>`,
      )}
    </ul>
  </section>`;
}

/** @param {Schemas["TrainerState"]} state */
function standing({ seen, total, due, new: count, next_due }) {
  if (!due && !count && next_due) return say("web.drill.done", { time: formatTime(next_due) });
  const parts = [
    due && say("web.train.due", { due }),
    count && say("web.train.new", { count }),
    seen && total && say("web.train.seen", { seen, total }),
  ];
  return parts.filter(Boolean).join(" · ");
}
