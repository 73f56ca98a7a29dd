import { isAnswering, useNets } from "host-parts";
import { useEffect, useState } from "preact/hooks";
import { useQuery, useMutation } from "../api.js";
import { Board } from "../board/board.js";
import { diceAfter } from "../board/dice.js";
import { Names } from "../board/names.js";
import { classes, html } from "../html.js";
import { defaultName } from "../identity.js";
import { Avatar } from "../components/avatar.js";
import { LinkButton, ErrorMessage } from "../components/controls.js";
import { Icon } from "../components/icon.js";
import { ListedSeries } from "../components/listing.js";
import { useOptions, useRules } from "../components/options.js";
import { Frame, useTitle } from "../components/page.js";
import { LINK, PEOPLE, choose, formValues, houseRules, setupOf } from "../home/form.js";
import { GamePicker, OpponentPicker } from "../home/pickers.js";
import { MoreTerms, PlayerNames, termsInBrief } from "../home/terms.js";
import { noteOpenGame, openTable } from "../play/new-table.js";
import { settings } from "../settings.js";
import { TurnsLink } from "../slow/links.js";
import { useOwnTurns } from "../slow/own-turns.js";
import { botName, hasText, list, say } from "../i18n.js";

const SHOWN_ROLL = [6, 5];

export function HomePage() {
  const { data, error } = useQuery("GET /games", { only_open: true, limit: 10 });
  const open = data?.flatMap((game) => ("is_damaged" in game ? [] : game)) ?? [];
  const unfinished = open.find((game) => !game.setup.live?.days);
  const turns = useOwnTurns();
  const hasTurns =
    open.some((game) => game.setup.live?.days) || turns?.some((id) => id !== unfinished?.table);
  // A page that is drawn before the games are known goes by the last visit, and keeps to that, so
  // that nothing moves under the finger.
  const [guess] = useState(isAnswering() ? null : settings.hadOpenGame);
  useEffect(() => data && noteOpenGame(Boolean(unfinished)), [data]);
  if (!turns || (guess === null && !data && !error)) return null;
  const isFirst = guess ?? Boolean(unfinished);
  const resuming = html`<section class="unfinished" aria-label=${say("web.unfinished_game")}>
    ${
      unfinished
        ? html`<${ListedSeries} game=${unfinished} isBrief>
            <${LinkButton} primary href="/game/${unfinished.table}" label=${say("web.continue")} />
          <//>`
        : html`<p class="listed quiet">${say(data ? "web.nothing_unfinished" : "web.loading")}</p>`
    }
  </section>`;
  return html`<${Frame} kind=${classes({ home: true, returning: isFirst || Boolean(hasTurns) })}>
    <${ErrorMessage} text=${error} />
    ${hasTurns && html`<${TurnsLink} />`} ${isFirst && resuming}
    <${NewGame} />
    ${!isFirst && unfinished && resuming}
  <//>`;
}

function NewGame() {
  const options = useOptions();
  const form = formValues(options);
  const rules = useRules(form.rules);
  const mutation = useMutation();
  const netError = useNets([form.rules, ...houseRules(form, rules)].join("+"));
  const stakes = list(options.new_game.scorings[form.scores].stakes, "disjunction");
  const tagline = say("web.tagline", { stakes: stakes.replaceAll(" ", "\u00a0") });
  useTitle(tagline);
  const isBot = !PEOPLE.includes(form.opponent);
  /** @param {string} name */
  const field = (name) => ({
    value: form[name],
    onChange(/** @type {string} */ value) {
      mutation.clearError();
      choose(form, rules, name, value);
    },
  });
  /** @param {Event} event */
  function begin(event) {
    event.preventDefault();
    const person = { name: defaultName(), colour: /** @type {Colour} */ (form.colour) };
    mutation.run(() =>
      openTable(setupOf(form, rules, options), form.opponent === LINK ? person : {}),
    );
  }
  const scene = {
    names: new Names(rules, "white"),
    bottom: "white",
    stacks: rules.start,
    dice: diceAfter("white", SHOWN_ROLL, [], false),
    thrown: rules.name,
  };
  const label = say(form.opponent === LINK ? "web.live.invite" : `web.play.${form.rules}`);
  const opponent = isBot ? botName(form.opponent) : say(`web.new.${form.opponent}`);
  const brief = `${opponent} · ${termsInBrief(form, rules)}`;
  const otherNames = `aka.${rules.name}`;
  return html`<form class="new-game" onSubmit=${begin}>
    <div class="hero">
      <${Board} ...${scene} />
      <div class="about">
        <h1 tabindex="-1">${say(`rules.${rules.name}`)}</h1>
        <p class="eyebrow">${hasText(otherNames) ? say(otherNames) : tagline}</p>
        <p class="quiet">${say(`about.${rules.name}`)}</p>
      </div>
      <button
        class="button primary play"
        aria-label=${label}
        aria-description=${brief}
        aria-disabled=${Boolean(mutation.busy)}
      >
        ${isBot && html`<${Avatar} level=${form.opponent} />`}
        <strong data-terms=${brief}>${label}</strong>
        <${Icon} name="play" />
      </button>
      <${ErrorMessage} text=${mutation.error || netError} />
      <p class="beside quiet">
        <span>${say("web.never_played")}</span>
        <a href="/learn/${options.new_game.games[rules.name].first_lesson}"
          >${say("web.learn_the_rules")}</a
        >
      </p>
    </div>
    <div class="pickers">
      <${GamePicker} ...${field("rules")} />
      <${OpponentPicker} ...${field("opponent")} />
      <${PlayerNames} ...${{ form, rules, field }} />
      <${MoreTerms} ...${{ form, rules, field }} />
    </div>
  </form>`;
}
