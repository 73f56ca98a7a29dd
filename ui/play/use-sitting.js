import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { announce } from "../announce.js";
import { request, useErrand } from "../api.js";
import { Names } from "../board/names.js";
import { settings } from "../settings.js";
import { say } from "../words.js";
import { useTutor } from "./advice.js";
import { momentOf } from "./moment.js";
import { allowsHelp, soleHuman } from "./phrases.js";
import { asMoves } from "./routes.js";
import { usePlayback } from "./use-playback.js";
import { useTurn } from "./use-turn.js";

const CONFIRMING = "confirming";
const DOUBLE_TAP_MS = 500;

/** @typedef {ReturnType<typeof import("./use-table.js").useTable> & {table: Table}} Line */
/** @typedef {ReturnType<typeof useSitting>} Sitting */

/** The moment after a confirmation, in which the second of two taps must not decide the cube. */
function useDoubleTapGuard() {
  const [isOn, setIsOn] = useState(false);
  const timer = useRef(0);
  function begin() {
    setIsOn(true);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setIsOn(false), DOUBLE_TAP_MS);
  }
  return { isOn, begin };
}

/** What is on show, and what the person at the board can do. @param {Line} line */
export function useSitting({ table, receive, act }) {
  const { setup, game } = table;
  const human = soleHuman(setup);
  const isFresh = !game.result && game.turns.every(({ colour }) => setup.seats[colour].level);
  const playback = usePlayback(
    game,
    isFresh,
    Boolean(setup.live || table.turn || table.cube_choices.length || game.result),
    human,
  );
  const moment = momentOf(game, playback.turn, playback.step);
  const turn = playback.behind ? null : table.turn;
  const guard = useDoubleTapGuard();
  const courses = playback.behind || guard.isOn ? [] : table.cube_choices;
  const mover = moment.current?.colour ?? (playback.behind ? null : table.awaited);
  const names = new Names(game.rules, human ?? (setup.live ? null : mover) ?? "white");
  const hasTutor = settings.tutor && allowsHelp(setup);
  const errand = useErrand();
  const tutor = useTutor(table, receive);

  /** @param {string} kind @param {object} details */
  async function send(kind, details = {}) {
    const sender = { version: table.version, colour: table.awaited ?? undefined };
    if (["play", "double", "beaver"].includes(kind)) guard.begin();
    await act({ kind, ...sender, ...details });
  }

  /** @param {Step[]} steps */
  function play(steps) {
    playback.expectOwnPlay();
    return send("play", { moves: asMoves(steps) });
  }

  const draft = useTurn(turn, moment.stacks, names, (steps, stage) => {
    async function confirm() {
      if (!hasTutor || (await tutor.approves(steps, stage))) await play(steps);
    }
    if (!tutor.blunder) errand.run(confirm, CONFIRMING);
  });
  // A play that is on its way must not be changed.
  const control = errand.busy === CONFIRMING ? null : draft;
  useLayoutEffect(() => {
    if (tutor.blunder && tutor.stage !== draft?.stage) tutor.close();
    if (tutor.plays && control?.steps.length) tutor.keepOnlyArrows();
  });
  useEffect(errand.forgetError, [draft?.stage, table.version]);

  return {
    table,
    playback,
    moment,
    turn,
    courses,
    mayRoll: courses.includes("roll"),
    isHandingOver: guard.isOn && table.cube_choices.length > 0,
    mover,
    names,
    errand,
    tutor,
    draft,
    control,
    bottom: human ?? "white",
    result: playback.behind ? null : game.result,
    /** @param {string} kind @param {object} [details] */
    act: (kind, details) => errand.run(() => send(kind, details)),
    /** Roll, double or answer a double, unless the tutor objects. @param {string} kind */
    decide: (kind) =>
      errand.run(async () => {
        if (!hasTutor || (await tutor.approvesCourse(kind))) await send(kind);
      }, CONFIRMING),
    /** @param {Colour} colour */
    takeBack: (colour) =>
      errand.run(() => send("undo", { colour }).then(() => announce(say("play.undone")))),
    insist: () => errand.run(() => play(draft?.steps ?? []), CONFIRMING),
    /** @param {string} phrase */
    speak: (phrase) => errand.run(() => request(`/tables/${table.id}/say`, { phrase })),
    hint() {
      if (!allowsHelp(setup)) return;
      if (courses.length && !errand.busy) errand.run(tutor.cubeHint);
      if (!control || errand.busy) return;
      control.reset();
      errand.run(() => tutor.hint(control.steps, control.isWhole));
    },
  };
}
