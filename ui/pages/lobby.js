import { usePolledQuery } from "../api.js";
import { ClubTabs } from "../club/tabs.js";
import { clubRole } from "../identity.js";
import { GamePicture } from "../home/pickers.js";
import { html } from "../html.js";
import { playerNames, terms } from "../live/terms.js";
import { Button, LinkButton, ErrorMessage } from "../components/controls.js";
import { Empty } from "../components/empty.js";
import { Page } from "../components/page.js";
import { go } from "../router.js";
import { changeSettings, settings } from "../settings.js";
import { TurnsLink } from "../slow/links.js";
import { gameOf, say } from "../i18n.js";

export function LobbyPage() {
  const { data: tables, error } = usePolledQuery("GET /lobby", {}, () => false);
  function invite() {
    changeSettings({ newGame: { ...settings.newGame, opponent: "link", listing: "public" } });
    go("/");
  }
  const opening = html`<${Button}
    primary=${!tables?.length}
    icon="play"
    label=${say("web.lobby.open")}
    onClick=${invite}
  />`;
  return html`<${Page} title=${say("web.lobby")}>
    ${clubRole && html`<${ClubTabs} />`}
    <${TurnsLink} />
    <${ErrorMessage} text=${error} />
    ${tables?.length === 0 && html`<${Empty} words=${say("web.lobby.empty")}>${opening}<//>`}
    <ul class="listings">
      ${tables?.map(({ id, setup, has_begun, is_full }) => {
        const verb = setup.live?.seat
          ? "web.continue"
          : is_full
            ? "web.live.watch"
            : "web.live.join";
        return html`<li class="listed" key=${id}>
          <${GamePicture} name=${gameOf(setup.rules)} />
          <div>
            <p class="players"><bdi>${playerNames(setup)}</bdi></p>
            <p class="quiet">${terms(setup)}</p>
          </div>
          <div class="choices">
            <${LinkButton}
              primary=${setup.live?.seat ? !has_begun : !is_full}
              href="/game/${id}"
              label=${say(verb)}
            />
          </div>
        </li>`;
      })}
    </ul>
    ${tables?.length !== 0 && opening}
  <//>`;
}
