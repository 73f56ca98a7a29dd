// The board: a picture under a grid of real buttons. It knows no rules: its props say
// what may be done.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { classes, html } from "../html.js";
import { settings } from "../settings.js";
import { list, say } from "../i18n.js";
import { Case } from "./case.js";
import { Checkers } from "./checkers.js";
import { DoublingCube } from "./cube.js";
import { Dice, diceArea } from "./dice.js";
import { Geometry } from "./geometry.js";
import { handleKey } from "./keyboard.js";
import { Arrows, Labels, Landings, Route, Vacated } from "./marks.js";
import { DICE, usePointer } from "./pointer.js";
import { BAR, arrivals } from "./stacks.js";

/**
 * @typedef {object} Scene
 * @property {import("./names.js").Names} names with the rules
 * @property {Colour} bottom
 * @property {Stacks} stacks
 * @property {import("./dice.js").Die[]} dice
 * @property {string} [thrown] the dice tumble whenever it changes
 * @property {{colour: Colour, steps: Step[]}} [last] the play to mark
 * @property {import("./marks.js").ShownPlay} [arrows]
 * @property {boolean} [showsRoute]
 * @property {import("../play/use-turn.js").Control | null} [control] left out if the board is only a picture
 * @property {Stakes["cube"]} [cube]
 * @property {string} [editing] the instructions for screen readers, if this is the position editor
 * @property {() => void} [onHint]
 * @property {(kind: string) => void} [beforeRoll] given while the player may roll or double
 */

export function focusBoard() {
  /** @type {HTMLElement | null} */ (document.querySelector(".place[tabindex='0']"))?.focus();
}

/** The board, which fills its container. @param {Scene} scene */
export function Board(scene) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const [size, setSize] = useState({ width: 0, height: 0, upright: false });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target, contentRect }]) => {
      // The style sheet goes by the window's shape, so that a longer message cannot turn the board.
      const upright = getComputedStyle(target).getPropertyValue("--upright") === "1";
      setSize({ width: contentRect.width, height: contentRect.height, upright });
    });
    observer.observe(/** @type {Element} */ (element.current));
    return () => observer.disconnect();
  }, []);
  const { rules } = scene.names;
  const clockwise = settings.direction === "clockwise";
  const geometry = useMemo(
    () => new Geometry(size, rules, scene.bottom, clockwise),
    [size, rules.name, scene.bottom, clockwise],
  );
  return html`<div class="board-container" ref=${element}>
    ${size.width > 0 && size.height > 0 && html`<${Surface} ...${scene} geometry=${geometry} />`}
  </div>`;
}

/** @param {Scene & {geometry: Geometry}} props */
function Surface(props) {
  const { geometry, names, bottom, stacks, dice, last, arrows, showsRoute, control, cube } = props;
  const { rules } = names;
  const { width, height, diameter, die, slab } = geometry;
  const { held, handlersFor } = usePointer(geometry, control ?? null, !props.editing);
  const gains = last ? arrivals(rules.tracks[last.colour], last.steps) : {};
  const area = diceArea(geometry, dice, bottom);
  const isPicture = control === undefined;
  const { felt } = settings;
  const lengths = {
    width,
    height,
    "--checker": diameter,
    "--die": die,
    "--slab-x": slab.width,
    "--slab-y": slab.height,
  };
  return html`<div
    class="board"
    data-felt=${felt}
    style=${Object.fromEntries(Object.entries(lengths).map(([name, size]) => [name, `${size}px`]))}
    role=${isPicture ? "img" : "application"}
    aria-label=${isPicture ? names.position(stacks) : say("web.board")}
    aria-description=${isPicture ? undefined : (props.editing ?? say("web.board_keys"))}
    onContextMenu=${(/** @type {Event} */ event) => isPicture || event.preventDefault()}
  >
    ${useMemo(() => html`<${Case} ...${{ geometry, felt }} />`, [geometry, felt])}
    <svg width=${width} height=${height} aria-hidden="true">
      <${Labels} ...${{ geometry, names, stacks }} />
      <${Vacated} ...${{ geometry, stacks, gains }} />
    </svg>
    <${Checkers}
      ...${{ geometry, stacks, held }}
      movable=${control?.movable ?? []}
      last=${{ letter: last?.colour[0], gains }}
    />
    <${Dice} ...${{ area, dice, bottom }} size=${die} thrown=${props.thrown} />
    ${cube && html`<${DoublingCube} ...${{ geometry, bottom, cube }} />`}
    ${
      (held || showsRoute || arrows) &&
      html`<svg width=${width} height=${height} aria-hidden="true">
        ${
          held &&
          html`<${Landings}
            ...${{ geometry, stacks }}
            hits=${control?.landings(held.place)}
            aim=${held.spot && geometry.placeAt(held.spot)}
          />`
        }
        ${showsRoute && html`<${Route} geometry=${geometry} track=${rules.tracks[bottom]} />`}
        ${arrows && html`<${Arrows} ...${{ geometry, rules }} play=${arrows} />`}
      </svg>`
    }
    ${!isPicture && html`<${Buttons} ...${props} diceBox=${area} handlersFor=${handlersFor} />`}
  </div>`;
}

