// Whose progress and drills are shown. One player may go by several names.

import { html } from "../html.js";
import { Checkbox } from "../components/controls.js";
import { changeSettings, settings } from "../settings.js";
import { list, say } from "../i18n.js";
import { useFollowingQuery, useWork } from "./following.js";
import { personName } from "./phrases.js";

const MOST_NAMES = 50;

/**
 * Return the user's names. Until they are chosen, guess the unnamed player and the most frequent
 * name, and guess again as matches arrive.
 */
export function usePlayerNames() {
  const { work, error: workError } = useWork();
  const { data: people, error } = useFollowingQuery("GET /players", {}, work);
  const known = people?.map(({ name }) => name) ?? [];
  const chosen = settings.me.filter((name) => known.includes(name));
  const [first, second] = people?.filter(({ name }) => name) ?? [];
  const standsOut = first && (first.matches > (second?.matches ?? 0) || !known.includes(""));
  const likely = known.filter((name) => !name || (standsOut && name === first.name));
  const names = chosen.length ? chosen : likely;
  const player = names.length ? names : [""];
  return { people: work && people, error: error || workError, names, player, work };
}

/** @typedef {{people: Schemas["Person"][], names: string[], player: string[], work: import("./following.js").Work}} Who */

/** @param {{people: Schemas["Person"][], names: string[]}} props */
export function PlayerPicker({ people, names }) {
  if (people.length < 2) return null;
  /** @param {string} name @param {boolean} isMe */
  const choose = (name, isMe) =>
    changeSettings({ me: [...names.filter((each) => each !== name), ...(isMe ? [name] : [])] });
  return html`<details class="who-is-me">
    <summary>${say("web.me", { names: list(names.map(personName)) })}</summary>
    <p class="quiet">${say("web.me.explained")}</p>
    ${people
      .slice(0, MOST_NAMES)
      .map(
        ({ name, matches }) =>
          html`<${Checkbox}
            key=${name}
            label=${`${personName(name)} (${matches})`}
            checked=${names.includes(name)}
            onChange=${(/** @type {boolean} */ isMe) => choose(name, isMe)}
          />`,
      )}
  </details>`;
}
