// The terms of a new game: what was chosen last time, and the table that they make.

import { hasServer } from "host";
import { COLOURS, otherColour } from "../board/stacks.js";
import { language } from "../i18n.js";
import { changeSettings, settings } from "../settings.js";

export const FRIEND = "friend";
export const LINK = "link";
export const DICE = ["sealed", "own"];
export const PEOPLE = hasServer ? [FRIEND, LINK] : [FRIEND];

/** @param {Options} options */
export const suggestedGame = ({ suggested_rules, usual_rules }) =>
  suggested_rules[language] ?? usual_rules;

/** Remember a choice. Other rules reset the cube and the house rules. @param {Form} form @param {Rules} rules @param {string} name @param {string} value */
export function choose(form, rules, name, value) {
  const resets = name === "rules" ? ["cube", ...Object.keys(rules.house)] : [];
  changeSettings({
    newGame: {
      ...form,
      to_points: settings.newGame.to_points,
      ...Object.fromEntries(resets.map((each) => [each, ""])),
      [name]: value,
    },
  });
}

/**
 * Return the form's values: those chosen last time where they still apply, or else the defaults.
 * @param {Options} options
 * @returns {Form}
 */
export function formValues(options) {
  const saved = settings.newGame;
  /** @param {string} name @param {string[]} choices @param {string} usual */
  const oneOf = (name, choices, usual) => (choices.includes(saved[name]) ? saved[name] : usual);
  const names = options.rules.map(({ name }) => name);
  const rules = options.rules[names.indexOf(oneOf("rules", names, suggestedGame(options)))];
  const { games, cubes, cube_terms, scorings } = options.new_game;
  const { lengths } = games[rules.name];
  const length = oneOf("length", lengths, lengths[0]);
  const house = Object.entries(rules.house).map(([name, { words, usual }]) => [
    name,
    oneOf(name, words, usual),
  ]);
  const terms = Object.entries({ ...liveTerms(options), ...cube_terms }).map(([name, choices]) => [
    name,
    oneOf(name, choices, choices[0]),
  ]);
  const chosen = Object.fromEntries([...house, ...terms]);
  return {
    ...chosen,
    rules: rules.name,
    cube: oneOf(
      "cube",
      Object.keys(cubes[length]),
      rules.has_cube || saved.cube ? "plain" : "none",
    ),
    opponent: oneOf("opponent", [...options.levels, ...PEOPLE], options.usual_level),
    colour: oneOf("colour", COLOURS, "white"),
    dice: oneOf("dice", DICE, DICE[0]),
    length,
    to_points: saved.to_points ?? String(scorings[chosen.scores].usual_points),
    to_games: saved.to_games ?? "5",
    white: saved.white ?? "",
    black: saved.black ?? "",
  };
}

/** Return the terms of a table for two screens, each with its choices. @param {Options} options */
export const liveTerms = ({ new_game }) => ({
  clock: ["none", ...new_game.clocks],
  hints: ["no_hints", "with_hints"],
  listing: ["unlisted", "public"],
});

/** Return the terms that go with the chosen cube, each with its choices. @param {Form} form @param {Options} options */
export const cubeTerms = ({ cube, length }, { new_game: { cubes, cube_terms } }) =>
  Object.entries(cube_terms).filter(([name]) => cubes[length][cube].terms.includes(name));

/** @typedef {Record<string, string>} Form */

/** @param {Form} form */
export const hasOwnDice = ({ dice, opponent }) => dice === "own" && opponent !== LINK;

/** Return the chosen house rules that differ from the defaults. @param {Form} form @param {Rules} rules */
export const houseRules = (form, { house }) =>
  Object.keys(house).flatMap((name) => (form[name] === house[name].usual ? [] : form[name]));

/** @param {Form} form @param {Rules} rules @param {Options} options @returns {Schemas["NewInvitation"]} */
export function setupOf(form, rules, options) {
  const seats = {
    white: { name: form.white, level: /** @type {string | null} */ (null) },
    black: { name: form.black, level: null },
  };
  if (![FRIEND, LINK].includes(form.opponent)) {
    const colour = /** @type {Colour} */ (form.colour);
    Object.assign(seats[colour], { name: "" });
    Object.assign(seats[otherColour(colour)], { name: "", level: form.opponent });
  }
  const terms = Object.fromEntries(cubeTerms(form, options).map(([name]) => [name, form[name]]));
  const { cube, jacoby, beavers } = options.new_game.cubes[form.length][form.cube];
  return {
    rules: [form.rules, ...houseRules(form, rules)].join("+"),
    seats,
    to_points: form.length === "to_points" ? Number(form.to_points) : null,
    to_games: { single: 1, to_games: Number(form.to_games) }[form.length] ?? null,
    cube,
    jacoby,
    beavers,
    raccoons: terms.raccoons !== "no",
    automatic_doubles: Number(terms.automatic_doubles ?? 0),
    cube_limit: Number(terms.cube_limit) || null,
    own_dice: hasOwnDice(form),
    live:
      form.opponent === LINK
        ? {
            clock: form.clock === "none" ? null : /** @type {Schemas["Pace"]} */ (form.clock),
            hints: form.hints === "with_hints",
            is_public: form.listing === "public",
          }
        : null,
  };
}
