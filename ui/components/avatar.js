// Who plays: a face for each level of the bot, and a checker for a person.

import { html } from "../html.js";

const [INK, CREAM] = ["#2a1f17", "#fdf3dc"];

/** @param {string} fill @param {string} d */
const shape = (fill, d) => html`<path fill=${fill} d=${d} />`;
/** @param {string} stroke @param {number} width @param {string} d */
const line = (stroke, width, d) =>
  html`<path fill="none" stroke=${stroke} stroke-width=${width} d=${d} />`;
/** @param {string} fill @param {number} r @param {number} cy */
const round = (fill, r, cy) => html`<circle fill=${fill} r=${r} cy=${cy} />`;
/** @param {number} x @param {number} y */
const eye = (x, y, size = 4.4) => [
  line(INK, size, `M${x} ${y}h0`),
  line("#fff", size / 3.4, `M${x + 0.7} ${y - 0.7}h0`),
];

/** Each face's ground, its middle, and its right half, which is drawn mirrored too. @type {Record<string, () => [string, Child, Child]>} */
const FACES = {
  beginner: () => [
    "#bfe0d8",
    [
      line("#f5c332", 2.6, "M0-10q-1-6-5-7M0-10q0-6 3-8"),
      round("#f9d048", 15.5, 4),
      shape("#e8762c", "M-4.5 5.5 0 3l4.5 2.5L0 10.5z"),
    ],
    [eye(6.5, 0.5), line("#f4a259", 5, "M10.5 7h0")],
  ],
  casual: () => [
    "#f1d3a8",
    [
      shape("#7d8791", "M-17 5c0-19 34-19 34 0 0 17-34 17-34 0"),
      shape("#e9a3a0", "M-2.4 5h4.8L0 8z"),
      line("#59626b", 1.8, "M0-8v4"),
    ],
    [
      shape("#7d8791", "M4-8 15-17l1.5 19z"),
      shape("#e9a3a0", "M9-8l4.5-4 .5 8z"),
      line("#59626b", 1.8, "M4-7.5v3"),
      line(INK, 1.6, "M4.5 2q3-3.4 6 0"),
      line(INK, 1.1, "M0 8q2 3.5 4.5 1"),
      line(CREAM, 0.8, "M10 7l10-1M10 9.5l9 2"),
    ],
  ],
  intermediate: () => [
    "#cfdcae",
    [shape("#dc6b2a", "M-18 4C-15-14 15-14 18 4L0 19z")],
    [
      shape("#dc6b2a", "M4-8 16-19l1 20z"),
      shape("#57301b", "M9.5-8 14.5-13l.3 9z"),
      shape(CREAM, "M18 4Q5 2-.2 17v2Q12 14 18 4"),
      eye(7, 1.5, 3.8),
      line(INK, 4.2, "M0 17h.5"),
    ],
  ],
  expert: () => [
    "#39506b",
    [
      shape("#94673f", "M-16 2c0-20 32-20 32 0v9c-5 15-27 15-32 0z"),
      shape("#f0a81d", "M-2.8 5h5.6L0 12.5z"),
      line(CREAM, 1, "M-2 18l2 2 2-2"),
    ],
    [
      shape("#6b4526", "M-.2-5Q8-12 17-16l-2 11z"),
      line(CREAM, 15, "M7.5 0h0"),
      line("#f0a81d", 9.5, "M7.5 0h0"),
      eye(7.5, 0, 5.6),
      line(CREAM, 1, "M4 14l2 2 2-2"),
    ],
  ],
  champion: () => [
    "#8f261b",
    [
      line("#b8691f", 12, "M0-11 9-8 13 0 13 9 7 15 0 17-7 15-13 9-13 0-9-8z"),
      round("#f0b85a", 12.5, 4),
      shape("#ffd84d", "M-8-8l-2-11 6 4 4-7 4 7 6-4-2 11z"),
    ],
    [
      line("#f0b85a", 6, "M10.5-5h0"),
      line(CREAM, 7, "M2.8 10h0"),
      shape(INK, "M-.2 5H3.4L-.2 9z"),
      eye(5.2, 1.5, 3.2),
      line("#7a4313", 1.2, "M3-1.6l4.5-1"),
    ],
  ],
};

/** @param {{level?: string | null, colour?: Colour}} props a bot wears its colour as a badge */
export function Avatar({ level, colour }) {
  const [ground, middle, half] = (level && FACES[level]?.()) || [];
  return html`<span class="avatar">
    ${
      ground &&
      html`<svg viewBox="-24 -24 48 48" aria-hidden="true">
        ${shape(ground, "M-24-24h48v48h-48z")}${middle}${half}
        <g transform="scale(-1 1)">${FACES[level ?? ""]()[2]}</g>
      </svg>`
    }
    ${colour && html`<span class="disc ${colour}"></span>`}
  </span>`;
}
