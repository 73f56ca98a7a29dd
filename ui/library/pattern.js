// A pattern of checkers, drawn on a board. White stands for the player who must decide.

import { useState } from "preact/hooks";
import { Board } from "../board/board.js";
import { Names } from "../board/names.js";
import { BAR, COLOURS, holderOf, otherColour } from "../board/stacks.js";
import { Button, Checkbox } from "../components/controls.js";
import { useRules } from "../components/options.js";
import { html } from "../html.js";
import { say } from "../i18n.js";

const MOST_CHECKERS = 15;
const FIELDS = { white: "own", black: "theirs" };

/** @typedef {Record<string, string>} Filters */

/** Draw the two texts, which are like `6:2 5:1`. @param {Filters} filters @param {Rules} rules */
function stacksOf(filters, { tracks }) {
  /** @type {Stacks} */
  const stacks = {};
  for (const colour of COLOURS) {
    for (const [, point, count] of (filters[FIELDS[colour]] ?? "").matchAll(/(\d+)[:=](\d+)/g)) {
      const place = tracks[colour][Number(point)];
      if (place) stacks[place] = colour[0].repeat(Math.min(Number(count), MOST_CHECKERS));
    }
  }
  return stacks;
}

/** @param {Stacks} stacks @param {Rules} rules @param {boolean} isExact @returns {Filters} */
const textsOf = (stacks, { tracks }, isExact) =>
  Object.fromEntries(
    COLOURS.map((colour) => [
      FIELDS[colour],
      tracks[colour]
        .flatMap((place, point) =>
          holderOf(stacks, place) === colour
            ? `${point}${isExact ? "=" : ":"}${stacks[place].length}`
            : [],
        )
        .join(" "),
    ]),
  );

/** @param {{filters: Filters, change: (changes: Filters) => void}} props */
export function Pattern({ filters, change }) {
  const rules = useRules(filters.rules || "backgammon");
  const [brush, setBrush] = useState(/** @type {Colour | null} */ ("white"));
  const [isExact, setIsExact] = useState(`${filters.own}${filters.theirs}`.includes("="));
  const stacks = stacksOf(filters, rules);
  const draw = (/** @type {Stacks} */ more) =>
    change(textsOf({ ...stacks, ...more }, rules, isExact));
  /** @param {Place} place @param {Colour} colour */
  const onto = (place, colour) =>
    ((holderOf(stacks, place) === colour ? stacks[place] : "") + colour[0]).slice(0, MOST_CHECKERS);
  const less = (/** @type {Place} */ place) => ({ [place]: stacks[place]?.slice(1) ?? "" });
  /** @param {Place} place */
  function tap(place, removes = false) {
    if (removes || !brush) return draw(less(place));
    const colour = rules.tracks[brush].includes(place) ? brush : otherColour(brush);
    if (rules.has_bar || place !== rules.tracks[colour][BAR])
      draw({ [place]: onto(place, colour) });
  }
  /** @param {Place} from @param {Place} [to] */
  function drop(from, to) {
    const colour = holderOf(stacks, from);
    if (colour && to && to !== from && rules.tracks[colour].includes(to))
      draw({ ...less(from), [to]: onto(to, colour) });
  }
  const nothing = () => {};
  const control = {
    ...{ tap, drop, swap: nothing, playDie: nothing, undo: nothing, movable: [] },
    landings: () => ({}),
    holds: (/** @type {Place} */ place) => Boolean(holderOf(stacks, place)),
  };
  const labels = { white: "web.find.player", black: "web.filter.opponent" };
  return html`<div class="pattern">
    <${Board}
      ...${{ stacks, control }}
      names=${new Names(rules, "white")}
      bottom="white"
      dice=${[]}
      editing=${say("web.edit.explained")}
    />
    <div class="tools" role="group" aria-label=${say("web.edit.brush")}>
      ${[...COLOURS, null].map(
        (each) =>
          html`<button
            class="button"
            aria-pressed=${each === brush}
            onClick=${() => setBrush(each)}
          >
            ${each ? html`<span class="disc ${each}"></span>${say(labels[each])}` : say("web.edit.remove")}
          </button>`,
      )}
      <${Button} label=${say("web.edit.clear")} onClick=${() => change({ own: "", theirs: "" })} />
    </div>
    <p class="quiet">${say("web.find.pattern")}</p>
    <${Checkbox}
      label=${say("web.find.exactly")}
      checked=${isExact}
      onChange=${(/** @type {boolean} */ is) => (setIsExact(is), change(textsOf(stacks, rules, is)))}
    />
  </div>`;
}
