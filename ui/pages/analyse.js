import { useState } from "preact/hooks";
import { usePolled } from "../api.js";
import { COLOURS } from "../board/stacks.js";
import { html } from "../html.js";
import { Button, Trouble } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Damaged } from "../parts/listing.js";
import { Page } from "../parts/page.js";
import { DeleteMatch } from "../study/deleting.js";
import { takeIn, takeInText, useIntake } from "../study/intake.js";
import { positionLink } from "../study/links.js";
import { matchKind, playerName, rating } from "../study/phrases.js";
import { Tabs } from "../study/tabs.js";
import { day, say } from "../words.js";

const MATCHES_AT_A_TIME = 50;
const MOST_MATCHES = 1000;

export function AnalysePage() {
  const intake = useIntake();
  const [limit, setLimit] = useState(MATCHES_AT_A_TIME);
  const [isPasting, setIsPasting] = useState(false);
  /** @type {{data?: Match[], error?: string}} */
  const { data: matches, error } = usePolled(
    `/matches?limit=${limit}`,
    (/** @type {Match[]} */ all) => all.every(({ is_final, is_damaged }) => is_final || is_damaged),
    intake,
  );
  /** @param {import("../parts/controls.js").Change} event */
  function pick({ currentTarget: input }) {
    if (input.files?.length) takeIn([...input.files]);
    input.value = "";
  }
  return html`<${Page} title=${say("web.analyse.title")}>
    <${Tabs} />
    <section class="drop-zone">
      <p>${say("web.import.explained")}</p>
      <div class="choices">
        <label class="button primary">
          ${say("web.import.pick")}<input class="unseen" type="file" multiple onChange=${pick} />
        </label>
        <${Button} label=${say("web.import.paste")} onClick=${() => setIsPasting(true)} />
      </div>
    </section>
    ${intake && html`<${Outcome} ...${intake} />`}
    <${Trouble} text=${error} />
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

/** @param {import("../study/intake.js").Intake} props */
function Outcome({ matches, positions, failures, left }) {
  const corrected = matches.filter(({ is_corrected }) => is_corrected).length;
  const added = matches.filter(({ is_new, is_corrected }) => is_new && !is_corrected).length;
  const counts = { added, known: matches.length - added - corrected, left };
  return html`
    <p role="status">
      ${say(left ? "web.import.reading" : "web.import.done", counts)}
      ${corrected > 0 && say("web.import.corrected", { corrected })}
    </p>
    ${failures.map(({ name, message }) => html`<${Trouble} text=${`${name}: ${message}`} />`)}
    ${positions.map((each) => html`<a class="id" href=${positionLink(each)}>${each.xgid}</a>`)}
  `;
}

/** @param {{onClose: () => void}} props */
function PasteDialog({ onClose }) {
  const [text, setText] = useState("");
  function send() {
    onClose();
    takeInText(text);
  }
  return html`<${Dialog} title=${say("web.import.paste")} onClose=${onClose}>
    <textarea
      rows="8"
      autofocus
      wrap="off"
      aria-label=${say("web.import.text")}
      placeholder=${say("web.import.text")}
      onInput=${(/** @type {import("../parts/controls.js").Change} */ event) => setText(event.currentTarget.value)}
    ></textarea>
    <${Button} primary label=${say("web.analyse")} disabled=${!text.trim()} onClick=${send} />
  <//>`;
}

/** @param {{match: Match}} props */
function ListedMatch({ match }) {
  const { id, players, score, games, reviewed, details, time } = match;
  if (match.is_damaged) return html`<${Damaged}><${DeleteMatch} id=${id} /><//>`;
  const prs = COLOURS.map((colour) => rating(players[colour].pr)).join(" / ");
  const state =
    reviewed < games
      ? say("web.review.progress", { reviewed, games })
      : `PR ${match.is_final ? "" : "≈ "}${prs}`;
  const when = details.date ? day(details.date) : say("web.review.added", { day: day(time) });
  return html`<li>
    <a class="listed" href="/match/${id}">
      <div>
        <p class="players">
          ${COLOURS.map(
            (colour) =>
              html`<span>
                <span class="disc ${colour}"></span>
                <bdi>${playerName(match, colour)}</bdi>
                <span class="score">${score[colour]}</span>
              </span>`,
          )}
        </p>
        <p class="quiet">${`${matchKind(match)} · ${when}`}</p>
      </div>
      <strong>${state}</strong>
    </a>
  </li>`;
}
