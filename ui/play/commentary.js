// What is said about a game as it goes: on the screen, and to a screen reader.

import { useEffect, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { BAR, COLOURS, otherColour } from "../board/stacks.js";
import { html } from "../html.js";
import { sound } from "../sound.js";
import { colourName, decimal, list, say } from "../words.js";
import { OPENING } from "./moment.js";
import { about, called, isOwn, lossNow, opening, played, rotated } from "./phrases.js";

const PATIENCE_MS = 700;

/**
 * @param {object} props
 * @param {Table} props.table
 * @param {number} props.turn that is being shown
 * @param {ReturnType<typeof import("./moment.js").momentOf>} props.moment
 * @param {import("../board/names.js").Names} props.names
 * @param {import("./use-turn.js").Control | null} props.control
 * @param {boolean} props.mayRoll or double
 * @param {boolean} props.isWaiting for the engine
 * @param {boolean} props.isAfar whether a person at another screen is awaited
 * @param {boolean} props.isWarm whether the engine is compiled
 * @param {boolean} props.hidden behind a card, but still heard
 */
export function Commentary(props) {
  const { table, turn, moment, names, control, mayRoll, isWaiting, isAfar, isWarm, hidden } = props;
  const { setup, game } = table;
  const { current, previous } = moment;
  const isSlow = useLasting(isWaiting);
  const waiting = isSlow ? say(isWarm ? "web.thinking" : "web.warming_up") : "";
  const mine = control && table.turn;
  const afar = isAfar ? table.awaited : null;
  const thrower = mine ? mine.colour : afar;
  const roll =
    thrower && table.roll
      ? about("web.to_play", setup, thrower, { roll: table.roll.join("-") })
      : "";
  const pending = afar ? say("web.live.waiting_for", { name: colourName(afar) }) : "";
  const refused = control || mayRoll ? refusal(table) : "";
  const choice = mayRoll && table.awaited ? about("web.roll_or_double", setup, table.awaited) : "";
  const lastCall = moment.calls.at(-1);
  const call = lastCall ? called(setup, lastCall) : "";
  const news = turn < 2 ? novelty(setup, game) : "";

  /** @param {PastTurn} [past] */
  const spoken = (past) => (past ? played(setup, past, names.steps(past.colour, past.steps)) : "");
  const isRacedOut = turn >= (game.automatic_from ?? Infinity);
  const [onArrival] = useState(current ? "" : spoken(previous));
  useAnnouncement(turn === OPENING ? opening(game) : "");
  useAnnouncement(news);
  useAnnouncement(onArrival);
  useAnnouncement(table.due === "cube_answer" ? "" : call);
  useAnnouncement(isRacedOut ? "" : spoken(current), turn);
  for (const colour of COLOURS) {
    const loss = say("web.ladder.now", { count: lossNow(moment.standings[colour], moment.stake) });
    const isWanted = isOwn(setup, colour) && !game.result;
    useAnnouncement(isWanted ? `${colourName(colour)}: ${loss}` : "");
  }
  useAnnouncement(refused, refused && table.version);
  useAnnouncement(mine ? `${roll}. ${sources(mine, names)}` : "", turn);
  useAnnouncement(choice, turn);
  useAnnouncement(waiting);
  useEffect(() => void (mine && sound("dice")), [mine && turn]);

  const shown = current ?? previous;
  const past = shown ? played(setup, shown, names.asLabelled(shown.colour, shown)) : opening(game);
  let [earlier, now] =
    current || turn === OPENING
      ? [call || news, past]
      : [refused || call || past, roll || choice || pending];
  if (control?.isWhole) now = say("web.confirm_by_tap");
  if (control && turn < 2 && !refused && !control.isWhole)
    earlier = call || news || say("web.how_to_move");
  if (hidden) return null;
  if (control?.objection) return html`<p class="objection">${control.objection}</p>`;
  return html`<div>
    <p class="earlier">${earlier}</p>
    <p class="now">${waiting || now}</p>
  </div>`;
}

/** How this game differs from the one before. @param {Setup} setup @param {Game} game */
function novelty(setup, game) {
  const name = rotated(setup, game);
  if (game.is_crawford) return say("stakes.crawford");
  return name && `${say(`rules.${name}`)}. ${say(`about.${name}`)}`;
}

/** Whether a flag has been set for long enough to be worth a word. @param {boolean} flag */
function useLasting(flag) {
  const [hasLasted, setHasLasted] = useState(false);
  useEffect(() => {
    setHasLasted(false);
    const timer = flag ? setTimeout(() => setHasLasted(true), PATIENCE_MS) : 0;
    return () => clearTimeout(timer);
  }, [flag]);
  return flag && hasLasted;
}

/** @param {Table} table */
function refusal({ refused, awaited }) {
  if (!refused || !awaited) return "";
  const name = colourName(otherColour(awaited));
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
