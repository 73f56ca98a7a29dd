// A table, kept in sync with the server through restarts and lost connections.

import { useEffect, useRef, useState } from "preact/hooks";
import { hasServer, openSocket } from "host";
import { request } from "../api.js";
import { language, say } from "../i18n.js";
import { holdSeat } from "../live/seats.js";
import { lostConnection, noAnswer } from "../recovery.js";
import { go, here } from "../router.js";
import { noteTurn, refreshTurns } from "../slow/own-turns.js";

const RETRY_MS = 1000;
// A phone that has changed its network is not told that its socket is dead, so it must ping.
const PING_AFTER_MS = 6000;
const TIMEOUT_MS = 8000;
/** Asking again cannot help after these errors. */
const FINAL_ERRORS = ["no_such_game", "damaged_game"];
/** A server may come back at any time, but a worker that fails so often in a row will go on failing. */
const MOST_FAILURES = hasServer ? Infinity : 3;

/** @typedef {Inputs<"POST /tables/{key}/actions">["body"]} Action */

/**
 * The table of a game page. A seat at a live one, unless it is slow, is held while other pages are
 * shown. When a rematch is agreed, the players and the watchers go to its table.
 * @param {string} id
 */
export function useTable(id) {
  const connection = useConnection(id);
  const { table, invitation, isGone } = connection;
  const live = (table ?? invitation)?.setup.live;
  const isSeated = hasServer && !isGone && Boolean(live?.seat) && !live?.days;
  const hasChoice = Boolean(table?.turn || table?.cube_choices.length || table?.offer);
  const isOwnTurn = table && live?.seat ? hasChoice && table.awaited === live.seat : null;
  useEffect(() => void (isOwnTurn !== null && noteTurn(id, isOwnTurn)), [id, isOwnTurn]);
  useEffect(() => void (live?.days && refreshTurns()), [isOwnTurn, table?.rematch?.id]);
  const sequel = table?.rematch?.is_agreed ? table.rematch.id : "";
  const isKnown = Boolean(table || invitation || isGone);
  useEffect(
    () => void (isKnown && holdSeat(id, isSeated && !sequel)),
    [id, isKnown, isSeated, sequel],
  );
  // Whoever opens the table later has come to see this match, and not the next.
  const follows = useRef(false);
  follows.current ||= Boolean(table && !sequel);
  useEffect(() => {
    if (sequel && follows.current && here().pathname === `/game/${id}`) go(`/game/${sequel}`);
  }, [sequel]);
  return connection;
}

/** @param {string} id */
export function useConnection(id) {
  const [table, setTable] = useState(/** @type {Table | null} */ (null));
  const [status, setStatus] = useState({
    serverError: "",
    isLost: false,
    isGone: false,
    isEngineReady: true,
    invitation: /** @type {Invitation | null} */ (null),
  });
  const connection = useRef(/** @type {ReturnType<typeof connect> | null} */ (null));

  /** Keep the newer table, since an HTTP answer and a socket's message can arrive in either order. @param {Table} next */
  const receive = (next, isFirstMessage = false) =>
    setTable((known) =>
      known && !isFirstMessage && known.version > next.version
        ? known
        : { ...next, received: performance.now() },
    );

  useEffect(() => {
    let [retry, failures, serverError, isFinal, wasInvited] = [0, 0, "", false, false];
    function open() {
      serverError = "";
      let isFirst = true; // the server may have been restored to an earlier state
      connection.current = connect(
        id,
        (change) => {
          if (change.table) receive(change.table, isFirst);
          isFirst &&= !change.table;
          if (change.table) failures = 0;
          if (change.error?.code === "signed_out") dispatchEvent(new Event("unrecognised"));
          const isClosed = wasInvited && change.error?.code === "no_such_game";
          if (!change.error) wasInvited = Boolean(change.invitation?.setup.live);
          serverError = isClosed ? say("web.live.closed") : (change.error?.message ?? "");
          isFinal = FINAL_ERRORS.includes(change.error?.code ?? "");
          setStatus({
            serverError,
            isLost: false,
            isGone: isFinal,
            isEngineReady: change.engine_is_ready,
            invitation: change.invitation,
          });
        },
        (clock) => setTable((known) => known && { ...known, clock, received: performance.now() }),
        () => {
          setStatus((last) => ({ ...last, serverError, isLost: true }));
          if (isFinal || ++failures >= MOST_FAILURES) return;
          retry = setTimeout(open, RETRY_MS * (1 + Math.random()));
        },
      );
    }
    open();
    return () => {
      clearTimeout(retry);
      connection.current?.close();
    };
  }, [id, language]);

  /** Send an action. The promise settles once the resulting table has been received. @param {Action} action */
  const act = (action) =>
    connection.current?.send(JSON.stringify(action)) ??
    request("POST /tables/{key}/actions", { key: id, body: action }).then(receive);

  const { serverError, isLost, ...rest } = status;
  const connectionError = serverError || (isLost ? whileLost(table) : "");
  return { table, receive, act, connectionError, ...rest };
}

/** @param {Table | null} table */
function whileLost(table) {
  if (!hasServer) return noAnswer();
  return say(table?.clock && table.awaited ? "web.reconnecting.clock" : "web.reconnecting");
}

/**
 * @param {string} id
 * @param {(change: Change) => void} onChange
 * @param {(clock: Table["clock"]) => void} onClock
 * @param {() => void} onDisconnect
 */
function connect(id, onChange, onClock, onDisconnect) {
  const socket = openSocket(id, onMessage, onLost);
  /** @type {((error?: string) => void)[]} */
  const unanswered = [];
  /** @type {PastTurn[]} */
  let turns = [];
  // A server speaks first, so until then silence needs no ping to be a fault.
  let silenceTimer = hasServer ? setTimeout(onLost, TIMEOUT_MS) : 0;
  const ping = () => void send("ping")?.catch(() => {});
  document.addEventListener("visibilitychange", ping);
  addEventListener("online", ping);
  function close(complain = noAnswer) {
    clearTimeout(silenceTimer);
    document.removeEventListener("visibilitychange", ping);
    removeEventListener("online", ping);
    socket.close();
    for (const settle of unanswered.splice(0)) settle(complain());
  }
  function onLost() {
    close(lostConnection);
    onDisconnect();
  }
  /** @param {string} data */
  function onMessage(data) {
    clearTimeout(silenceTimer);
    silenceTimer = setTimeout(ping, PING_AFTER_MS);
    /** @type {Change} the reply to a ping or to a refused action has only the field `answer` */
    const change = JSON.parse(data);
    const game = change.table?.game;
    if (game) game.turns = turns = [...turns.slice(0, game.turns_left_out), ...game.turns];
    if (change.table !== undefined) onChange(change);
    if (change.answer?.clock) onClock(change.answer.clock);
    if (change.answer) unanswered.shift()?.(change.answer.error?.message);
  }
  /** @param {string} text @returns {Promise<void> | undefined} nothing if the socket is not open */
  function send(text) {
    if (!socket.isOpen()) return;
    socket.send(text);
    const timer = hasServer ? setTimeout(onLost, TIMEOUT_MS) : 0;
    return new Promise((resolve, reject) =>
      unanswered.push((error) => {
        clearTimeout(timer);
        if (error) reject(new Error(error));
        else resolve();
      }),
    );
  }
  return { send, close };
}
