// What stays put: the frame, the points and their names.

import { classes, html } from "../html.js";
import { settings } from "../settings.js";

/** @param {{geometry: import("./geometry.js").Geometry, names: import("./names.js").Names}} props */
export function Felt({ geometry, names }) {
  const { width, height, diameter, rail, slots, upright } = geometry;
  /** @param {string} kind */
  const placesOf = (kind) => Object.keys(slots).filter((place) => slots[place].kind === kind);
  /** @param {Place} place */
  const corners = (place) => geometry.triangle(place).map(({ x, y }) => `${x},${y}`);
  const named = settings.numbers === "none" ? [] : placesOf("point");
  return html`
    <rect class="frame" width=${width} height=${height} rx=${diameter * 0.26} />
    ${geometry.fields.map((box) => html`<rect class="field" ...${box} rx="2" />`)}
    ${placesOf("off").map((place) => html`<rect class="tray" ...${geometry.tray(place)} rx="3" />`)}
    ${placesOf("point").map(
      (place) =>
        html`<polygon
          class=${classes({ point: true, odd: Number(place) % 2 })}
          points=${corners(place).join(" ")}
        />`,
    )}
    <g class="labels" font-size=${upright ? rail * 0.45 : Math.max(10.5, rail * 0.52)}>
      ${named.map((place) => html`<text ...${geometry.label(place)}>${names.point(place)}</text>`)}
    </g>
  `;
}
