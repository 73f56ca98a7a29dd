// One's unfinished live games, those at which it is one's turn first.

import { usePolledQuery } from "../api.js";
import { COLOURS, otherColour } from "../board/stacks.js";
import { Thumbnail } from "../board/thumbnail.js";
import { ClubTabs } from "../club/tabs.js";
import { Button, ErrorMessage, LinkButton } from "../components/controls.js";
import { Empty } from "../components/empty.js";
import { ListedSeries } from "../components/listing.js";
import { useRules } from "../components/options.js";
import { Page } from "../components/page.js";
import { classes, html } from "../html.js";
import { gameOf, say } from "../i18n.js";
import { clubRole } from "../identity.js";
import { gameTitle, isSeries } from "../play/phrases.js";
import { go } from "../router.js";
import { changeSettings, settings } from "../settings.js";
import { useOwnTurns } from "../slow/own-turns.js";
import { SLOW_LOW_MS, daysAndHours } from "../slow/time.js";

/** @typedef {Schemas["UnfinishedView"]} Unfinished */

const USUAL_CLOCK = "three_days";
/** Enough of the history to reach past as many unfinished tables as a player may have. */
const LATEST_SERIES = 60;
const FINISHED_SHOWN = 3;

export function TurnsPage() {
  const news = useOwnTurns();
  const { data: tables, error } = usePolledQuery("GET /turns", {}, () => true, news);
  const query = { only_last: true, limit: LATEST_SERIES };
  const history = usePolledQuery("GET /games", query, () => true, tables?.length).data ?? [];
  const finished = history
    .flatMap((game) => ("setup" in game && game.setup.live?.days && game.series_result ? game : []))
    .slice(0, FINISHED_SHOWN);
  function begin() {
    changeSettings({ newGame: { ...settings.newGame, opponent: "link", clock: USUAL_CLOCK } });
    go("/");
  }
  const opening = html`<${Button}
    primary=${!tables?.length}
    icon="play"
    label=${say("web.turns.begin")}
    onClick=${begin}
  />`;
  /** @param {string} title @param {Unfinished[]} some */
  const section = (title, some = []) =>
    some.length > 0 &&
    html`<h2>${title}</h2>
      <ul class="listings">
        ${some.map((table) => html`<li key=${table.id}><${ListedTurn} ...${table} /></li>`)}
      </ul>`;
  const [own, others] = [true, false].map((is) => tables?.filter((it) => it.is_own_turn === is));
  return html`<${Page} title=${say("web.turns")} kind="turns">
    ${clubRole && html`<${ClubTabs} />`}
    <${ErrorMessage} text=${error} />
    ${tables?.length === 0 && html`<${Empty} words=${say("web.turns.empty")}>${opening}<//>`}
    ${section(say("web.turns.yours"), own)} ${section(say("web.turns.theirs"), others)}
    ${Boolean(tables?.length) && opening}
    ${
      tables &&
      finished.length > 0 &&
      html`<h2>${say("web.turns.finished")}</h2>
        ${finished.map(
          (game) =>
            html`<${ListedSeries} key=${game.table} game=${game} isBrief>
              <${LinkButton} href="/game/${game.table}" label=${say("web.turns.result")} />
            <//>`,
        )}`
    }
  <//>`;
}

/** @param {Unfinished} table */
function ListedTurn(table) {
  const { go_to, setup, is_own_turn, time_left, number, score, stacks } = table;
  const { tracks, has_cube } = useRules(setup.rules);
  const seat = setup.live?.seat;
  const own = seat ?? "white";
  // The picture has White's home at the bottom, where the board has the player's own.
  const turned = tracks.white.slice(1, -1).map((place, at) => [place, stacks[tracks[own][at + 1]]]);
  const rival = COLOURS.map((each) => each !== seat && setup.seats[each].name).find(Boolean);
  const isLow = is_own_turn && (time_left ?? Infinity) < SLOW_LOW_MS;
  const nobody = say(number || !seat ? "web.live.nameless" : "web.turns.free_seat");
  return html`<a class=${classes({ listed: true, own: is_own_turn })} href="/game/${go_to}">
    <${Thumbnail}
      stacks=${{ ...stacks, ...Object.fromEntries(turned) }}
      felt=${has_cube ? "green" : "wood"}
      game=${gameOf(setup.rules)}
    />
    <div>
      <p class="players"><bdi>${rival || nobody}</bdi></p>
      <p class="quiet">
        ${`${gameTitle(setup, number || 1)} `}
        ${number > 0 && isSeries(setup) && html`<span class="score">${`${score[own]}–${score[otherColour(own)]}`}</span>`}
      </p>
      <p class="due">
        <span>${task(table)}</span>
        ${
          time_left !== null &&
          html`<span
            class=${classes({ clock: true, running: is_own_turn, low: isLow })}
            title=${say("web.turns.time_left")}
            >${daysAndHours(time_left, "short")}</span
          >`
        }
      </p>
    </div>
  </a>`;
}

/** Say what a table waits for. @param {Unfinished} table */
function task({ id, go_to, is_own_turn, due, number }) {
  if (due) return say(is_own_turn ? `web.turns.due.${due}` : "web.turns.their_move");
  if (number) return say("web.turns.between_games");
  if (!is_own_turn) return say("web.live.waiting");
  return say(id === go_to ? "web.live.invited" : "web.turns.rematch");
}
