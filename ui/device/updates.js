// Installing the service worker, and changing to a new version. service-worker.js has the rules.

import { say } from "../i18n.js";
import { announceChange } from "./changes.js";
import { siteUrl } from "./files.js";

const LOOK_AGAIN_MS = 3_600_000;

/** Private windows of some browsers have none. @type {ServiceWorkerContainer | undefined} */
const workers = navigator.serviceWorker;
const SCRIPT = siteUrl("service-worker.js");

export const installation = {
  /** @type {"unsupported" | "absent" | "installing" | "installed"} */
  state: workers ? "absent" : "unsupported",
  /** A new version that is whole, and waits to take over. @type {ServiceWorker | null} */
  update: null,
};

/** @param {ServiceWorkerRegistration} registration */
function follow(registration) {
  function look() {
    const { active, waiting, installing } = registration;
    for (const each of [active, waiting, installing]) if (each) each.onstatechange = look;
    installation.state = active ? "installed" : (waiting ?? installing) ? "installing" : "absent";
    installation.update = active && waiting;
    announceChange();
  }
  registration.onupdatefound = look;
  look();
}

let isDue = false;

/** Have the whole site fetched in the background, unless that is done or under way. */
export function install() {
  isDue = true;
  if (installation.state === "absent") workers?.register(SCRIPT).then(follow, () => {});
}

export async function watchForUpdates() {
  addEventListener("online", () => isDue && install());
  addEventListener("appinstalled", install);
  // A site in a folder above ours has a registration that covers this page too.
  const own = () =>
    workers?.getRegistration().then(
      (found) => (found?.scope === siteUrl("") ? found : undefined),
      () => undefined,
    );
  // Browsers look for a new version when a page is loaded, but a phone keeps an app open for weeks.
  let lookedAt = Date.now();
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden || Date.now() - lookedAt < LOOK_AGAIN_MS) return;
    lookedAt = Date.now();
    (await own())?.update().catch(() => {});
  });
  const registration = await own();
  if (registration) follow(registration);
}

/** Change to the version that waits, and reload. It is refused while another tab is open. */
export async function applyUpdate() {
  const { update } = installation;
  if (!update) return;
  const { port1, port2 } = new MessageChannel();
  const hasEnded = new Promise((resolve) =>
    update.addEventListener("statechange", () => update.state !== "activating" && resolve(true)),
  );
  const isAgreed = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  update.postMessage("take over", [port2]);
  if (!(await Promise.race([isAgreed, hasEnded]))) throw new Error(say("web.update.other_tabs"));
  await hasEnded;
  location.reload();
}
