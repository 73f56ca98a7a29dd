import { useState } from "preact/hooks";
import { usePolledQuery } from "../api.js";
import { COLOURS } from "../board/stacks.js";
import { FileButton } from "../components/file-button.js";
import { html } from "../html.js";
import { Button, ErrorMessage, LinkButton } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { Icon } from "../components/icon.js";
import { Damaged, Players } from "../components/listing.js";
import { Page } from "../components/page.js";
import { DeleteMatch } from "../study/delete-match.js";
import { importFiles, importText, useImportStatus } from "../study/import.js";
import { positionLink } from "../study/links.js";
import { matchForfeit, matchKind, playerName, rating } from "../study/phrases.js";
import { Tabs } from "../study/tabs.js";
import { formatDate, say } from "../i18n.js";

const MATCHES_AT_A_TIME = 50;
const MOST_MATCHES = 1000;

export function AnalysePage() {
  const status = useImportStatus();
  const [limit, setLimit] = useState(MATCHES_AT_A_TIME);
  const [isPasting, setIsPasting] = useState(false);
  const { data: matches, error } = usePolledQuery(
    "GET /matches",
    { limit },
    (all) => all.every((match) => "is_damaged" in match || match.is_final),
    status,
  );
  return html`<${Page} title=${say("web.analyse.title")}>
    <${Tabs} />
    <section class="drop-zone">
      <${Icon} name="upload" />
      <p>${say("web.import.explained")}</p>
      <div class="choices">
        <${FileButton}
          primary
          multiple
          label=${say("web.import.pick")}
          onPick=${(/** @type {File[]} */ ...files) => importFiles(files)}
        />
        <${Button} label=${say("web.import.paste")} onClick=${() => setIsPasting(true)} />
        <${LinkButton} href="/enter" label=${say("web.enter.title")} />
      </div>
    </section>
    <p class="beside"><a href="/rollouts">${say("web.rollouts")}</a></p>
    ${status && html`<${ImportReport} ...${status} />`}
    <${ErrorMessage} text=${error} />
    <ul class="listings">
      ${matches?.map((match) => html`<${ListedMatch} key=${match.id} match=${match} />`)}
    </ul>
    ${
      matches?.length === limit &&
      limit < MOST_MATCHES &&
      html`<${Button}
        label=${say("web.older_matches")}
        onClick=${() => setLimit(Math.min(2 * limit, MOST_MATCHES))}
      />`
    }
    ${isPasting && html`<${PasteDialog} onClose=${() => setIsPasting(false)} />`}
  <//>`;
}

/** @param {import("../study/import.js").ImportStatus} props */
function ImportReport({ matches, positions, failures, left }) {
  const corrected = matches.filter(({ is_corrected }) => is_corrected).length;
  const added = matches.filter(({ is_new, is_corrected }) => is_new && !is_corrected).length;
  const counts = { added, known: matches.length - added - corrected, left };
  const sentences = [say(left ? "web.import.reading" : "web.import.done", counts)];
  if (corrected) sentences.push(say("web.import.corrected", { corrected }));
  return html`
    <p role="status">${sentences.join(" ")}</p>
    ${failures.map(({ name, message }) => html`<${ErrorMessage} text=${`${name}: ${message}`} />`)}
    ${positions.map((each) => html`<a class="id" href=${positionLink(each)}>${each.xgid}</a>`)}
  `;
}

/** @param {{onClose: () => void}} props */
function PasteDialog({ onClose }) {
  const [text, setText] = useState("");
  function send() {
    onClose();
    importText(text);
  }
  return html`<${Dialog} title=${say("web.import.paste")} onClose=${onClose}>
    <textarea
      rows="8"
      autofocus
      wrap="off"
      aria-label=${say("web.import.text")}
      placeholder=${say("web.import.text")}
      onInput=${(/** @type {import("../components/controls.js").FieldEvent} */ event) => setText(event.currentTarget.value)}
    ></textarea>
    <${Button} primary label=${say("web.analyse")} disabled=${!text.trim()} onClick=${send} />
  <//>`;
}

/** @param {{match: Match | Schemas["DamagedListing"]}} props */
function ListedMatch({ match }) {
  if ("is_damaged" in match) return html`<${Damaged}><${DeleteMatch} id=${match.id} /><//>`;
  const { id, players, score, result, games, reviewed, details, time } = match;
  const forfeit = matchForfeit(match);
  const prs = COLOURS.map((colour) => rating(players[colour].pr)).join(" / ");
  const state =
    reviewed < games
      ? say("web.review.progress", { reviewed, games })
      : `PR ${match.is_final ? "" : "≈ "}${prs}`;
  const when = details.date
    ? formatDate(details.date)
    : say("web.review.added", { day: formatDate(time) });
  return html`<li>
    <a class="listed" href="/match/${id}">
      <div>
        <${Players}
          name=${(/** @type {Colour} */ colour) => playerName(match, colour)}
          ...${{ score, result }}
        />
        ${forfeit && html`<p>${forfeit}</p>`}
        <p class="quiet">${`${matchKind(match)} · ${when}`}</p>
      </div>
      <strong>${state}</strong>
    </a>
  </li>`;
}
