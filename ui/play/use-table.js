// A table, kept in step with the server through restarts and lost connections.

import { useEffect, useRef, useState } from "preact/hooks";
import { API, request } from "../api.js";
import { language, say } from "../words.js";

const RETRY_MS = 1000;
// A phone that has changed its network is not told that its socket is dead, so it must ask.
const SILENCE_MS = 6000;
const PATIENCE_MS = 8000;

/** @param {string} id */
export function useTable(id) {
  const [table, setTable] = useState(/** @type {Table | null} */ (null));
  const [news, setNews] = useState({
    trouble: "",
    isWarm: true,
    invitation: /** @type {Invitation | null} */ (null),
  });
  const line = useRef(/** @type {ReturnType<typeof connect> | null} */ (null));

  /** An answer and a message can overtake each other. @param {Table} next */
  const receive = (next, isAfresh = false) =>
    setTable((known) =>
      known && !isAfresh && known.version > next.version
        ? known
        : { ...next, received: performance.now() },
    );

  useEffect(() => {
    let [retry, complaint] = [0, ""];
    function open() {
      complaint = "";
      let isFirst = true; // the server may have been restored to an earlier state
      line.current = connect(
        id,
        (change) => {
          if (change.table) receive(change.table, isFirst);
          isFirst &&= !change.table;
          complaint = change.error?.message ?? "";
          setNews({
            trouble: complaint,
            isWarm: change.engine_is_ready,
            invitation: change.invitation,
          });
        },
        () => {
          setNews((last) => ({ ...last, trouble: complaint || say("web.reconnecting") }));
          retry = setTimeout(open, RETRY_MS * (1 + Math.random()));
        },
      );
    }
    open();
    return () => {
      clearTimeout(retry);
      line.current?.hangUp();
    };
  }, [id, language]);

  /** Settles once the table that follows from an action has been received. @param {object} action */
  const act = (action) =>
    line.current?.send(JSON.stringify(action)) ??
    request(`/tables/${id}/actions`, action).then(receive);

  return { table, receive, act, ...news };
}

/** @param {string} id @param {(change: any) => void} onChange @param {() => void} onLoss */
function connect(id, onChange, onLoss) {
  const origin = location.origin.replace(/^http/, "ws");
  const socket = new WebSocket(`${origin}${API}/tables/${id}/changes?language=${language}`);
  /** @type {((error: string) => void)[]} */
  const unanswered = [];
  /** @type {PastTurn[]} */
  let turns = [];
  let silence = 0;
  const ping = () => void send("ping")?.catch(() => {});
  document.addEventListener("visibilitychange", ping);
  function hangUp() {
    clearTimeout(silence);
    document.removeEventListener("visibilitychange", ping);
    socket.onclose = socket.onmessage = null;
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
    for (const settle of unanswered.splice(0)) settle(say("web.no_connection"));
  }
  function lose() {
    hangUp();
    onLoss();
  }
  socket.onclose = lose;
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(ping, SILENCE_MS);
    const change = JSON.parse(data);
    const game = change.table?.game;
    if (game) game.turns = turns = [...turns.slice(0, game.turns_left_out), ...game.turns];
    if ("table" in change) onChange(change);
    if (change.answer) unanswered.shift()?.(change.answer.error?.message);
  };
  /** @param {string} text @returns {Promise<void> | undefined} nothing if the socket is not open */
  function send(text) {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(text);
    const timer = setTimeout(lose, PATIENCE_MS);
    return new Promise((resolve, reject) =>
      unanswered.push((error) => {
        clearTimeout(timer);
        if (error) reject(new Error(error));
        else resolve();
      }),
    );
  }
  return { send, hangUp };
}
