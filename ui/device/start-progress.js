import { useAnnouncement } from "../announce.js";
import { Button } from "../components/controls.js";
import { html } from "../html.js";
import { percent, say } from "../i18n.js";
import { useDeviceChanges } from "./changes.js";
import { isAwaited, start, startUp } from "./host.js";

const ANNOUNCED_STEPS = 4;

export const showsStartProgress = () =>
  isAwaited() && (!startUp.hasAnswered || Boolean(startUp.failure));

/** How far the worker's start has come. It lies over the page, so that nothing moves when it goes. */
export function StartProgress() {
  useDeviceChanges();
  const { loaded, total, failure } = startUp;
  const isShown = showsStartProgress();
  // Under a service worker, the files come from the device.
  const isDownloading = loaded < total && !navigator.serviceWorker?.controller;
  const share = isDownloading ? Math.floor((100 * loaded) / total) / 100 : undefined;
  const words = (/** @type {number | undefined} */ part) =>
    part === undefined
      ? say("web.start.starting")
      : say("web.start.downloading", { share: percent(part) });
  const step = share && Math.floor(share * ANNOUNCED_STEPS) / ANNOUNCED_STEPS;
  useAnnouncement(isShown && !failure ? words(step) : "");
  if (!isShown) return null;
  if (failure) {
    return html`<aside class="notice start failed" aria-label=${say("web.start.starting")}>
      <div role="alert">
        <p>${say("web.start.failed")}</p>
        <p class="quiet" lang="en">${failure.trim().split("\n").at(-1)}</p>
      </div>
      <${Button} primary label=${say("web.start.retry")} onClick=${start} />
    </aside>`;
  }
  return html`<aside class="notice start" aria-label=${say("web.start.starting")}>
    <label>
      ${words(share)}
      ${share === undefined ? html`<progress key="unknown" />` : html`<progress value=${share} />`}
    </label>
  </aside>`;
}
