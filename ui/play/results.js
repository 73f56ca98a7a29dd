// The end of a game: offering to resign, answering such an offer, and the result.

import { useEffect, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { otherColour } from "../board/stacks.js";
import { html } from "../html.js";
import { Button } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { sound } from "../sound.js";
import { colourName, say } from "../i18n.js";
import { Card } from "./layout.js";
import {
  forfeitCause,
  forfeitWinner,
  gameWinner,
  helpBadge,
  isSeries,
  reason,
  seriesResult,
} from "./phrases.js";

/** @param {{table: Table, onOffer: (points: number) => void, onClose: () => void}} props */
export function ResignDialog({ table: { possible_points: stakes, refused }, onOffer, onClose }) {
  const enough = stakes.find((stake) => stake >= (refused?.expected ?? 0));
  const [offer, setOffer] = useState(enough ?? stakes[0]);
  const points = (/** @type {number} */ count) => say("web.points", { count });
  function send() {
    onClose();
    onOffer(offer);
  }
  return html`<${Dialog} title=${say("web.resign")} onClose=${onClose}>
    <p>${say("web.resign.explained")}</p>
    <div class="stakes">
      ${stakes.map(
        (stake) =>
          html`<label class="check">
            <input
              type="radio"
              name="stake"
              checked=${stake === offer}
              onChange=${() => setOffer(stake)}
            />
            <span>${points(stake)}</span>
          </label>`,
      )}
    </div>
    <${Button} primary label=${say("web.resign.send", { points: points(offer) })} onClick=${send} />
  <//>`;
}

/** @param {{points: number, to: Colour, onAnswer: (kind: string) => void}} props */
export function OfferCard({ points, to, onAnswer }) {
  const sides = { name: colourName(otherColour(to)), other: colourName(to) };
  const offer = say("web.resign.offered", { ...sides, count: points });
  useAnnouncement(offer);
  return html`<${Card} title=${say("web.resign.offer")}>
    <p>${offer}</p>
    <div class="choices">
      <${Button} label=${say("web.refuse")} onClick=${() => onAnswer("refuse")} />
      <${Button} primary label=${say("web.accept")} onClick=${() => onAnswer("accept")} />
    </div>
  <//>`;
}

/** Return the title and the sentences that tell how a game ended. @param {Table} table @param {Result} result */
function describe({ setup, game, score, forfeit, result: series }, result) {
  if (series?.winner && series.cause !== "score") {
    const scoreThen = isSeries(setup) && say("web.score_then", score);
    return [forfeitWinner(setup, series.winner), forfeitCause(series), scoreThen];
  }
  return [
    gameWinner(setup, result),
    reason(result, game.rules),
    forfeit && say("web.live.left", { name: colourName(forfeit.colour) }),
    series ? seriesResult(setup, series, score) : say("play.score", score),
  ];
}

/** @param {{table: Table, result: Result}} props */
export function ResultCard({ table, result }) {
  const { helps } = table.game;
  const [title, ...sentences] = describe(table, result);
  const words = sentences.filter(Boolean).join(" ");
  useAnnouncement(`${title}. ${words}`);
  useEffect(() => sound("end"), []);
  return html`<${Card} title=${title} tone="result">
    <p>${words}</p>
    ${helps.length > 0 && html`<p><span class="badge">${helpBadge(helps)}</span></p>`}
    ${table.is_over && html`<p><a href="/dice/${table.id}">${say("web.fair.title")}</a></p>`}
  <//>`;
}
