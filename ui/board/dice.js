import { useLayoutEffect, useRef } from "preact/hooks";
import { classes, html } from "../html.js";
import { translation } from "./geometry.js";
import { lasting } from "./motion.js";

/** @typedef {{colour: Colour, value: number, used: boolean}} Die */

const SPACING = 1.18;
const THROW_MS = 560;
const TILTS = [-4, 3, -2, 5];
/** The pips of each face, as cells of a grid of three by three. A die yet to be rolled is a 0. */
const FACES = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {Colour} colour
 * @param {number[]} values in the order shown
 * @param {Step[]} steps that have been played
 * @param {boolean} isOver whether the rest cannot be played either
 * @returns {Die[]}
 */
export function diceAfter(colour, values, steps, isOver) {
  const played = steps.map(({ die }) => die);
  return values.map((value) => {
    const at = played.indexOf(value);
    if (at >= 0) played.splice(at, 1);
    return { colour, value, used: isOver || at >= 0 };
  });
}

/** @param {Colour} colour */
export const unrolledDice = (colour) => diceAfter(colour, [0, 0], [], false);

/** @param {import("./geometry.js").Geometry} geometry @param {Die[]} dice @param {Colour} bottom */
export function diceArea(geometry, dice, bottom) {
  const { x, y } = geometry.dice(dice.some(({ colour }) => colour === bottom));
  const [width, height] = [(dice.length * SPACING + 0.1) * geometry.die, 1.24 * geometry.die];
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/**
 * @param {object} props
 * @param {import("./geometry.js").Box} props.area
 * @param {number} props.size
 * @param {Die[]} props.dice
 * @param {Colour} props.bottom
 * @param {string} [props.thrown] the dice tumble whenever it changes
 */
export function Dice({ area, size, dice, bottom, thrown }) {
  return dice.map((die, index) => {
    const x = area.x + area.width / 2 + (index - (dice.length - 1) / 2) * SPACING * size;
    const props = {
      ...{ ...die, index, size },
      spot: { x, y: area.y + area.height / 2 },
      way: die.colour === bottom ? 1 : -1,
      thrown: die.value ? thrown : undefined,
    };
    return html`<${OneDie} key=${index} ...${props} />`;
  });
}

/** @param {Die & {index: number, size: number, spot: import("./geometry.js").Spot, way: number, thrown?: string}} props */
function OneDie({ colour, value, used, index, size, spot, way, thrown }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const [node, duration] = [element.current, lasting(THROW_MS + 70 * (index % 2))];
    if (!node || !thrown || !duration) return;
    // A double's other two dice only appear once the thrown ones have landed.
    if (index > 1) return void node.animate({ opacity: [0, 0, 0, 0, 1] }, 1.3 * duration);
    const [x, y] = [(index ? 0.9 : -0.5) * size, way * 2.6 * size];
    const bounces = [
      { transform: `translate(${x}px, ${y}px) scale(1.5)`, opacity: 0, easing: "ease-in" },
      {
        offset: 0.3,
        transform: `translate(${0.3 * x}px, ${0.2 * y}px)`,
        opacity: 1,
        easing: "ease-out",
      },
      {
        offset: 0.5,
        transform: `translate(${0.1 * x}px, ${-0.05 * y}px) scale(1.2)`,
        easing: "ease-in",
      },
      { offset: 0.72, transform: `translate(0, ${-0.07 * y}px)`, easing: "ease-in-out" },
      { transform: "none", opacity: 1 },
    ];
    const spin = `rotateX(${-way * 540}deg) rotateY(${index ? 270 : -450}deg) rotateZ(${index ? 110 : -80}deg)`;
    node.animate(bounces, duration);
    node.firstElementChild?.animate(
      { transform: [spin, "rotateX(0) rotateY(0) rotateZ(0)"] },
      { duration, easing: "cubic-bezier(0.2, 0.45, 0.35, 1)" },
    );
  }, [thrown]);
  // Opposite faces add up to seven.
  const sides = [1, 2, 3, 4, 5, 6].filter((face) => face !== value && face !== 7 - value);
  const faces = value && thrown ? [value, 7 - value, ...sides] : [value];
  return html`<div
    class=${classes({ die: true, [colour]: true, used })}
    style=${{ transform: `${translation(spot)} rotate(${TILTS[index]}deg)` }}
    aria-hidden="true"
  >
    <div ref=${element}><div>${faces.map((face) => html`<${Face} value=${face} />`)}</div></div>
  </div>`;
}

/** @param {{value: number}} props */
export const Face = ({ value }) =>
  html`<svg class="face" viewBox="-50 -50 100 100" aria-hidden="true">
    <path
      d=${FACES[value].map((cell) => `M${((cell % 3) - 1) * 25} ${Math.floor(cell / 3 - 1) * 25}h0`).join("")}
    />
  </svg>`;
