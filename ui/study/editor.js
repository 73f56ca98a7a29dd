// The position editor: its control of the board, and its fields. The server validates the result.

import { useRef } from "preact/hooks";
import { BAR, COLOURS, OFF, heightOf, holderOf, shifted, otherColour } from "../board/stacks.js";
import { html } from "../html.js";
import { Checkbox, Input, Select } from "../components/controls.js";
import { useOptions } from "../components/options.js";
import { colourName, gameOf, rulesName, say } from "../i18n.js";

const CUBE_VALUES = [1, 2, 4, 8, 16, 32, 64];
const CUBE_OPTIONS = /** @type {const} */ (["jacoby", "beavers"]);
const CENTRED = { value: 1, owner: null };
const DICE = [1, 2, 3, 4, 5, 6];
const ROLLS = DICE.flatMap((high) => DICE.slice(0, high).map((low) => `${high}-${low}`));

/**
 * Return the board's control for editing. Checkers come from their tray, and go back to it.
 * Once the tray is empty, they come from the tallest stack.
 * @param {Stacks} stacks
 * @param {Rules} rules
 * @param {string} brush a colour, or anything else to take checkers away
 * @param {(stacks: Stacks, remark?: string) => void} change
 */
export function editor(stacks, { tracks, has_pins }, brush, change) {
  /** @param {Place} place */
  const holder = (place) => holderOf(stacks, place);
  /** @param {Place} place @param {Colour} colour */
  const isOpen = (place, colour) =>
    (holder(place) ?? colour) === colour || (has_pins && heightOf(stacks, place) === 1);
  /** @param {Place} from @param {Place} [to] */
  function drop(from, to) {
    const colour = holder(from);
    if (!colour || !to || to === from || !tracks[colour].includes(to)) return;
    if (isOpen(to, colour)) change(shifted(stacks, from, to));
  }
  /** @param {Place} place @param {Colour} colour */
  function add(place, colour) {
    const tray = tracks[colour][OFF];
    if (place === tray || holder(tray)) return drop(tray, place);
    const [tallest] = tracks[colour]
      .filter((each) => each !== place && holder(each) === colour)
      .sort((a, b) => heightOf(stacks, b) - heightOf(stacks, a));
    if (tallest) change(shifted(stacks, tallest, place), say("web.edit.borrowed"));
    else change(stacks, say("web.edit.none_free"));
  }
  /** @param {Place} place */
  function tap(place, removes = false) {
    const there = holder(place);
    const barOf = COLOURS.find((colour) => tracks[colour][BAR] === place);
    const colour =
      COLOURS.find((each) => each === brush) && (barOf ?? /** @type {Colour} */ (brush));
    if (colour && !removes && tracks[colour].includes(place) && isOpen(place, colour))
      add(place, colour);
    else if (there) drop(place, tracks[there][OFF]);
  }
  const nothing = () => {};
  const idle = {
    swap: nothing,
    playDie: nothing,
    undo: nothing,
    landings: () => ({}),
    movable: [],
  };
  return { ...idle, tap, drop, holds: (/** @type {Place} */ place) => Boolean(holder(place)) };
}

/** @param {Stacks} stacks @param {Rules} rules @returns {Stacks} */
export function emptied(stacks, { tracks }) {
  const all = Object.values(stacks).join("");
  const trays = COLOURS.map((colour) => [
    tracks[colour][OFF],
    [...all].filter((c) => c === colour[0]).join(""),
  ]);
  return Object.fromEntries(trays);
}

/** Whether a game could be the Crawford game. @param {NonNullable<Position["match"]>} match */
const isAtMatchPoint = ({ length, score }) => Object.values(score).includes(length - 1);

/**
 * Return the score and the Crawford flag as they were last set. While a number is retyped, the
 * draft passes through values that can hold neither.
 * @param {Position["match"]} match
 */
function useLastScore(match) {
  const last = useRef({
    score: /** @type {Record<string, number>} */ ({ white: 0, black: 0 }),
    crawford: false,
  });
  if (match) last.current.score = match.score;
  if (match && isAtMatchPoint(match)) last.current.crawford = match.crawford;
  return last.current;
}