/**
 * @param {Scene & {
 *   geometry: Geometry,
 *   diceBox: import("./geometry.js").Box,
 *   handlersFor: (place: Place) => object,
 * }} props
 */
function Buttons({ geometry, names, bottom, stacks, dice, diceBox, handlersFor, ...rest }) {
  const { control = null, cube, onHint, beforeRoll } = rest;
  const track = names.rules.tracks[bottom];
  const [focused, setFocused] = useState(track[BAR - 1]);
  const buttons = useRef(/** @type {Record<Place, HTMLElement | null>} */ ({})).current;
  const focus = (/** @type {Place} */ place) => buttons[place]?.focus();
  function describe() {
    const left = dice.filter(({ used, value }) => value && !used).map(({ value }) => value);
    const toPlay = left.length ? say("web.dice.now", { dice: list(left) }) : "";
    const stake = cube ? say(`stakes.cube.${cube.owner ?? "centre"}`, { value: cube.value }) : "";
    return [names.position(stacks), stake, toPlay].filter(Boolean).join(" ");
  }
  const own = track.filter((place) => place in geometry.slots).reverse();
  const places = new Set([...own, ...Object.keys(geometry.slots)]);
  return html`
    ${[...places].map((place) => {
      const isMovable = control?.movable.includes(place);
      const label = names.stack(stacks, place);
      return html`<button
        key=${place}
        ref=${(/** @type {HTMLElement} */ button) => void (buttons[place] = button)}
        class=${classes({ place: true, ready: isMovable })}
        style=${boxStyle(geometry.area(place))}
        data-place=${place}
        tabindex=${place === focused ? 0 : -1}
        aria-label=${isMovable ? say("web.place.movable", { place: label }) : label}
        onFocus=${() => setFocused(place)}
        onKeyDown=${(/** @type {KeyboardEvent} */ event) =>
          handleKey(event, { place, geometry, control, focus, describe, onHint, beforeRoll })}
        ...${handlersFor(place)}
      />`;
    })}
    ${
      beforeRoll &&
      html`<button
        class="dice-button whole"
        style=${boxStyle(diceBox)}
        tabindex="-1"
        aria-label=${say("web.dice.roll")}
        onMouseDown=${(/** @type {Event} */ event) => event.preventDefault()}
        onClick=${() => beforeRoll("roll")}
      />`
    }
    ${
      control &&
      !rest.editing &&
      html`<button
        class=${classes({ "dice-button": true, whole: control.isWhole })}
        style=${boxStyle(diceBox)}
        tabindex="-1"
        aria-label=${say(control.isWhole ? "web.dice.confirm" : "web.dice.swap", {
          dice: list(dice.map(({ value }) => value)),
        })}
        onMouseDown=${(/** @type {Event} */ event) => event.preventDefault()}
        ...${handlersFor(DICE)}
      />`
    }
  `;
}

/** @param {import("./geometry.js").Box} box */
const boxStyle = ({ x, y, width, height }) =>
  `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
