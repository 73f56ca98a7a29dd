// A player's clock. The server keeps the time; this only counts down from its last message.
// It goes on without a connection, as the server's does, and the next message sets it right.

import { useEffect, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { classes, html } from "../html.js";
import { say } from "../i18n.js";
import { SLOW_LOW_MS, daysAndHours } from "../slow/time.js";

const [TICK_MS, SLOW_TICK_MS] = [250, 10_000];
const LOW_MS = 20_000;

/** @param {{table: Table, colour: Colour}} props */
export function Clock({ table: { clock, awaited, received = 0, setup }, colour }) {
  const [now, setNow] = useState(0);
  const isRunning = awaited === colour;
  const isSlow = Boolean(setup.live?.days);
  useEffect(() => {
    const tick = isSlow ? SLOW_TICK_MS : TICK_MS;
    const timer = isRunning ? setInterval(() => setNow(performance.now()), tick) : 0;
    return () => clearInterval(timer);
  }, [isRunning]);
  const delayLeft = isRunning ? (clock?.delay ?? 0) - Math.max(now - received, 0) : 0;
  const left = Math.max((clock?.reserves[colour] ?? 0) + Math.min(delayLeft, 0), 0);
  const seconds = Math.ceil(left / 1000);
  const isLow = isRunning && left < (isSlow ? SLOW_LOW_MS : LOW_MS);
  useAnnouncement(isLow && setup.live?.seat === colour ? say("web.live.low_time") : "");
  return html`<span role="timer" class=${classes({ clock: true, running: isRunning, low: isLow })}>
    ${isSlow ? daysAndHours(left) : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`}
    ${delayLeft > 0 && html`<small>+${Math.ceil(delayLeft / 1000)}</small>`}
  </span>`;
}
