import { useEffect, useState } from "preact/hooks";
import { announce } from "../announce.js";
import { request, useMutation, useQuery } from "../api.js";
import { html } from "../html.js";
import { Button, LinkButton, ErrorMessage, Select } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { Empty } from "../components/empty.js";
import { Damaged, ListedSeries } from "../components/listing.js";
import { useOptions } from "../components/options.js";
import { Page } from "../components/page.js";
import { isSeries, soleHuman } from "../play/phrases.js";
import { ScoreSheet } from "../play/score-sheet.js";
import { reviewGame } from "../study/links.js";
import { botName, formatDay, gameOf, say } from "../i18n.js";

const SHOWN_AT_A_TIME = 30;
const FETCHED_AT_A_TIME = 100;

/** @typedef {Output<"GET /games">[number]} Entry */

/** What each filter looks at. @type {Record<string, (game: Listing) => string>} */
const FILTERS = {
  game: ({ setup }) => gameOf(setup.rules),
  opponent: ({ setup: { seats, live } }) =>
    seats.white.level ?? seats.black.level ?? (live ? "link" : "friend"),
  outcome({ setup, series_result: result }) {
    const own = soleHuman(setup);
    if (!result) return "open";
    return own && result.winner ? (result.winner === own ? "won" : "lost") : "";
  },
};

/** Fetch the history a part at a time, until enough of it passes the filters. @param {(entry: Entry) => boolean} passes @param {number} wanted */
function useHistory(passes, wanted) {
  const [earlier, setEarlier] = useState(/** @type {Entry[]} */ ([]));
  const [deletions, setDeletions] = useState(0);
  const part = { only_last: true, offset: earlier.length, limit: FETCHED_AT_A_TIME };
  const { data, error } = useQuery("GET /games", part, deletions);
  // A game that is played meanwhile shifts the parts, and so may come twice.
  const all = [...new Map([...earlier, ...(data ?? [])].map((it) => [it.table, it])).values()];
  const found = all.filter(passes);
  const needsMore = data?.length === FETCHED_AT_A_TIME && found.length <= wanted;
  useEffect(() => void (needsMore && setEarlier([...earlier, ...data])), [needsMore, data]);
  return {
    found,
    error,
    isSettled: Boolean(data) && !needsMore,
    isEmpty: Boolean(data) && !all.length,
    /** @param {string} id */
    forget(id) {
      setEarlier(earlier.filter(({ table }) => table !== id));
      setDeletions(deletions + 1);
    },
  };
}

export function HistoryPage() {
  const [filters, setFilters] = useState(/** @type {Record<string, string>} */ ({}));
  const [wanted, setWanted] = useState(SHOWN_AT_A_TIME);
  const [toDelete, setToDelete] = useState(/** @type {Entry | null} */ (null));
  const mutation = useMutation();
  /** @param {Entry} entry */
  const passes = (entry) =>
    Object.entries(filters).every(
      ([name, value]) => !value || ("setup" in entry && FILTERS[name](entry) === value),
    );
  const { found, error, isSettled, isEmpty, forget } = useHistory(passes, wanted);

  /** @param {string} id */
  async function remove(id) {
    setToDelete(null);
    await request("DELETE /tables/{key}", { key: id });
    forget(id);
    announce(say("web.deleted"));
    document.querySelector("h1")?.focus({ preventScroll: true });
  }

  /** @param {Entry} game */
  function row(game) {
    const deleting = html`<${Button}
      bare
      icon="delete"
      label=${say("web.delete")}
      onClick=${() => setToDelete(game)}
    />`;
    if ("is_damaged" in game) return html`<${Damaged} key=${game.table}>${deleting}<//>`;
    const finished = game.result ? game.number : game.number - 1;
    return html`<li key=${game.table}>
      <${ListedSeries} game=${game} below=${game.number > 1 && html`<${Games} game=${game} />`}>
        ${game.is_open && html`<${LinkButton} primary href="/game/${game.table}" label=${say("web.continue")} />`}
        ${finished > 0 && html`<${Button} label=${say("web.analyse")} onClick=${() => mutation.run(() => reviewGame(game.table, finished))} />`}
        ${game.number === 1 && html`<${LinkButton} href="/game/${game.table}/1" label=${say("web.replay")} />`}
        ${deleting}
      <//>
    </li>`;
  }

  /** @type {Map<string, Entry[]>} */
  const days = new Map();
  for (const entry of found.slice(0, wanted)) {
    const day = "time" in entry ? formatDay(entry.time) : say("web.damaged");
    days.set(day, [...(days.get(day) ?? []), entry]);
  }
  return html`<${Page} title=${say("web.history")} kind="history">
    <${ErrorMessage} text=${mutation.error || error} />
    ${
      isEmpty
        ? html`<${Empty} words=${say("web.no_games")}>
            <${LinkButton} primary href="/" icon="play" label=${say("web.first_page")} />
          <//>`
        : html`<${Filters} ...${{ filters, setFilters }} />`
    }
    ${[...days].map(
      ([day, entries]) =>
        html`<section key=${day}>
          <h2>${day}</h2>
          <ul class="listings">
            ${entries.map(row)}
          </ul>
        </section>`,
    )}
    ${isSettled && !isEmpty && !found.length && html`<p role="status">${say("web.filter.nothing")}</p>`}
    ${found.length > wanted && html`<${Button} label=${say("web.older_games")} onClick=${() => setWanted(wanted + SHOWN_AT_A_TIME)} />`}
    ${
      toDelete &&
      html`<${Dialog} title=${say("web.delete")} onClose=${() => setToDelete(null)}>
        <p>
          ${say("is_damaged" in toDelete || isSeries(toDelete.setup) ? "web.delete.series" : "web.delete.game")}
        </p>
        ${"setup" in toDelete && toDelete.setup.live && html`<p>${say("web.delete.live")}</p>`}
        <div class="choices">
          <${Button} label=${say("web.keep")} onClick=${() => setToDelete(null)} />
          <${Button}
            primary
            label=${say("web.delete")}
            onClick=${() => mutation.run(() => remove(toDelete.table))}
          />
        </div>
      <//>`
    }
  <//>`;
}

/** @param {{filters: Record<string, string>, setFilters: (filters: Record<string, string>) => void}} props */
function Filters({ filters, setFilters }) {
  const { rules, levels } = useOptions();
  const choices = {
    game: rules.map(({ name }) => [name, say(`rules.${name}`)]),
    opponent: [
      ...levels.map((level) => [level, botName(level)]),
      ...["friend", "link"].map((kind) => [kind, say(`web.new.${kind}`)]),
    ],
    outcome: ["won", "lost", "open"].map((kind) => [kind, say(`web.filter.${kind}`)]),
  };
  return html`<div class="fields filters">
    ${Object.entries(choices).map(
      ([name, each]) =>
        html`<${Select}
          label=${say(`web.filter.${name}`)}
          value=${filters[name] ?? ""}
          choices=${[["", say("web.filter.any")], ...each]}
          onChange=${(/** @type {string} */ value) => setFilters({ ...filters, [name]: value })}
        />`,
    )}
  </div>`;
}

/** The score sheet of a match, which is fetched when it is unfolded. @param {{game: Listing}} props */
function Games({ game: { table, setup, number } }) {
  const [isOpen, setIsOpen] = useState(false);
  return html`<details onToggle=${() => setIsOpen(true)}>
    <summary>${say("web.games", { count: number })}</summary>
    ${isOpen && html`<${ScoreSheet} id=${table} setup=${setup} />`}
  </details>`;
}