/** @param {{draft: Position, game: Rules, change: (changes: Partial<Position>) => void}} props */
export function Terms({ draft, game, change }) {
  const { rules, stacks, mover, last_roll, roll, cube, match, doubled } = draft;
  const options = useOptions();
  const games = options.rules.filter(({ is_rotation }) => !is_rotation);
  /** @param {string} name */
  function underRules(name) {
    const other = games.find((each) => each.name === name) ?? game;
    const isKept =
      options.new_game.games[gameOf(game.name)].same_board.includes(name) &&
      JSON.stringify(stacks) !== JSON.stringify(game.start);
    const usualCube = { cube: other.has_cube ? (cube ?? CENTRED) : null, doubled: null };
    return {
      rules: name,
      stacks: isKept ? stacks : other.start,
      ...(other.has_cube !== game.has_cube && usualCube),
    };
  }
  const colours = COLOURS.map((colour) => [colour, colourName(colour)]);
  const values = [...new Set([...CUBE_VALUES, cube?.value ?? 1])].map(String);
  /** @param {string} label @param {string} value @param {string[][]} choices @param {(value: any) => Partial<Position>} read */
  const select = (label, value, choices, read) =>
    html`<${Select}
      ...${{ label, value, choices }}
      onChange=${(/** @type {string} */ text) => change(read(text))}
    />`;
  /** @param {string} label @param {number} value @param {(value: number) => Partial<Position>} read */
  const number = (label, value, read) =>
    html`<${Input}
      type="number"
      min="0"
      max=${options.longest_series}
      placeholder="0"
      ...${{ label, value: value || "" }}
      onChange=${(/** @type {string} */ text) => change(read(Math.trunc(Number(text))))}
    />`;
  /** @param {string} label @param {boolean} checked @param {(is: boolean) => Partial<Position>} read */
  const flag = (label, checked, read) =>
    html`<${Checkbox}
      ...${{ label, checked }}
      onChange=${(/** @type {boolean} */ is) => change(read(is))}
    />`;
  const last = useLastScore(match);
  const isUnturned = !cube || (cube.value === 1 && !cube.owner && !doubled);
  /** @param {number} length @param {Record<string, number>} score */
  function matchAt(length, score) {
    const next = { length, score, crawford: false };
    return { ...next, crawford: last.crawford && isUnturned && isAtMatchPoint(next) };
  }
  // Nobody doubles in the Crawford game, so a cube that is turned or offered ends it.
  const afterCrawford = match && { ...match, crawford: false };
  /** Return the cube's options that the server offers for a length. @param {number} [length] */
  const cubeOptions = (length) =>
    CUBE_OPTIONS.filter((name) =>
      Object.values(options.new_game.cubes[length ? "to_points" : "single"]).some((it) => it[name]),
    );
  /** @param {number} length */
  const withLength = (length) => ({
    ...Object.fromEntries(
      CUBE_OPTIONS.map((name) => [name, draft[name] && cubeOptions(length).includes(name)]),
    ),
    match: length ? matchAt(length, last.score) : null,
  });
  return html`<div class="fields terms">
    ${select(say("web.edit.mover"), mover, colours, (mover) => ({ mover, doubled: null }))}
    ${select(
      say("web.edit.dice"),
      roll?.join("-") ?? "",
      [["", say("web.edit.unrolled")], ...ROLLS.map((each) => [each, each])],
      (text) => ({
        roll: text ? /** @type {[number, number]} */ (text.split("-").map(Number)) : null,
        doubled: null,
      }),
    )}
    ${select(
      say("web.new.cube"),
      String(cube?.value ?? ""),
      [["", say("web.new.cube.none")], ...values.map((each) => [each, each])],
      (text) => ({
        cube: text ? { value: +text, owner: +text > 1 ? (cube?.owner ?? mover) : null } : null,
        doubled: null,
        match: +text > 1 ? afterCrawford : match,
      }),
    )}
    ${
      cube &&
      select(
        say("web.edit.owner"),
        cube.owner ?? "",
        [["", say("web.edit.centre")], ...colours],
        (owner) => ({
          cube: { ...cube, owner: owner || null },
          doubled: null,
          match: owner ? afterCrawford : match,
        }),
      )
    }
    ${select(
      say("web.new.rules"),
      rules,
      [...new Set([...games.map(({ name }) => name), rules])].map((name) => [
        name,
        rulesName(name),
      ]),
      underRules,
    )}
    ${last_roll && select(say("web.edit.last_roll"), last_roll, colours, (last_roll) => ({ last_roll }))}
    ${number(say("web.edit.length"), match?.length ?? 0, withLength)}
    ${
      match &&
      COLOURS.map((colour) =>
        number(say(`web.edit.score.${colour}`), match.score[colour], (points) => ({
          match: matchAt(match.length, { ...match.score, [colour]: points }),
        })),
      )
    }
    ${cube && !roll && flag(say("web.edit.doubled"), Boolean(doubled), (is) => ({ doubled: is ? otherColour(mover) : null, match: is ? afterCrawford : match }))}
    ${match && cube && isAtMatchPoint(match) && flag(say("web.crawford"), match.crawford, (crawford) => ({ match: { ...match, crawford }, ...(crawford && { cube: CENTRED, doubled: null }) }))}
    ${cube && cubeOptions(match?.length).map((name) => flag(say(`web.new.cube.${name}`), draft[name], (is) => ({ [name]: is })))}
  </div>`;
}
