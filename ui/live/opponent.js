// Dealing with a remote opponent: set phrases, claiming a win, and forfeiting.

import { useEffect, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { html } from "../html.js";
import { Button } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { useOptions } from "../components/options.js";
import { Card } from "../play/layout.js";
import { colourName, say } from "../i18n.js";

const SHOWN_MS = 6000;

/** Show what a player has just said, or that the player has left. @param {{table: Table, colour: Colour}} props */
export function Bubble({ table: { sayings, away, is_over }, colour }) {
  const { phrase, time } = sayings[colour] ?? {};
  const [faded, setFaded] = useState(time);
  useEffect(() => {
    const timer = setTimeout(() => setFaded(time), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [time]);
  const isShown = phrase === "rematch" || time !== faded;
  const absence = colour in away && !is_over ? say("web.live.away") : "";
  const words = isShown ? say(`web.phrase.${phrase}`) : absence;
  useAnnouncement(words && `${colourName(colour)}: ${words}`, time);
  return words && html`<span class="bubble">${words}</span>`;
}

/** @param {{onSay: (phrase: string) => void, onClose: () => void}} props */
export function PhraseDialog({ onSay, onClose }) {
  /** @param {string} phrase */
  function choose(phrase) {
    onClose();
    onSay(phrase);
  }
  return html`<${Dialog} title=${say("web.live.say")} onClose=${onClose}>
    <div class="menu">
      ${useOptions().phrases.map((phrase) => html`<${Button} label=${say(`web.phrase.${phrase}`)} onClick=${() => choose(phrase)} />`)}
    </div>
  <//>`;
}

/** @param {{onClaim: () => void}} props */
export function ClaimCard({ onClaim }) {
  useAnnouncement(say("web.live.claim_explained"));
  return html`<${Card} title=${say("web.live.gone")}>
    <p>${say("web.live.claim_explained")}</p>
    <div class="choices">
      <${Button} primary label=${say("web.live.claim")} onClick=${onClaim} />
    </div>
  <//>`;
}

/** @param {{onForfeit: () => void, onClose: () => void}} props */
export function ForfeitDialog({ onForfeit, onClose }) {
  function forfeit() {
    onClose();
    onForfeit();
  }
  return html`<${Dialog} title=${say("web.live.forfeit")} onClose=${onClose}>
    <p>${say("web.live.forfeit_explained")}</p>
    <${Button} primary label=${say("web.live.forfeit")} onClick=${forfeit} />
  <//>`;
}
