// Whose progress and drills are shown. One player may go by several names.

import { useQuery } from "../api.js";
import { html } from "../html.js";
import { Checkbox } from "../components/controls.js";
import { changeSettings, settings } from "../settings.js";
import { list, say } from "../i18n.js";
import { personName } from "./phrases.js";

const MOST_NAMES = 50;

/** Return the user's names. Until they are chosen, guess the unnamed player and the most frequent name. */
export function usePlayerNames() {
  const { data: people, error } = useQuery("GET /players", {});
  const known = people?.map(({ name }) => name) ?? [];
  const chosen = settings.me.filter((name) => known.includes(name));
  const [first, second] = people?.filter(({ name }) => name) ?? [];
  const standsOut = first && (first.matches > (second?.matches ?? 0) || !known.includes(""));
  const likely = known.filter((name) => !name || (standsOut && name === first.name));
  const names = chosen.length ? chosen : likely;
  return { people, error, names, player: names.length ? names : [""] };
}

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
