import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { announce } from "../announce.js";
import { request, useMutation } from "../api.js";
import { Names } from "../board/names.js";
import { settings } from "../settings.js";
import { say } from "../i18n.js";
import { useTutor } from "./advice.js";
import { wasJustOpened } from "./new-table.js";
import { OPENING, snapshotOf } from "./snapshot.js";
import { allowsHelp, soleHuman } from "./phrases.js";
import { asMoves } from "./paths.js";
import { usePlayback } from "./use-playback.js";
import { useTurn } from "./use-turn.js";

const CONFIRMING = "confirming";
const DOUBLE_TAP_MS = 500;

/** @typedef {ReturnType<typeof import("./use-table.js").useTable> & {table: Table} & Missed} Connection */
/** @typedef {{firstTurn?: number, heard?: number}} Missed where the news of a slow game begins */
/** @typedef {ReturnType<typeof useGame>} GameState */

/** Hold back cube decisions just after a confirmation, so that a double tap cannot make one. */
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

/** Return what the game page shows, and what its player can do. @param {Connection} connection */
export function useGame({ table, receive, act, firstTurn }) {
  const { setup, game } = table;
  const human = soleHuman(setup);
  const [isNew] = useState(() => wasJustOpened(table.id));
  const bottom = human ?? "white";
  const isFresh =
    !game.result && (isNew || game.turns.every(({ colour }) => setup.seats[colour].level));
  const playback = usePlayback(
    table,
    firstTurn ?? (isFresh ? OPENING : undefined),
    Boolean(setup.live || table.turn || table.cube_choices.length || game.result) ||
      table.due === "throw",
    human,
  );
  const snapshot = snapshotOf(game, playback.turn, playback.step);
  const turn = playback.behind ? null : table.turn;
  const guard = useDoubleTapGuard();
  const courses = playback.behind || guard.isOn ? [] : table.cube_choices;
  const mover = snapshot.current?.colour ?? (playback.behind ? null : table.awaited);
  const names = new Names(game.rules, bottom);
  const hasTutor = settings.tutor && allowsHelp(setup);
  const mutation = useMutation();
  const tutor = useTutor(table, receive);

  /** @param {import("./use-table.js").Action["kind"]} kind @param {object} details */
  async function send(kind, details = {}) {
    const sender = { version: table.version, colour: table.awaited ?? undefined };
    if (["play", "double", "beaver"].includes(kind)) guard.begin();
    await act(/** @type {import("./use-table.js").Action} */ ({ kind, ...sender, ...details }));
  }

  /** @param {Step[]} steps */
  function play(steps) {
    playback.expectOwnPlay();
    return send("play", { moves: asMoves(steps) });
  }

  const draft = useTurn(turn ?? playback.forcedTurn, snapshot.stacks, names, (steps, stage) => {
    if (!turn) return playback.passForcedTurn();
    async function confirm() {
      if (!hasTutor || (await tutor.approves(steps, stage))) await play(steps);
    }
    if (!tutor.blunder) mutation.run(confirm, CONFIRMING);
  });
  // A play that is being sent must not be changed.
  const control = mutation.busy === CONFIRMING ? null : draft;
  useLayoutEffect(() => {
    if (tutor.blunder && tutor.stage !== draft?.stage) tutor.close();
    if (tutor.plays && control?.steps.length) tutor.keepOnlyArrows();
  });
  useEffect(mutation.clearError, [draft?.stage, table.version]);

  return {
    table,
    playback,
    snapshot,
    turn,
    courses,
    mayRoll: courses.includes("roll"),
    isHandingOver: guard.isOn && table.cube_choices.length > 0,
    mover,
    names,
    mutation,
    tutor,
    draft,
    control,
    bottom,
    result: playback.behind ? null : game.result,
    /** @param {Parameters<typeof send>[0]} kind @param {object} [details] */
    act: (kind, details) => mutation.run(() => send(kind, details)),
    /** Roll, double or answer a double, unless the tutor objects. @param {import("./advice.js").CubeKind} kind */
    decide: (kind) =>
      mutation.run(async () => {
        if (!hasTutor || (await tutor.approvesCourse(kind))) await send(kind);
      }, CONFIRMING),
    /** @param {Colour} colour */
    takeBack: (colour) =>
      mutation.run(() => send("undo", { colour }).then(() => announce(say("play.undone")))),
    insist: () => mutation.run(() => play(draft?.steps ?? []), CONFIRMING),
    /** @param {Schemas["PhraseRequest"]["phrase"]} phrase */
    sendPhrase: (phrase) =>
      mutation.run(() => request("POST /tables/{key}/say", { key: table.id, body: { phrase } })),
    hint() {
      if (!allowsHelp(setup)) return;
      if (courses.length && !mutation.busy) mutation.run(tutor.cubeHint);
      if (!turn || !control || mutation.busy) return;
      control.reset();
      mutation.run(() => tutor.hint(control.steps, control.isWhole));
    },
  };
}
