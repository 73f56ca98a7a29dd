import { useEffect, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { useQuery, useMutation } from "../api.js";
import { diceAfter } from "../board/dice.js";
import { Names } from "../board/names.js";
import { html } from "../html.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { LoadingOrError } from "../components/page.js";
import { useStepKeys } from "../components/step-keys.js";
import { TableLayout } from "../play/layout.js";
import { Menu } from "../play/menu.js";
import { OPENING, snapshotOf } from "../play/snapshot.js";
import {
  called,
  gameBadge,
  isSeries,
  gameTitle,
  opening,
  played,
  reason,
  seatName,
  seriesResult,
  soleHuman,
  gameWinner,
} from "../play/phrases.js";
import { MoveList, moveNumber } from "../play/move-list.js";
import { go, here } from "../router.js";
import { slowness } from "../settings.js";
import { reviewGame } from "../study/links.js";
import { say } from "../i18n.js";

const TURN_MS = 1500;
const SHORTEST_TURN_MS = 400;

/** @param {{id: string, number: string}} props */
export function ReplayPage({ id, number }) {
  const table = useQuery("GET /tables/{key}", { key: id });
  const game = useQuery("GET /tables/{key}/games/{number}", { key: id, number: Number(number) });
  if (!table.data || !game.data)
    return html`<${LoadingOrError} error=${table.error ?? game.error} />`;
  return html`<${Replay} table=${table.data} game=${game.data} />`;
}

/** Track the turn that is shown. Buttons, keys or a timer move it. @param {number} last */
function useCursor(last) {
  const [index, setIndex] = useState(() => {
    const asked = Number.parseInt(here().searchParams.get("turn") ?? "");
    return asked >= 0 ? Math.min(asked, last) : OPENING;
  });
  const [isRunning, setIsRunning] = useState(false);
  /** @param {number} wanted */
  function goTo(wanted) {
    setIndex(Math.max(OPENING, Math.min(wanted, last)));
    setIsRunning(false);
  }
  useEffect(() => {
    if (index === last) setIsRunning(false);
    const pause = Math.max(TURN_MS * slowness(), SHORTEST_TURN_MS);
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

/** Return the menu items that lead to the rest of the series. @param {Table} table @param {number} number */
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
  // A double that ended the game, or awaits its answer, gets a frame after the last turn.
  const endsWithCalls = game.calls.some(
    (call) => call.turn === game.turns.length && !call.by_forfeit,
  );
  const last = game.turns.length - (endsWithCalls ? 0 : 1);
  const { index, isRunning, goTo, toggle } = useCursor(last);
  const snapshot = snapshotOf(game, index, Infinity);
  const { current, stacks, standings } = snapshot;
  const bottom = soleHuman(setup) ?? "white";
  const names = new Names(game.rules, bottom);
  const dice = current ? diceAfter(current.colour, current.dice, [], false) : snapshot.dice;
  const { result } = game;
  const isAutomatic = index >= (game.automatic_from ?? Infinity);
  const calls = snapshot.calls.map((call) => called(setup, call));
  const isAtEnd = result && index === last;
  const series = isAtEnd && game.number === table.game.number ? table.result : null;
  const ending = [
    isAtEnd &&
      !result.forfeit &&
      `${gameWinner(setup, result)}. ${reason(result, game.rules, setup)}`,
    seriesResult(setup, series, table.score),
  ]
    .filter(Boolean)
    .join(" ");
  /** @param {(turn: PastTurn) => string} write */
  const words = (write) =>
    current
      ? [...calls, played(setup, current, write(current))].join(" ")
      : calls.join(" ") || opening(setup, game);
  const { cube } =
    snapshot.calls.findLast(({ call }) => !current && call !== "pass")?.stakes ?? snapshot.stakes;
  useAnnouncement(`${words(({ colour, steps }) => names.steps(colour, steps))} ${ending}`, index);
  /** @param {Colour} colour */
  const player = (colour) => ({
    name: seatName(setup, colour),
    level: setup.seats[colour].level,
    standing: standings[colour],
    stakes: snapshot.stakes,
    result: series,
    score: isSeries(setup) ? (series ? table : game).score[colour] : undefined,
    isToPlay: colour === current?.colour,
  });
  const title = gameTitle(setup, game.number);
  const mutation = useMutation();
  const review = {
    label: say("web.analyse"),
    icon: "analyse",
    disabled: !result,
    act: () => mutation.run(() => reviewGame(table.id, game.number)),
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
    kind="replay"
    ...${{ title, player, actions }}
    badge=${gameBadge(setup, game)}
    scene=${{ names, bottom, stacks, dice, cube, last: snapshot.last }}
    record=${html`<${MoveList} ...${{ game, names }} shown=${game.turns.length} current=${index} onPick=${goTo} />`}
  >
    <${ErrorMessage} text=${mutation.error} />
    <p class="now">${words((turn) => names.asLabelled(turn.colour, turn))}</p>
    <p class="earlier">${ending || (isAutomatic && say("web.played_automatically"))}</p>
    <label class="scrubber">
      <span>${say("web.move_of", { move: moveNumber(index), last: moveNumber(last) })}</span>
      <input
        type="range"
        min="0"
        max=${last + 1}
        value=${index + 1}
        onInput=${(/** @type {import("../components/controls.js").FieldEvent} */ event) => goTo(event.currentTarget.valueAsNumber - 1)}
      />
    </label>
  <//>`;
}
