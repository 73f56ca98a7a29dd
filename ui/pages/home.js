import { useState } from "preact/hooks";
import { useAnswer, useErrand } from "../api.js";
import { Board } from "../board/board.js";
import { Names } from "../board/names.js";
import { COLOURS, otherColour } from "../board/stacks.js";
import { html } from "../html.js";
import { Input, LinkButton, Select, Trouble } from "../parts/controls.js";
import { ListedGame } from "../parts/listing.js";
import { useOptions, useRules } from "../parts/options.js";
import { Page } from "../parts/page.js";
import { Switch } from "../parts/settings-dialog.js";
import { openTable } from "../play/new-table.js";
import { changeSettings, settings } from "../settings.js";
import { botName, colourName, list, say } from "../words.js";

const FRIEND = "friend";
const LINK = "link";
/** The terms of a table for two screens, each with its choices. */
const LIVE = {
  clock: ["none", "casual", "tournament"],
  hints: ["no_hints", "with_hints"],
  listing: ["unlisted", "public"],
};
const LENGTHS = ["single", "to_points", "to_games"];
const CUBES = ["none", "plain"];
const MONEY_CUBES = [...CUBES, "jacoby", "beavers", "both"];
/** The cube's further terms, each with its choices. */
const CUBE_TERMS = {
  raccoons: ["yes", "no"],
  automatic_doubles: ["0", "1", "2", "3"],
  cube_limit: ["0", "2", "4", "8", "16", "32"],
};
const UNFINISHED_SHOWN = 2;

