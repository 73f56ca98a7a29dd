import { classes, html } from "../html.js";
import { translation } from "./geometry.js";
import { useGlide } from "./motion.js";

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
  const element = useGlide(translation(spot), geometry);
  const face = String(value > 1 ? value : UNTURNED_FACE);
  return html`<div
    ref=${element}
    class=${classes({ cube: true, offered: offeredTo })}
    style=${{ transform: translation(spot), "--digits": Math.max(face.length, 2) }}
    aria-hidden="true"
  >
    <div>${face}</div>
  </div>`;
}
