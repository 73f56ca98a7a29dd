// The time that is left for a move of a slow game.

import { language } from "../i18n.js";

export const SLOW_LOW_MS = 3 * 3_600_000;

/**
 * Write it as days and hours, or on the last day as hours and minutes.
 * @param {number} milliseconds @param {"narrow" | "short"} unitDisplay
 */
export function daysAndHours(milliseconds, unitDisplay = "narrow") {
  const minutes = Math.ceil(milliseconds / 60_000);
  const hours = Math.floor(minutes / 60);
  const parts =
    hours >= 24
      ? { day: Math.floor(hours / 24), hour: hours % 24 }
      : { hour: hours, minute: minutes % 60 };
  return Object.entries(parts)
    .filter(([unit, count]) => count || (unit === "minute" && !minutes))
    .map(([unit, count]) => count.toLocaleString(language, { style: "unit", unit, unitDisplay }))
    .join(" ");
}
