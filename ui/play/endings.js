// How a game ends: resigning, answering that, and the result.

import { useEffect, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { otherColour } from "../board/stacks.js";
import { html } from "../html.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { sound } from "../sound.js";
import { colourName, say } from "../words.js";
import { Card } from "./layout.js";
import { about, helpMark, reason, seriesState, victory } from "./phrases.js";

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

/** @param {{table: Table, result: Result}} props */
export function ResultCard({ table, result }) {
  const { helps } = table.game;
  const { setup, forfeit } = table;
  const title = forfeit
    ? about("web.live.wins", setup, otherColour(forfeit.colour))
    : victory(setup, result);
  const words = forfeit
    ? say(`web.lost_by.${forfeit.kind}`, { name: colourName(forfeit.colour) })
    : `${reason(result, table.game.rules)} ${seriesState(table)}`;
  useAnnouncement(`${title}. ${words}`);
  useEffect(() => sound("end"), []);
  return html`<${Card} title=${title} tone="result">
    <p>${words}</p>
    ${helps.length > 0 && html`<p><span class="badge">${helpMark(helps)}</span></p>`}
    ${table.is_over && html`<p><a href="/dice/${table.id}">${say("web.fair.title")}</a></p>`}
  <//>`;
}