export function HomePage() {
  const options = useOptions();
  const wish = currentWish(options);
  const rules = useRules(wish.rules);
  const stakes = wish.scores.match(/\d/g) ?? [];
  /** @type {{data?: Listing[], error?: string}} */
  const { data, error } = useAnswer(`/games?only_open=1&limit=${UNFINISHED_SHOWN}`);
  if (!data && !error) return null;
  const unfinished = data?.filter(({ is_damaged }) => !is_damaged) ?? [];
  const scene = {
    names: new Names(rules, "white"),
    bottom: "white",
    stacks: rules.start,
    dice: [],
  };
  return html`<${Page}
    title=${say("web.tagline", { stakes: list(stakes, "disjunction").replaceAll(" ", "\u00a0") })}
    kind="home"
  >
    <${Board} ...${scene} />
    <${NewGame} ...${{ options, wish, rules }} />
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
 * @returns {Wish}
 */
function currentWish(options) {
  const saved = settings.newGame;
  /** @param {string} name @param {string[]} choices @param {string} usual */
  const oneOf = (name, choices, usual) => (choices.includes(saved[name]) ? saved[name] : usual);
  const names = options.rules.map(({ name }) => name);
  const rules = options.rules[names.indexOf(oneOf("rules", names, options.usual_rules))];
  const length = oneOf("length", lengthsFor(rules), lengthsFor(rules)[0]);
  const house = Object.entries(rules.house).map(([name, { words, usual }]) => [
    name,
    oneOf(name, words, usual),
  ]);
  const live = Object.entries({ ...LIVE, ...CUBE_TERMS }).map(([name, choices]) => [
    name,
    oneOf(name, choices, choices[0]),
  ]);
  const chosen = Object.fromEntries([...house, ...live]);
  return {
    ...chosen,
    rules: rules.name,
    cube: oneOf("cube", cubesFor(length), rules.has_cube || saved.cube ? "plain" : "none"),
    opponent: oneOf("opponent", [...options.levels, FRIEND, LINK], options.usual_level),
    colour: oneOf("colour", COLOURS, "white"),
    length,
    to_points: saved.to_points ?? (chosen.scores === "1-2-4-8" ? "15" : "5"),
    to_games: saved.to_games ?? "5",
    white: saved.white ?? "",
    black: saved.black ?? "",
  };
}

/** @param {string} length */
const cubesFor = (length) => (length === "to_points" ? CUBES : MONEY_CUBES);

/** Those of CUBE_TERMS that apply. @param {Wish} wish */
function cubeTerms({ cube, length }) {
  if (cube === "none" || length === "to_points") return [];
  const hasBeavers = ["beavers", "both"].includes(cube);
  return Object.entries(CUBE_TERMS).filter(([name]) => hasBeavers || name !== "raccoons");
}

/** @param {Rules} rules */
const lengthsFor = ({ is_rotation }) => LENGTHS.slice(Number(is_rotation));

/** @typedef {Record<string, string>} Wish */

/** The words of the house rules that differ from the usual. @param {Wish} wish @param {Rules} rules */
const houseRules = (wish, { house }) =>
  Object.keys(house).flatMap((name) => (wish[name] === house[name].usual ? [] : wish[name]));

/** @param {Wish} wish @param {Rules} rules @returns {Setup} */
function setupOf(wish, rules) {
  const seats = {
    white: { name: wish.white, level: /** @type {string | null} */ (null) },
    black: { name: wish.black, level: null },
  };
  if (![FRIEND, LINK].includes(wish.opponent)) {
    const colour = /** @type {Colour} */ (wish.colour);
    Object.assign(seats[colour], { name: "" });
    Object.assign(seats[otherColour(colour)], { name: "", level: wish.opponent });
  }
  const terms = Object.fromEntries(cubeTerms(wish).map(([name]) => [name, wish[name]]));
  return {
    rules: [wish.rules, ...houseRules(wish, rules)].join("+"),
    seats,
    to_points: wish.length === "to_points" ? Number(wish.to_points) : null,
    to_games: { single: 1, to_games: Number(wish.to_games) }[wish.length] ?? null,
    cube: wish.cube !== "none",
    jacoby: ["jacoby", "both"].includes(wish.cube),
    beavers: ["beavers", "both"].includes(wish.cube),
    raccoons: terms.raccoons !== "no",
    automatic_doubles: Number(terms.automatic_doubles ?? 0),
    cube_limit: Number(terms.cube_limit) || null,
    live:
      wish.opponent === LINK
        ? {
            clock: wish.clock === "none" ? null : wish.clock,
            hints: wish.hints === "with_hints",
            is_public: wish.listing === "public",
          }
        : null,
  };
}

/** @param {{options: Options, wish: Wish, rules: Rules}} props */
function NewGame({ options, wish, rules }) {
  const errand = useErrand();
  const [isUnusual] = useState(
    houseRules(wish, rules).length > 0 ||
      cubeTerms(wish).some(([name, [usual]]) => wish[name] !== usual),
  );
  const isLive = wish.opponent === LINK;
  // Another game brings its own habits.
  const habits = Object.fromEntries(
    ["cube", ...Object.keys(rules.house)].map((name) => [name, ""]),
  );
  /** @param {string} name */
  const field = (name, label = say(`web.new.${name}`)) => ({
    label,
    value: wish[name],
    onChange: (/** @type {string} */ value) =>
      changeSettings({
        newGame: {
          ...wish,
          to_points: settings.newGame.to_points,
          ...(name === "rules" && habits),
          [name]: value,
        },
      }),
  });
  /** @param {string} name @param {string[]} choices @param {(choice: string) => string} words */
  const pick = (name, choices, words) =>
    html`<${Select} ...${field(name)} choices=${choices.map((each) => [each, words(each)])} />`;
  /** @param {Event} event */
  function begin(event) {
    event.preventDefault();
    const person = isLive ? { name: settings.name, colour: wish.colour } : {};
    errand.run(() => openTable(setupOf(wish, rules), person));
  }
  const games = options.rules.map(({ name }) => name);
  const lesson = rules.has_bar ? options.lessons[0] : rules.name;
  const levels = options.levels.map((level) => [level, botName(level)]);
  const limit = { type: "number", min: 1, max: options.longest_series, required: true };
  return html`<form class="new-game" onSubmit=${begin}>
    <button class="button primary large">
      ${say(isLive ? "web.live.invite" : `web.play.${wish.rules}`)}
    </button>
    <p class="beside">
      <span>${say("web.never_played")}</span
      ><a href="/learn/${lesson}">${say("web.learn_the_rules")}</a>
    </p>
    <${Trouble} text=${errand.error} />
    <div class="fields">
      ${pick("rules", games, (each) => say(`rules.${each}`))}
      <${Select}
        ...${field("opponent")}
        choices=${[...levels, [FRIEND, say("web.new.friend")], [LINK, say("web.new.link")]]}
      />
      ${
        wish.opponent === FRIEND
          ? COLOURS.map(
              (colour) => html`<${Input} ...${field(colour)} maxlength=${options.longest_name} />`,
            )
          : pick("colour", COLOURS, (each) => colourName(/** @type {Colour} */ (each)))
      }
      ${pick("length", lengthsFor(rules), (each) => say(`web.new.length.${each}`))}
      ${
        (wish.length === "to_points" || wish.length === "to_games") &&
        html`<${Input} ...${field(wish.length)} ...${limit} />`
      }
      ${pick("cube", cubesFor(wish.length), (each) => say(`web.new.cube.${each}`))}
      ${
        isLive &&
        html` <${Input}
            label=${say("web.new.name")}
            value=${settings.name}
            maxlength=${options.longest_name}
            onChange=${(/** @type {string} */ name) => changeSettings({ name })}
          />
          ${pick("clock", LIVE.clock, (each) => say(`web.clock.${each}`))}
          ${pick("hints", LIVE.hints, (each) => say(`web.live.${each}`))}
          ${pick("listing", LIVE.listing, (each) => say(`web.live.${each}`))}`
      }
    </div>
    <p class="quiet">${say(`about.${rules.name}`)}</p>
    <details open=${isUnusual}>
      <summary>${say("web.house")}</summary>
      <div class="fields">
        ${Object.entries(rules.house).map(
          ([name, { words }]) =>
            html`<${Select}
              ...${field(name, say(`web.house.${name}`))}
              choices=${words.map((word) => [word, say(`house.${word}`)])}
            />`,
        )}
        ${cubeTerms(wish).map(([name, choices]) =>
          pick(name, choices, (each) => (Number(each) ? each : say(`web.new.term.${each}`))),
        )}
      </div>
    </details>
    <${Switch} name="tutor" />
  </form>`;
}
