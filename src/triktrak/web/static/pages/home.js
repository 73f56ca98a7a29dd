import { useAnswer, useErrand } from "../api.js";
import { Board } from "../board/board.js";
import { Names } from "../board/names.js";
import { COLOURS, otherColour } from "../board/stacks.js";
import { html } from "../html.js";
import { Input, LinkButton, Select, Trouble } from "../parts/controls.js";
import { ListedGame } from "../parts/listing.js";
import { useOptions } from "../parts/options.js";
import { Page } from "../parts/page.js";
import { Switch } from "../parts/settings-dialog.js";
import { openTable } from "../play/new-table.js";
import { changeSettings, settings } from "../settings.js";
import { colourName, list, say } from "../words.js";

const FRIEND = "friend";
const LENGTHS = ["single", "to_points", "to_games"];
const CUBES = ["none", "plain"];
const MONEY_CUBES = [...CUBES, "jacoby", "beavers", "both"];
const UNFINISHED_SHOWN = 2;

export function HomePage() {
  const options = useOptions();
  const wish = currentWish(options);
  const rules = options.rules.find(({ name }) => name === wish.rules) ?? options.rules[0];
  /** @type {{data?: Listing[], error?: string}} */
  const { data, error } = useAnswer(`/games?only_open=1&limit=${UNFINISHED_SHOWN}`);
  if (!data && !error) return null;
  const unfinished = data ?? [];
  const scene = {
    names: new Names(rules, "white"),
    bottom: "white",
    stacks: rules.start,
    dice: [],
  };
  return html`<${Page}
    title=${say("web.tagline", { stakes: list(rules.stakes, "disjunction").replaceAll(" ", "\u00a0") })}
    kind="home"
  >
    <${Board} ...${scene} />
    <${NewGame} options=${options} wish=${wish} />
    <${Trouble} text=${error} />
    ${
      unfinished.length > 0 &&
      html`<section class="unfinished">
        <h2>${say("web.unfinished_games")}</h2>
        <ul class="listings">
          ${unfinished.map(
            (game) =>
              html`<${ListedGame} game=${game}>
                <${LinkButton}
                  href="/game/${game.table}"
                  icon="play"
                  label=${say("web.continue")}
                />
              <//>`,
          )}
        </ul>
      </section>`
    }
  <//>`;
}

/**
 * The form's values: those chosen last time, where they are still on offer.
 * @param {Options} options
 */
function currentWish(options) {
  const saved = settings.newGame;
  /** @param {string} name @param {string[]} choices @param {string} usual */
  const oneOf = (name, choices, usual) => (choices.includes(saved[name]) ? saved[name] : usual);
  const names = options.rules.map(({ name }) => name);
  const rules = oneOf("rules", names, options.usual_rules);
  const length = oneOf("length", LENGTHS, "single");
  const hasCube = options.rules[names.indexOf(rules)].has_cube;
  return {
    rules,
    cube: oneOf("cube", cubesFor(length), hasCube || saved.cube ? "plain" : "none"),
    opponent: oneOf("opponent", [...options.levels, FRIEND], options.usual_level),
    colour: oneOf("colour", COLOURS, "white"),
    length,
    to_points: saved.to_points ?? "15",
    to_games: saved.to_games ?? "5",
    white: saved.white ?? "",
    black: saved.black ?? "",
  };
}

/** @param {string} length */
const cubesFor = (length) => (length === "to_points" ? CUBES : MONEY_CUBES);

/** @typedef {ReturnType<typeof currentWish>} Wish */

/** @param {Wish} wish @returns {Setup} */
function setupOf(wish) {
  const seats = {
    white: { name: wish.white, level: /** @type {string | null} */ (null) },
    black: { name: wish.black, level: null },
  };
  if (wish.opponent !== FRIEND) {
    const colour = /** @type {Colour} */ (wish.colour);
    Object.assign(seats[colour], { name: "" });
    Object.assign(seats[otherColour(colour)], { name: "", level: wish.opponent });
  }
  return {
    rules: wish.rules,
    seats,
    to_points: wish.length === "to_points" ? Number(wish.to_points) : null,
    to_games: { single: 1, to_games: Number(wish.to_games) }[wish.length] ?? null,
    cube: wish.cube !== "none",
    jacoby: ["jacoby", "both"].includes(wish.cube),
    beavers: ["beavers", "both"].includes(wish.cube),
  };
}

/** @param {{options: Options, wish: Wish}} props */
function NewGame({ options, wish }) {
  const errand = useErrand();
  /** @param {keyof Wish} name */
  const field = (name) => ({
    label: say(`web.new.${name}`),
    value: wish[name],
    // New rules bring their own habit about the cube.
    onChange: (/** @type {string} */ value) =>
      changeSettings({
        newGame: { ...wish, ...(name === "rules" && { cube: "" }), [name]: value },
      }),
  });
  /** @param {Event} event */
  function begin(event) {
    event.preventDefault();
    errand.run(() => openTable(setupOf(wish)));
  }
  const rules = options.rules.map(({ name, stakes }) => [
    name,
    `${say(`rules.${name}`)} ${stakes.join("-")}`,
  ]);
  const levels = options.levels.map((level) => [
    level,
    say("web.bot", { level: say(`level.${level}`) }),
  ]);
  const limit = { type: "number", min: 1, max: options.longest_series, required: true };
  return html`<form class="new-game" onSubmit=${begin}>
    <button class="button primary large">${say(`web.play.${wish.rules}`)}</button>
    <p class="beside">
      <span>${say("web.never_played")}</span
      ><a href="/learn/${options.lessons[0]}">${say("web.learn_the_rules")}</a>
    </p>
    <${Trouble} text=${errand.error} />
    <div class="fields">
      <${Select} ...${field("rules")} choices=${rules} />
      <${Select} ...${field("opponent")} choices=${[...levels, [FRIEND, say("web.new.friend")]]} />
      ${
        wish.opponent === FRIEND
          ? COLOURS.map(
              (colour) => html`<${Input} ...${field(colour)} maxlength=${options.longest_name} />`,
            )
          : html`<${Select}
              ...${field("colour")}
              choices=${COLOURS.map((each) => [each, colourName(each)])}
            />`
      }
      <${Select}
        ...${field("length")}
        choices=${LENGTHS.map((each) => [each, say(`web.new.length.${each}`)])}
      />
      ${
        (wish.length === "to_points" || wish.length === "to_games") &&
        html`<${Input} ...${field(wish.length)} ...${limit} />`
      }
      <${Select}
        ...${field("cube")}
        choices=${cubesFor(wish.length).map((each) => [each, say(`web.new.cube.${each}`)])}
      />
    </div>
    <${Switch} name="tutor" />
  </form>`;
}
