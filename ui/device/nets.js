// Fetching the nets before the engine opens them, so that a page can say when one is missing.

import { useEffect, useState } from "preact/hooks";
import { rulesName, say } from "../i18n.js";
import { announceChange } from "./changes.js";
import { download, loadFileList } from "./files.js";
import { startUp } from "./host.js";

/** @typedef {import("./files.js").SiteFile} SiteFile */

/** The downloads that are running, by URL. @type {Map<string, Promise<unknown>>} */
export const downloads = new Map();

/** @param {SiteFile} net */
export function fetchNet(net) {
  if (!downloads.has(net.url)) {
    const forget = () => downloads.delete(net.url) && announceChange();
    downloads.set(net.url, download(net).finally(forget));
    announceChange();
  }
  return downloads.get(net.url);
}

/** @type {typeof import("../host-parts.js").fetchNets} */
export async function fetchNets(rules) {
  const [game, ...house] = rules.split("+");
  try {
    const { nets, lazy } = await loadFileList();
    const paths = house.map((word) => nets[`${game}+${word}`]).find(Boolean) ?? nets[game];
    await Promise.all(paths.map((path) => fetchNet(lazy[path])));
  } catch {
    throw new Error(say("web.device.no_net", { game: rulesName(game) }));
  }
}

/** @type {typeof import("../host-parts.js").useNets} */
export function useNets(rules) {
  const [failure, setFailure] = useState({ rules: "", message: "" });
  const [mayFetch, setMayFetch] = useState(startUp.isReady);
  useEffect(() => {
    const look = () => setMayFetch(startUp.isReady || startUp.loaded >= (startUp.total || 1));
    look();
    addEventListener("device", look);
    return () => removeEventListener("device", look);
  }, []);
  useEffect(() => {
    if (!mayFetch) return;
    let isWanted = true;
    const attempt = () =>
      fetchNets(rules)
        .then(
          () => "",
          (error) => error.message,
        )
        .then((message) => isWanted && setFailure({ rules, message }));
    attempt();
    addEventListener("online", attempt);
    return () => {
      isWanted = false;
      removeEventListener("online", attempt);
    };
  }, [rules, mayFetch]);
  return failure.rules === rules ? failure.message : "";
}
