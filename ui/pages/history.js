import { useEffect, useState } from "preact/hooks";
import { announce } from "../announce.js";
import { request, useMutation, useRestores } from "../api.js";
import { html } from "../html.js";
import { Button, LinkButton, ErrorMessage } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { Damaged, ListedGame } from "../components/listing.js";
import { Page } from "../components/page.js";
import { isSeries } from "../play/phrases.js";
import { useRecovery } from "../recovery.js";
import { reviewGame } from "../study/links.js";
import { say } from "../i18n.js";

const GAMES_AT_A_TIME = 50;

/** @typedef {Output<"GET /games">[number]} Entry */

export function HistoryPage() {
  const [games, setGames] = useState(/** @type {Entry[] | null} */ (null));
  const [hasMore, setHasMore] = useState(false);
  const [toDelete, setToDelete] = useState(/** @type {Entry | null} */ (null));
  const mutation = useMutation();

  async function loadMore(known = games ?? []) {
    const more = await request("GET /games", { offset: known.length, limit: GAMES_AT_A_TIME + 1 });
    setGames([...known, ...more.slice(0, GAMES_AT_A_TIME)]);
    setHasMore(more.length > GAMES_AT_A_TIME);
  }

  /** @param {string} id */
  async function remove(id) {
    setToDelete(null);
    await request("DELETE /tables/{key}", { key: id });
    setGames((known) => known?.filter(({ table }) => table !== id) ?? null);
    announce(say("web.deleted"));
    document.querySelector("h1")?.focus({ preventScroll: true });
  }

  /** @param {Entry} game */
  function row(game) {
    const key = `${game.table} ${game.number}`;
    const deleteButton = html`<${Button}
      bare
      icon="delete"
      label=${say("web.delete")}
      onClick=${() => setToDelete(game)}
    />`;
    if ("is_damaged" in game) return html`<${Damaged} key=${key}>${deleteButton}<//>`;
    return html`<${ListedGame} key=${key} game=${game}>
      ${game.is_open && html`<${LinkButton} primary href="/game/${game.table}" label=${say("web.continue")} />`}
      ${game.result && html`<${Button} label=${say("web.analyse")} onClick=${() => mutation.run(() => reviewGame(game.table, game.number))} />`}
      <${LinkButton} href="/game/${game.table}/${game.number}" label=${say("web.replay")} />
      ${deleteButton}
    <//>`;
  }

  useEffect(() => void mutation.run(() => loadMore([])), [useRestores()]);
  useRecovery(mutation.error, () => games || mutation.run(() => loadMore([])));
  return html`<${Page} title=${say("web.history")}>
    <${ErrorMessage} text=${mutation.error} />
    ${games?.length === 0 && html`<p class="beside"><span>${say("web.no_games")}</span><a href="/">${say("web.first_page")}</a></p>`}
    <ul class="listings">
      ${games?.map(row)}
    </ul>
    ${hasMore && html`<${Button} label=${say("web.older_games")} onClick=${() => mutation.run(loadMore)} />`}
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
