// Dealing with a remote opponent: set phrases, claiming a win, and forfeiting.

import { useEffect, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { html } from "../html.js";
import { Button } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { useOptions } from "../components/options.js";
import { colourName, say } from "../i18n.js";

const SHOWN_MS = 6000;

/**
 * Show what a player has just said, or that the player has left.
 * @param {{table: Table, colour: Colour, heard?: number}} props given the time of the last phrase
 * that was `heard`, it also shows a later one from before the page was opened
 */
export function Bubble({ table: { sayings, away, is_over, rematch }, colour, heard }) {
  const { phrase, time } = sayings[colour] ?? {};
  const [faded, setFaded] = useState(heard ?? time);
  useEffect(() => {
    const timer = setTimeout(() => setFaded(time), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [time]);
  const isOffering = rematch?.offered_by === colour && !rematch.is_agreed;
  const absence = colour in away && !is_over ? say("web.live.away") : "";
  const lasting = isOffering ? say("web.phrase.rematch") : absence;
  const words =
    time !== faded && phrase && phrase !== "rematch" ? say(`web.phrase.${phrase}`) : lasting;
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

/**
 * The offer to claim the win, or nothing. It stands beside any other card and leaves the focus
 * alone, since the player may be in the middle of a turn.
 * @param {{table: Table, act: (kind: "claim", details: object) => void}} props
 */
export function Claim({ table: { may_claim, setup, awaited }, act }) {
  const colour = setup.live?.seat;
  const words = say(awaited === colour ? "web.live.claim_or_play" : "web.live.claim_explained");
  useAnnouncement(may_claim ? words : "");
  if (!may_claim) return null;
  return html`<section class="card claim" aria-label=${say("web.live.gone")}>
    <p>${words}</p>
    <div class="choices">
      <${Button} label=${say("web.live.claim")} onClick=${() => act("claim", { colour })} />
    </div>
  </section>`;
}

/** @param {{onForfeit: () => void, onClose: () => void}} props */
export function ForfeitDialog({ onForfeit, onClose }) {
  function forfeit() {
    onClose();
    onForfeit();
  }
  return html`<${Dialog} title=${say("web.live.forfeit")} onClose=${onClose}>
    <p>${say("web.live.forfeit_explained")}</p>
    <div class="choices">
      <${Button} label=${say("web.personal.decline")} onClick=${onClose} />
      <${Button} primary label=${say("web.live.forfeit")} onClick=${forfeit} />
    </div>
  <//>`;
}
