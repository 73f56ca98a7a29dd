import { html } from "../html.js";
import { translation } from "./geometry.js";

const UNTURNED_FACE = 64; // a real cube has no 1

/**
 * @param {object} props
 * @param {import("./geometry.js").Geometry} props.geometry
 * @param {Colour} props.bottom
 * @param {Schemas["ShownCube"]} props.cube
 */
export function DoublingCube({ geometry, bottom, cube: { value, owner, offered_to: offeredTo } }) {
  const spot = offeredTo
    ? geometry.dice(offeredTo === bottom)
    : geometry.cube(owner && `${owner}-off`);
  const size = geometry.die * (offeredTo ? 1.2 : 0.9);
  const face = String(value > 1 ? value : UNTURNED_FACE);
  return html`<g class="cube" style=${{ transform: `${translation(spot)} scale(${size / 100})` }}>
    <rect x="-50" y="-50" width="100" height="100" rx="16" />
    <text font-size=${Math.min(62, 125 / face.length)}>${face}</text>
  </g>`;
}
