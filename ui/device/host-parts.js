// What the site adds to the pages. Its import map puts this module in the place of ../host-parts.js.

import { html } from "../html.js";
import { isAwaited, start, startUp } from "./host.js";
import { FlightMode } from "./flight-mode.js";
import { StorageState, checkStorage } from "./persistence.js";
import { install, watchForUpdates } from "./updates.js";

export { fetchNets, useNets } from "./nets.js";
export { Notices } from "./notices.js";
export { StartProgress } from "./start-progress.js";

// The rest of the site is fetched so long after Python has started, or after a game has begun.
const IDLE_MS = 15_000;
const IN_A_GAME_MS = 3000;

// Where nothing has to be downloaded, the worker does not delay the first page.
const startsAtOnce = navigator.serviceWorker?.controller && document.getElementById("app");
if (startsAtOnce) start();

export const isAnswering = () => startUp.hasAnswered;

/** A slow device may still be starting its first game, which the downloads must not delay. */
function installIfIdle() {
  if (isAwaited()) setTimeout(installIfIdle, IN_A_GAME_MS);
  else install();
}

export function afterFirstPage() {
  if (!startsAtOnce) {
    if (document.hidden) start();
    else requestAnimationFrame(() => setTimeout(start));
  }
  addEventListener("device", function onceReady() {
    if (!startUp.isReady) return;
    removeEventListener("device", onceReady);
    if (matchMedia("(display-mode: standalone)").matches) install();
    else setTimeout(installIfIdle, IDLE_MS);
  });
  addEventListener("online", () => startUp.failure && start());
  watchForUpdates();
  checkStorage();
}

export const afterGameBegins = () => void setTimeout(install, IN_A_GAME_MS);

export const HostSettings = () => html`<${FlightMode} /><${StorageState} />`;
