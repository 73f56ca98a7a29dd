// The running commentary on a game, for the screen and for screen readers.

import { useEffect, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { BAR, COLOURS, otherColour } from "../board/stacks.js";
import { html } from "../html.js";
import { settings } from "../settings.js";
import { sound } from "../sound.js";
import { colourName, decimal, list, say } from "../i18n.js";
import { OPENING } from "./snapshot.js";
import { sayAbout, called, isOwn, opening, played, rotationGame, sideName } from "./phrases.js";

const SLOW_AFTER_MS = 700;

/**
 * @param {object} props
 * @param {Table} props.table
 * @param {number} props.turn that is being shown
 * @param {ReturnType<typeof import("./snapshot.js").snapshotOf>} props.snapshot
 * @param {import("../board/names.js").Names} props.names
 * @param {import("./use-turn.js").Control | null} props.control
 * @param {Turn | null} props.ownTurn that the control makes
 * @param {boolean} props.mayRoll whether the player may roll or double
 * @param {boolean} props.isWaiting whether the engine is being waited for
 * @param {boolean} props.isRemoteTurn whether a person at another screen is awaited
 * @param {boolean} props.isEngineReady whether the engine is compiled
 * @param {boolean} props.hidden whether a card covers it; screen readers still get it
 */
export function Commentary(props) {
  const {
    table,
    turn,
    snapshot,
    names,
    control,
    mayRoll,
    isWaiting,
    isRemoteTurn,
    isEngineReady,
    hidden,
  } = props;
  const { setup, game } = table;
  const { previous } = snapshot;
  const current = props.ownTurn ? undefined : snapshot.current; // a forced turn may be made by hand
  const isSlow = useLasting(isWaiting);
  const waiting = isSlow ? say(isEngineReady ? "web.thinking" : "web.warming_up") : "";
  const ownTurn = control && props.ownTurn;
  const remote = isRemoteTurn ? table.awaited : null;
  const thrower = ownTurn ? ownTurn.colour : remote;
  const dice = ownTurn ? ownTurn.roll : table.roll;
  const roll =
    thrower && dice ? sayAbout("web.to_play", setup, thrower, { roll: dice.join("-") }) : "";
  const pending = remote ? say("web.live.waiting_for", { name: sideName(setup, remote) }) : "";
  const refused = control || mayRoll ? refusal(table) : "";
  const choice =
    mayRoll && table.awaited ? sayAbout("web.roll_or_double", setup, table.awaited) : "";
  const lastCall = snapshot.calls.at(-1);
  const call = lastCall ? called(setup, lastCall) : "";
  const news = turn < 2 ? introduction(setup, game) : "";

  /** @param {PastTurn} [past] */
  const spoken = (past) => (past ? played(setup, past, names.steps(past.colour, past.steps)) : "");
  const isAutomatic = turn >= (game.automatic_from ?? Infinity);
  const [onArrival] = useState(current ? "" : spoken(previous));
  useAnnouncement(turn === OPENING ? opening(setup, game) : "");
  useAnnouncement(news);
  useAnnouncement(onArrival);
  useAnnouncement(table.due === "cube_answer" ? "" : call);
  useAnnouncement(isAutomatic ? "" : spoken(current), turn);
  for (const colour of COLOURS) {
    const loss = say("web.ladder.now", {
      count: snapshot.stakes.points[snapshot.standings[colour].loss],
    });
    const isWanted = isOwn(setup, colour) && !game.result && snapshot.stakes.ladder.length > 0;
    useAnnouncement(isWanted ? `${colourName(colour)}: ${loss}` : "");
  }
  useAnnouncement(refused, refused && table.version);
  useAnnouncement(ownTurn ? `${roll}. ${sources(ownTurn, names)}` : "", turn);
  useAnnouncement(choice, turn);
  useAnnouncement(waiting);
  useEffect(() => void (ownTurn && sound("dice")), [ownTurn && turn]);

  const shown = current ?? previous;
  const past = shown
    ? played(setup, shown, names.asLabelled(shown.colour, shown))
    : opening(setup, game);
  let [earlier, now] =
    current || turn === OPENING
      ? [call || news, past]
      : [refused || call || past, roll || choice || pending];
  if (control?.isWhole) now = say("web.confirm_by_tap");
  if (control && turn < 2 && !refused && !control.isWhole)
    earlier = call || news || say(`web.how_to_move.${settings.taps}`);
  if (hidden) return null;
  if (control?.objection) return html`<p class="objection">${control.objection}</p>`;
  return html`<p class="earlier">${earlier}</p>
    <p class="now">${waiting || now}</p>`;
}

/** Say how this game differs from the one before. @param {Setup} setup @param {Game} game */
function introduction(setup, game) {
  const name = rotationGame(setup, game);
  if (game.is_crawford) return say("stakes.crawford");
  return name && `${say(`rules.${name}`)}. ${say(`about.${name}`)}`;
}

/** Tell whether a flag has been set for so long that a notice is worth showing. @param {boolean} flag */
function useLasting(flag) {
  const [hasLasted, setHasLasted] = useState(false);
  useEffect(() => {
    setHasLasted(false);
    const timer = flag ? setTimeout(() => setHasLasted(true), SLOW_AFTER_MS) : 0;
    return () => clearTimeout(timer);
  }, [flag]);
  return flag && hasLasted;
}

/** @param {Table} table */
function refusal({ refused, awaited, setup }) {
  if (!refused || !awaited) return "";
  const name = sideName(setup, otherColour(awaited));
  if (refused.expected === null) return say("play.refused", { name });
  return say("web.bot_refused", { points: decimal(refused.expected) });
}

/** @param {Turn} turn @param {import("../board/names.js").Names} names */
function sources({ colour, stages }, names) {
  const points = new Set(stages[0].steps.map(({ source }) => source));
  if (points.has(BAR)) return say("web.must_enter");
  const places = [...points].map((point) => names.point(names.rules.tracks[colour][point]));
  return say("web.can_move_from", { places: list(places) });
}
