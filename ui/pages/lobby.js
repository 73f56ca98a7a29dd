import { usePolled } from "../api.js";
import { html } from "../html.js";
import { company, terms } from "../live/terms.js";
import { Button, LinkButton, Trouble } from "../parts/controls.js";
import { Page } from "../parts/page.js";
import { go } from "../router.js";
import { changeSettings, settings } from "../settings.js";
import { say } from "../words.js";

export function LobbyPage() {
  /** @type {{data?: {id: string, setup: Setup, has_begun: boolean}[], error?: string}} */
  const { data: tables, error } = usePolled("/lobby", () => false);
  function invite() {
    changeSettings({ newGame: { ...settings.newGame, opponent: "link", listing: "public" } });
    go("/");
  }
  return html`<${Page} title=${say("web.lobby")}>
    <${Trouble} text=${error} />
    ${tables?.length === 0 && html`<p>${say("web.lobby.empty")}</p>`}
    <ul class="listings">
      ${tables?.map(({ id, setup, has_begun }) => {
        const verb = setup.live?.seat
          ? "web.continue"
          : has_begun
            ? "web.live.watch"
            : "web.live.join";
        return html`<li class="listed" key=${id}>
          <div>
            <p class="players"><bdi>${company(setup)}</bdi></p>
            <p class="quiet">${terms(setup)}</p>
          </div>
          <div class="choices">
            <${LinkButton} primary=${!has_begun} href="/game/${id}" label=${say(verb)} />
          </div>
        </li>`;
      })}
    </ul>
    <p><${Button} icon="play" label=${say("web.lobby.open")} onClick=${invite} /></p>
  <//>`;
}
