// The woodwork of the nardy case: grain, two-tone points, rosettes and banding.

import { html } from "../html.js";

const TILE = { long: 420, wide: 150 };
const POINT_LENGTH = 0.84; // of a stack's reach, which leaves room for the rosette

/** Wavy lines in three weights. They tile, and are the same on every board. */
const FIBRES = [0, 1, 2].map((weight) => {
  const lines = Array.from({ length: 26 - 8 * weight }, (_, index) => {
    const start = TILE.wide * ((index * 0.618034 + weight * 0.37) % 1);
    const phase = (2 * Math.PI * start) / TILE.wide;
    const heights = Array.from({ length: 31 }, (_, step) => {
      const angle = (2 * Math.PI * step) / 30;
      const drift = 5 * Math.sin(angle + phase) + 1.6 * Math.sin(2 * angle - 2 * phase);
      return start + drift + 0.5 * Math.sin(3 * angle + index);
    });
    const line = (/** @type {number} */ shift) =>
      `M${heights.map((y, step) => `${(step * TILE.long) / 30} ${(y + shift).toFixed(1)}`).join(" ")}`;
    return line(0) + line(start < TILE.wide / 2 ? TILE.wide : -TILE.wide);
  });
  return lines.join("");
});

/** The patterns of the frame and of the field, whose grains cross. @param {{id: string, scale: number}} props */
export const Grain = ({ id, scale }) =>
  Object.entries({ frame: 0, field: 90 }).map(
    ([name, angle]) =>
      html`<pattern
        id="${id}-${name}"
        class="grain-of-${name}"
        width=${TILE.long}
        height=${TILE.wide}
        patternUnits="userSpaceOnUse"
        patternTransform="rotate(${angle}) scale(${scale})"
      >
        ${FIBRES.map((d, weight) => html`<path d=${d} stroke-width=${[0.6, 1.4, 5][weight]} opacity=${[1, 0.7, 0.4][weight]} />`)}
      </pattern>`,
  );

/** @param {import("./case.js").Plan} plan */
export function Inlay({ points, fields, breadth, rail, reach, column, diameter }) {
  const [half, tall] = [column / 2, POINT_LENGTH * reach];
  const side = `M0 0H${0.9 * half}C${0.86 * half} ${0.3 * tall} ${0.3 * half} ${0.62 * tall} 0 ${tall}z`;
  const [stud, cup] = [0.085 * diameter, 0.8 * half];
  const tip = `M0 ${tall - stud}l${stud} ${1.8 * stud}l${-stud} ${1.8 * stud}l${-stud} ${-1.8 * stud}z`;
  const scallop = `M${-half} 0V${cup}A${half} ${cup} 0 0 1 ${half} ${cup}V0z`;
  const band = Math.max(diameter * 0.085, 2.4);
  const radius = Math.min(breadth / 2 - rail - tall - 0.1 * diameter, 1.5 * diameter);
  return html`${points.map(
    ({ x, far, isOdd }) =>
      html`<g transform="translate(${x} ${far ? rail : breadth - rail}) scale(1 ${far ? 1 : -1})">
        <g class="point inlaid ${isOdd ? "odd" : ""}">
          <path d=${side} />
          <path class="lit" d=${side} transform="scale(-1 1)" />
          <path d=${tip} />
        </g>
        <path class="frame" d=${scallop} />
      </g>`,
  )}
  ${fields.map(({ x, y, width, height }) => {
    const around = { x: x - band / 2, y: y - band / 2, width: width + band, height: height + band };
    return html`<rect class="banding" ...${around} stroke-width=${band} />
      <rect
        class="banding chequers"
        ...${around}
        stroke-width=${0.5 * band}
        stroke-dasharray=${0.5 * band}
      />
      <${Rosette} x=${x + width / 2} y=${breadth / 2} radius=${radius} span=${0.44 * width} />`;
  })}`;
}

/** A star of sixteen rays in a ring, on a string of lozenges. @param {{x: number, y: number, radius: number, span: number}} props */
function Rosette({ x, y, radius, span }) {
  const end = (100 * span) / radius;
  /** @param {number} angle @param {number} long @param {string} kind */
  const ray = (angle, long, kind) =>
    html`<g class="point inlaid ${kind}" transform="rotate(${angle})">
      <path d="M0 0L13 31L0 ${long}z" />
      <path class="lit" d="M0 0L-13 31L0 ${long}z" />
    </g>`;
  const eight = [0, 45, 90, 135, 180, 225, 270, 315];
  return html`<g class="rosette" transform="translate(${x} ${y}) scale(${radius / 100})">
    ${[1, -1].map(
      (way) =>
        html`<g transform="scale(${way} 1)">
          <path class="string" d="M100 0H${end}" />
          ${[0.3, 0.62, 0.94].map((share, at) => {
            const size = 1 - 0.22 * at;
            return html`<path
              class="point ${at % 2 ? "odd" : ""}"
              d="M-16 0L0 8L16 0L0-8z"
              transform="translate(${100 + share * (end - 100)}) scale(${size})"
            />`;
          })}
        </g>`,
    )}
    <circle class="ground" r="98" />
    <circle class="string" r="90" stroke-width="7" pathLength="64" stroke-dasharray="1" />
    <circle class="string" r="83" />
    ${eight.map((angle) => ray(angle + 22.5, 64, ""))}
    ${eight.map((angle) => ray(angle, 80, "odd"))}
    <circle class="pearl" r="9" />
  </g>`;
}
