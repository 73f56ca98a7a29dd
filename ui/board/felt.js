// What lies under the checkers: the frame, the points, their names, and the count of each tray.

import { classes, html } from "../html.js";
import { settings } from "../settings.js";

/**
 * @param {object} props
 * @param {import("./geometry.js").Geometry} props.geometry
 * @param {import("./names.js").Names} props.names
 * @param {Stacks} props.stacks
 */
export function Felt({ geometry, names, stacks }) {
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
      ${placesOf("off").map((place) => html`<text ...${geometry.label(place)}>${stacks[place]?.length || ""}</text>`)}
    </g>
  `;
}
