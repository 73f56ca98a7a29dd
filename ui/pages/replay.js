import { useEffect, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { useAnswer, useErrand } from "../api.js";
import { diceAfter } from "../board/dice.js";
import { Names } from "../board/names.js";
import { html } from "../html.js";
import { Button, Trouble } from "../parts/controls.js";
import { Missing } from "../parts/page.js";
import { useStepKeys } from "../parts/step-keys.js";
import { TableLayout } from "../play/layout.js";
import { Menu } from "../play/menu.js";
import { OPENING, momentOf } from "../play/moment.js";
import {
  called,
  gameMark,
  isSeries,
  occasion,
  opening,
  played,
  reason,
  seatName,
  soleHuman,
  victory,
} from "../play/phrases.js";
import { Record } from "../play/record.js";
import { go } from "../router.js";
import { pace } from "../settings.js";
import { reviewGame } from "../study/links.js";
import { say } from "../words.js";

const TURN_MS = 1500;
const SHORTEST_TURN_MS = 400;

/** @param {{id: string, number: string}} props */
export function ReplayPage({ id, number }) {
  const table = useAnswer(`/tables/${id}`);
  const game = useAnswer(`/tables/${id}/games/${number}`);
  if (!table.data || !game.data) return html`<${Missing} error=${table.error ?? game.error} />`;
  return html`<${Replay} table=${table.data} game=${game.data} />`;
}

/** The turn whose play is on show, by hand, by key or by itself. @param {number} last */
function useCursor(last) {
  const [index, setIndex] = useState(OPENING);
  const [isRunning, setIsRunning] = useState(false);
  /** @param {number} wanted */
  function goTo(wanted) {
    setIndex(Math.max(OPENING, Math.min(wanted, last)));
    setIsRunning(false);
  }
  useEffect(() => {
    if (index === last) setIsRunning(false);
    const pause = Math.max(TURN_MS * pace(), SHORTEST_TURN_MS);
    const timer = isRunning ? setTimeout(() => setIndex(index + 1), pause) : 0;
    return () => clearTimeout(timer);
  }, [index, isRunning]);
  useStepKeys(index, OPENING, last, goTo);
  function toggle() {
    if (index === last) setIndex(OPENING);
    setIsRunning(!isRunning);
  }
  return { index, isRunning, goTo, toggle };
}

/** The ways from a game to the rest of its series. @param {Table} table @param {number} number */
function neighbours({ id, game, is_over }, number) {
  return [
    { isThere: number > 1, code: "web.earlier_game", icon: "back", path: `/${number - 1}` },
    { isThere: number < game.number, code: "web.next_game", icon: "next", path: `/${number + 1}` },
    { isThere: !is_over, code: "web.back_to_game", icon: "play", path: "" },
  ]
    .filter(({ isThere }) => isThere)
    .map(({ code, icon, path }) => ({
      label: say(code),
      icon,
      act: () => go(`/game/${id}${path}`),
    }));
}

/** @param {{table: Table, game: Game}} props */
function Replay({ table, game }) {
  const { setup } = table;
  const last = game.turns.length - 1;
  const { index, isRunning, goTo, toggle } = useCursor(last);
  const moment = momentOf(game, index, Infinity);
  const { current, stacks, standings } = moment;
  const bottom = soleHuman(setup) ?? "white";
  const names = new Names(game.rules, soleHuman(setup) ?? current?.colour ?? bottom);
  const dice = current ? diceAfter(current.colour, current.dice, [], false) : moment.dice;
  const { result } = game;
  const isAutomatic = index >= (game.automatic_from ?? Infinity);
  const calls = moment.calls.map((call) => called(setup, call));
  const ending =
    result && index === last ? `${victory(setup, result)}. ${reason(result, game.rules)}` : "";
  /** @param {(turn: PastTurn) => string} write */
  const words = (write) =>
    current ? [...calls, played(setup, current, write(current))].join(" ") : opening(game);
  useAnnouncement(`${words(({ colour, steps }) => names.steps(colour, steps))} ${ending}`, index);
  /** @param {Colour} colour */
  const player = (colour) => ({
    name: seatName(setup, colour),
    standing: standings[colour],
    stake: moment.stake,
    score: isSeries(setup) ? game.score[colour] : undefined,
    isToPlay: colour === current?.colour,
  });
  const title = occasion(setup, game.number);
  const errand = useErrand();
  const review = {
    label: say("web.analyse"),
    icon: "analyse",
    disabled: !result,
    act: () => errand.run(() => reviewGame(table.id, game.number)),
  };
  const actions = html`
    <${Menu} title=${title} items=${[review, ...neighbours(table, game.number)]} />
    <${Button}
      icon="back"
      label=${say("web.previous")}
      disabled=${index === OPENING}
      onClick=${() => goTo(index - 1)}
    />
    <${Button}
      icon=${isRunning ? "pause" : "play"}
      label=${say(isRunning ? "web.pause" : "web.run")}
      disabled=${last === OPENING}
      onClick=${toggle}
    />
    <${Button}
      icon="next"
      label=${say("web.next")}
      disabled=${index === last}
      onClick=${() => goTo(index + 1)}
    />
  `;
  return html`<${TableLayout}
    ...${{ title, player, actions }}
    badge=${gameMark(setup, game)}
    scene=${{ names, bottom, stacks, dice, cube: moment.cube, last: moment.last }}
    record=${html`<${Record} turns=${game.turns} calls=${game.calls} names=${names} current=${index} onPick=${goTo} />`}
  >
    <${Trouble} text=${errand.error} />
    <p class="now">${words((turn) => names.notation(turn))}</p>
    <p class="earlier">${ending || (isAutomatic && say("web.played_automatically"))}</p>
    <input
      type="range"
      min="0"
      max=${last + 1}
      value=${index + 1}
      aria-label=${say("web.plays")}
      onInput=${(/** @type {import("../parts/controls.js").Change} */ event) => goTo(event.currentTarget.valueAsNumber - 1)}
    />
  <//>`;
}
