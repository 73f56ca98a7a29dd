// Offering to resign, and answering such an offer.

import { useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { otherColour } from "../board/stacks.js";
import { html } from "../html.js";
import { Button } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { say } from "../i18n.js";
import { Card } from "./layout.js";
import { sideName } from "./phrases.js";

/** @param {{table: Table, onOffer: (points: number) => void, onClose: () => void}} props */
export function ResignDialog({
  table: { possible_points: stakes, refused, game },
  onOffer,
  onClose,
}) {
  const cube = (game.calls.at(-1) ?? game).cube?.value ?? 1;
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
              aria-label=${points(stake)}
              checked=${stake === offer}
              onChange=${() => setOffer(stake)}
            />
            <span
              ><strong>${points(stake)}</strong
              ><span class="quiet">${say(`web.win.${stake / cube}`)}</span></span
            >
          </label>`,
      )}
    </div>
    <${Button} primary label=${say("web.resign.send", { points: points(offer) })} onClick=${send} />
  <//>`;
}

/** @param {{setup: Setup, points: number, to: Colour, onAnswer: (kind: string) => void}} props */
export function OfferCard({ setup, points, to, onAnswer }) {
  const sides = { name: sideName(setup, otherColour(to)), other: sideName(setup, to) };
  const offer = say("web.resign.offered", { ...sides, count: points });
  useAnnouncement(offer);
  return html`<${Card} title=${say("web.resign.offer")} tone="question">
    <p>${offer}</p>
    <div class="choices">
      <${Button} label=${say("web.refuse")} onClick=${() => onAnswer("refuse")} />
      <${Button} primary label=${say("web.accept")} onClick=${() => onAnswer("accept")} />
    </div>
  <//>`;
}
