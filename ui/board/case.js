// The board's case, field and points. It is drawn lying flat, and then turned as the geometry says.

import { useId } from "preact/hooks";
import { html } from "../html.js";
import { Grain, Inlay } from "./inlay.js";

/**
 * @typedef {object} Plan of a case that lies flat, in pixels
 * @property {number} length
 * @property {number} breadth
 * @property {number} rail
 * @property {number} column
 * @property {number} diameter
 * @property {number} reach
 * @property {number} bar the x of its middle
 * @property {import("./geometry.js").Box[]} fields
 * @property {import("./geometry.js").Box[]} trays
 * @property {{x: number, far: boolean, isOdd: boolean}[]} points
 */

/** @param {{geometry: import("./geometry.js").Geometry, felt: string}} props */
export function Case({ geometry, felt }) {
  const id = useId();
  const plan = geometry.plan;
  const { length, breadth, diameter, fields, trays } = plan;
  const outline = { width: length, height: breadth, rx: diameter * 0.26 };
  const isPlain = felt === "slate";
  const texture = (/** @type {string} */ name) => `url(#${id}-${name})`;
  return html`<svg
    class="case"
    width=${geometry.width}
    height=${geometry.height}
    aria-hidden="true"
  >
    <defs>
      ${felt === "wood" ? html`<${Grain} id=${id} scale=${diameter / 46} />` : html`<${Weave} id=${id} />`}
      <radialGradient id="${id}-light" r="0.75">
        <stop offset="0" stop-color="#fff" stop-opacity="0.16" />
        <stop offset="0.6" stop-color="#fff" stop-opacity="0" />
        <stop offset="0.6" stop-opacity="0" />
        <stop offset="1" stop-opacity="0.22" />
      </radialGradient>
    </defs>
    <g transform=${geometry.turning}>
      <rect class="frame" ...${outline} />
      ${!isPlain && html`<rect fill=${texture("frame")} ...${outline} />`}
      ${trays.map((box) => html`<rect class="tray" ...${box} rx="3" />`)}
      ${fields.map((box) => html`<rect class="field" ...${box} />`)}
      ${felt === "wood" ? html`<${Inlay} ...${plan} />` : html`<${Points} ...${plan} isSewn=${!isPlain} />`}
      ${
        !isPlain &&
        html`${fields.map((box) => html`<rect fill=${texture("field")} ...${box} /><rect fill=${texture("light")} ...${box} />`)}
          ${[...fields, ...trays].map((box) => html`<${Recess} box=${box} depth=${diameter / 30} />`)}
          <${Joinery} ...${plan} />`
      }
    </g>
  </svg>`;
}

/** The texture of cloth, and of the leather around it. @param {{id: string}} props */
const Weave = ({ id }) =>
  html`<pattern id="${id}-field" width="4" height="4" patternUnits="userSpaceOnUse">
      <path d="M0 0h2v1H0zM2 2h2v1H2z" fill="#fff" opacity="0.05" />
      <path d="M2 0h1v2H2zM0 2h1v2H0z" opacity="0.07" />
    </pattern>
    <pattern id="${id}-frame" width="7" height="6" patternUnits="userSpaceOnUse">
      <path d="M1 1h2v1H1zM4 4h2v1H4z" fill="#fff" opacity="0.035" />
      <path d="M4 0h1v2H4zM1 3h1v2H1z" opacity="0.16" />
    </pattern>`;

/** @param {Plan & {isSewn: boolean}} props */
function Points({ points, breadth, rail, reach, column, isSewn }) {
  return points.map(({ x, far, isOdd }) => {
    /** @param {number} half @param {number} from @param {number} to */
    const triangle = (half, from, to) => {
      const [base, tip] = [from, to].map((depth) => (far ? rail + depth : breadth - rail - depth));
      return `M${x - half} ${base}L${x} ${tip}L${x + half} ${base}`;
    };
    return html`<path
        class="point ${isOdd ? "odd" : ""}"
        d=${triangle(0.48 * column, 0, 0.98 * reach)}
      />
      ${isSewn && html`<path class="seam" d=${triangle(0.41 * column, 0, 0.84 * reach)} />`}`;
  });
}

/** The shadow of a wall, as rings that fade inwards. A blur would be slow to draw. @param {{box: import("./geometry.js").Box, depth: number}} props */
const Recess = ({ box: { x, y, width, height }, depth }) =>
  [1, 2, 3.5, 5.5].map((steps) => {
    const wide = steps * depth;
    const inner = { x: x + wide / 2, y: y + wide / 2, width: width - wide, height: height - wide };
    return html`<rect class="recess" ...${inner} stroke-width=${wide} />`;
  });

/** The bevel of the rim, and the hinges on which the two halves fold. @param {Plan} plan */
function Joinery({ length, breadth, bar, column, diameter }) {
  const [wide, long] = [0.2 * column, 0.62 * diameter];
  const hinge = (/** @type {number} */ y) =>
    html`<g class="hinge" transform="translate(${bar} ${y})">
      <rect x=${-wide} y=${-long} width=${2 * wide} height=${2 * long} rx=${wide / 3} />
      <path
        d="M0 ${-long}V${long}"
        stroke-width=${wide / 2}
        stroke-dasharray="${0.38 * long} ${0.025 * long}"
      />
      ${[-0.65, 0, 0.65].flatMap((along) =>
        [-0.62, 0.62].map(
          (side) => html`<circle cx=${side * wide} cy=${along * long} r=${wide / 7} />`,
        ),
      )}
    </g>`;
  return html`<rect
      class="bevel"
      x="1"
      y="1"
      width=${length - 2}
      height=${breadth - 2}
      rx=${diameter * 0.24}
    />
    <path class="crease" d="M${bar} 0V${breadth}" />
    ${[0.18, 0.82].map((share) => hinge(share * breadth))}`;
}
