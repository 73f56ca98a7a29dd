// A table, kept in step with the server through restarts and lost connections.

import { useEffect, useState } from "preact/hooks";
import { language, say } from "../words.js";

const RETRY_MS = 1000;

/** @param {string} id */
export function useTable(id) {
  const [table, setTable] = useState(/** @type {Table | null} */ (null));
  const [{ trouble, isWarm }, setLine] = useState({ trouble: "", isWarm: true });

  /** An answer and a message can overtake each other. @param {Table} next */
  const receive = (next) =>
    setTable((known) => (known && known.version >= next.version ? known : next));

  useEffect(() => {
    /** @type {WebSocket} */
    let socket;
    let retry = 0;
    function connect() {
      const origin = location.origin.replace(/^http/, "ws");
      socket = new WebSocket(`${origin}/api/tables/${id}/changes?language=${language}`);
      socket.onmessage = ({ data }) => {
        const change = JSON.parse(data);
        if (change.table) receive(change.table);
        setLine({ trouble: change.error?.message ?? "", isWarm: change.engine_is_ready });
      };
      socket.onclose = () => {
        setLine({ trouble: say("web.reconnecting"), isWarm: true });
        retry = setTimeout(connect, RETRY_MS);
      };
    }
    connect();
    return () => {
      clearTimeout(retry);
      socket.onclose = socket.onmessage = null;
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
      else socket.close();
    };
  }, [id, language]);

  return { table, receive, trouble, isWarm };
}
