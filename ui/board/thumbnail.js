// A small, plain picture of a position, which is cheap enough to draw by the dozen.

import { html } from "../html.js";

const [COLUMN, RAIL, HEIGHT, REACH] = [10, 5, 100, 39];
const WIDTH = 13 * COLUMN + 2 * RAIL;
const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);

/** @param {number} point as White counts @param {number} depth from its edge */
function spot(point, depth, aside = 0) {
  const column = point <= 12 ? 12 - point : point - 13;
  const x = RAIL + COLUMN * (column + (column < 6 ? 0.5 : 1.5)) + aside;
  return [x, point > 12 ? RAIL + depth : HEIGHT - RAIL - depth];
}

const TRIANGLES = [0, 1].map((odd) =>
  POINTS.filter((point) => point % 2 === odd)
    .map((point) => `M${spot(point, 0, -4.7)} ${spot(point, REACH)} ${spot(point, 0, 4.7)}z`)
    .join(""),
);

/** @param {{stacks: Stacks, felt: string, game?: string, emblem?: string}} props an emblem is a few digits */
export function Thumbnail({ stacks, felt, game, emblem }) {
  const checkers = POINTS.flatMap((point) =>
    [...(stacks[point] ?? "")].map((letter, index, all) => {
      const [cx, cy] = spot(point, 4.6 + index * Math.min(8.8, 35.2 / (all.length - 1)));
      return html`<circle class=${letter === "w" ? "white" : "black"} r="4.4" ...${{ cx, cy }} />`;
    }),
  );
  const hit = [...`${stacks["white-bar"] ?? ""}${stacks["black-bar"] ?? ""}`].map(
    (letter, index, all) => {
      const cy = HEIGHT / 2 + (index - (all.length - 1) / 2) * Math.min(8.8, 80 / all.length);
      const colour = letter === "w" ? "white" : "black";
      return html`<circle class=${colour} r="4.4" cx=${WIDTH / 2} cy=${cy} />`;
    },
  );
  const wide = 10 + 4.8 * (emblem?.length ?? 0);
  const middle = RAIL + 10.5 * COLUMN;
  return html`<svg
    class="thumbnail"
    data-felt=${felt}
    data-game=${game}
    viewBox="0 0 ${WIDTH} ${HEIGHT}"
    aria-hidden="true"
  >
    <rect class="frame" width=${WIDTH} height=${HEIGHT} rx="5" />
    ${[0, 7].map((column) => html`<rect class="field" x=${RAIL + column * COLUMN} y=${RAIL} width=${6 * COLUMN} height=${HEIGHT - 2 * RAIL} />`)}
    <path class="point" d=${TRIANGLES[0]} />
    <path class="point odd" d=${TRIANGLES[1]} />
    ${checkers} ${hit}
    ${
      emblem &&
      html`<rect x=${middle - wide / 2} y="41" width=${wide} height="18" rx="4" fill="#8f261b" />
        <text x=${middle} y="54.5">${emblem}</text>`
    }
  </svg>`;
}
