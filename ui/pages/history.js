import { useEffect, useState } from "preact/hooks";
import { announce } from "../announce.js";
import { request, useErrand } from "../api.js";
import { html } from "../html.js";
import { Button, LinkButton, Trouble } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { ListedGame } from "../parts/listing.js";
import { Page } from "../parts/page.js";
import { isSeries } from "../play/phrases.js";
import { reviewGame } from "../study/links.js";
import { say } from "../words.js";

const GAMES_AT_A_TIME = 50;

export function HistoryPage() {
  const [games, setGames] = useState(/** @type {Listing[] | null} */ (null));
  const [hasMore, setHasMore] = useState(false);
  const [doomed, setDoomed] = useState(/** @type {Listing | null} */ (null));
  const errand = useErrand();

  async function loadMore() {
    const known = games ?? [];
    const more = await request(`/games?offset=${known.length}&limit=${GAMES_AT_A_TIME + 1}`);
    setGames([...known, ...more.slice(0, GAMES_AT_A_TIME)]);
    setHasMore(more.length > GAMES_AT_A_TIME);
  }

  /** @param {string} id */
  async function forget(id) {
    setDoomed(null);
    await request(`/tables/${id}`, undefined, "DELETE");
    setGames((known) => known?.filter(({ table }) => table !== id) ?? null);
    announce(say("web.deleted"));
    document.querySelector("h1")?.focus({ preventScroll: true });
  }

  useEffect(() => void errand.run(loadMore), []);
  return html`<${Page} title=${say("web.history")}>
    <${Trouble} text=${errand.error} />
    ${games?.length === 0 && html`<p class="beside"><span>${say("web.no_games")}</span><a href="/">${say("web.first_page")}</a></p>`}
    <ul class="listings">
      ${games?.map(
        (game) =>
          html`<${ListedGame} key="${game.table} ${game.number}" game=${game}>
            ${game.is_open && html`<${LinkButton} primary href="/game/${game.table}" label=${say("web.continue")} />`}
            ${game.result && html`<${Button} label=${say("web.analyse")} onClick=${() => errand.run(() => reviewGame(game.table, game.number))} />`}
            ${!game.is_damaged && html`<${LinkButton} href="/game/${game.table}/${game.number}" label=${say("web.replay")} />`}
            <${Button}
              bare
              icon="delete"
              label=${say("web.delete")}
              onClick=${() => setDoomed(game)}
            />
          <//>`,
      )}
    </ul>
    ${hasMore && html`<${Button} label=${say("web.older_games")} onClick=${() => errand.run(loadMore)} />`}
    ${
      doomed &&
      html`<${Dialog} title=${say("web.delete")} onClose=${() => setDoomed(null)}>
        <p>
          ${say(doomed.is_damaged || isSeries(doomed.setup) ? "web.delete.series" : "web.delete.game")}
        </p>
        ${doomed.setup?.live && html`<p>${say("web.delete.live")}</p>`}
        <div class="choices">
          <${Button} label=${say("web.keep")} onClick=${() => setDoomed(null)} />
          <${Button}
            primary
            label=${say("web.delete")}
            onClick=${() => errand.run(() => forget(doomed.table))}
          />
        </div>
      <//>`
    }
  <//>`;
}
