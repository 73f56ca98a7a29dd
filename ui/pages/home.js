import { hasServer } from "host";
import { isAnswering, useNets } from "host-parts";
import { useEffect, useState } from "preact/hooks";
import { useQuery, useMutation } from "../api.js";
import { Board } from "../board/board.js";
import { Names } from "../board/names.js";
import { COLOURS, otherColour } from "../board/stacks.js";
import { classes, html } from "../html.js";
import { defaultName } from "../identity.js";
import { Input, LinkButton, Select, ErrorMessage } from "../components/controls.js";
import { ListedGame } from "../components/listing.js";
import { useOptions, useRules } from "../components/options.js";
import { Page } from "../components/page.js";
import { Switch } from "../components/settings-dialog.js";
import { noteOpenGame, openTable } from "../play/new-table.js";
import { changeSettings, settings } from "../settings.js";
import { botName, colourName, list, say } from "../i18n.js";

const FRIEND = "friend";
const LINK = "link";
const PEOPLE = hasServer ? [FRIEND, LINK] : [FRIEND];
const UNFINISHED_SHOWN = 2;

export function HomePage() {
  const options = useOptions();
  const form = formValues(options);
  const rules = useRules(form.rules);
  const stakes = options.new_game.scorings[form.scores].stakes;
  const { data, error } = useQuery("GET /games", { only_open: true, limit: UNFINISHED_SHOWN });
  const unfinished = data?.filter((game) => !("is_damaged" in game)) ?? [];
  // On a phone the games take the board's place. A page that is drawn before they are known goes
  // by the last visit, and keeps to that, so that nothing moves under the finger.
  const [guess] = useState(isAnswering() ? null : settings.hadOpenGame);
  useEffect(() => data && noteOpenGame(unfinished.length > 0), [data]);
  if (guess === null && !data && !error) return null;
  const scene = {
    names: new Names(rules, "white"),
    bottom: "white",
    stacks: rules.start,
    dice: [],
  };
  return html`<${Page}
    title=${say("web.tagline", { stakes: list(stakes, "disjunction").replaceAll(" ", "\u00a0") })}
    kind=${classes({ home: true, returning: guess ?? unfinished.length > 0 })}
  >
    <${Board} ...${scene} />
    <${NewGame} ...${{ options, form, rules }} />
    <${ErrorMessage} text=${error} />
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
 * Return the form's values: those chosen last time where they still apply, or else the defaults.
 * @param {Options} options
 * @returns {Form}
 */
function formValues(options) {
  const saved = settings.newGame;
  /** @param {string} name @param {string[]} choices @param {string} usual */
  const oneOf = (name, choices, usual) => (choices.includes(saved[name]) ? saved[name] : usual);
  const names = options.rules.map(({ name }) => name);
  const rules = options.rules[names.indexOf(oneOf("rules", names, options.usual_rules))];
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
    length,
    to_points: saved.to_points ?? String(scorings[chosen.scores].usual_points),
    to_games: saved.to_games ?? "5",
    white: saved.white ?? "",
    black: saved.black ?? "",
  };
}

/** Return the terms of a table for two screens, each with its choices. @param {Options} options */
const liveTerms = ({ new_game }) => ({
  clock: ["none", ...new_game.clocks],
  hints: ["no_hints", "with_hints"],
  listing: ["unlisted", "public"],
});

/** Return the terms that go with the chosen cube, each with its choices. @param {Form} form @param {Options} options */
const cubeTerms = ({ cube, length }, { new_game: { cubes, cube_terms } }) =>
  Object.entries(cube_terms).filter(([name]) => cubes[length][cube].terms.includes(name));

/** @typedef {Record<string, string>} Form */

/** Return the chosen house rules that differ from the defaults. @param {Form} form @param {Rules} rules */
const houseRules = (form, { house }) =>
  Object.keys(house).flatMap((name) => (form[name] === house[name].usual ? [] : form[name]));

/** @param {Form} form @param {Rules} rules @param {Options} options @returns {Schemas["NewInvitation"]} */
function setupOf(form, rules, options) {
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

/** @param {{options: Options, form: Form, rules: Rules}} props */
function NewGame({ options, form, rules }) {
  const mutation = useMutation();
  const [isUnusual] = useState(
    houseRules(form, rules).length > 0 ||
      cubeTerms(form, options).some(([name, [usual]]) => form[name] !== usual),
  );
  const [name, setName] = useState(defaultName());
  const { games, cubes } = options.new_game;
  const live = liveTerms(options);
  const isLive = form.opponent === LINK;
  const netError = useNets([form.rules, ...houseRules(form, rules)].join("+"));
  // Choosing other rules resets the cube and the house rules to their defaults.
  const resets = Object.fromEntries(
    ["cube", ...Object.keys(rules.house)].map((name) => [name, ""]),
  );
  /** @param {string} name */
  const field = (name, label = say(`web.new.${name}`)) => ({
    label,
    value: form[name],
    onChange(/** @type {string} */ value) {
      mutation.clearError();
      changeSettings({
        newGame: {
          ...form,
          to_points: settings.newGame.to_points,
          ...(name === "rules" && resets),
          [name]: value,
        },
      });
    },
  });
  /** @param {string} name @param {string[]} choices @param {(choice: string) => string} words */
  const pick = (name, choices, words) =>
    html`<${Select} ...${field(name)} choices=${choices.map((each) => [each, words(each)])} />`;
  /** @param {string} text */
  function changeName(text) {
    setName(text);
    changeSettings({ name: text });
  }
  /** @param {Event} event */
  function begin(event) {
    event.preventDefault();
    const person = isLive ? { name, colour: /** @type {Colour} */ (form.colour) } : {};
    mutation.run(() => openTable(setupOf(form, rules, options), person));
  }
  const { lengths, first_lesson } = games[rules.name];
  const levels = options.levels.map((level) => [level, botName(level)]);
  const limit = { type: "number", min: 1, max: options.longest_series, required: true };
  return html`<form class="new-game" onSubmit=${begin}>
    <button class="button primary large" aria-disabled=${Boolean(mutation.busy)}>
      ${say(isLive ? "web.live.invite" : `web.play.${form.rules}`)}
    </button>
    <p class="beside">
      <span>${say("web.never_played")}</span
      ><a href="/learn/${first_lesson}">${say("web.learn_the_rules")}</a>
    </p>
    <${ErrorMessage} text=${mutation.error || netError} />
    <div class="fields">
      ${pick("rules", Object.keys(games), (each) => say(`rules.${each}`))}
      <${Select}
        ...${field("opponent")}
        choices=${[...levels, ...PEOPLE.map((each) => [each, say(`web.new.${each}`)])]}
      />
      ${
        form.opponent === FRIEND
          ? COLOURS.map(
              (colour) => html`<${Input} ...${field(colour)} maxlength=${options.longest_name} />`,
            )
          : pick("colour", COLOURS, (each) => colourName(/** @type {Colour} */ (each)))
      }
      ${pick("length", lengths, (each) => say(`web.new.length.${each}`))}
      ${
        (form.length === "to_points" || form.length === "to_games") &&
        html`<${Input} ...${field(form.length)} ...${limit} />`
      }
      ${pick("cube", Object.keys(cubes[form.length]), (each) => say(`web.new.cube.${each}`))}
      ${
        isLive &&
        html` <${Input}
            label=${say("web.new.name")}
            value=${name}
            maxlength=${options.longest_name}
            onChange=${changeName}
          />
          ${pick("clock", live.clock, (each) => say(`web.clock.${each}`))}
          ${pick("hints", live.hints, (each) => say(`web.live.${each}`))}
          ${pick("listing", live.listing, (each) => say(`web.live.${each}`))}`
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
        ${cubeTerms(form, options).map(([name, choices]) =>
          pick(name, choices, (each) => (Number(each) ? each : say(`web.new.term.${each}`))),
        )}
      </div>
    </details>
    <${Switch} name="tutor" />
  </form>`;
}
