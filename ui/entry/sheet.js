// The lines of one game of a draft. Each is a button that goes back to it.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Button } from "../components/controls.js";
import { classes, html } from "../html.js";
import { colourName, language, say } from "../i18n.js";
import { SmallRoll } from "../play/move-list.js";
import { settings } from "../settings.js";

/** @typedef {import("./use-entry.js").Draft} Draft */

/** @param {Draft["lines"][number]} line @param {import("../board/names.js").Names} names */
export function lineWords({ deed, play, points }, names) {
  if (deed === "illegal" && play) return say("web.enter.stood", { play: names.notation(play) });
  if (play) return names.notation(play);
  if (deed !== "resign") return say(`call.${deed}`);
  return say("web.resign") + (points ? `: ${say("web.points", { count: points })}` : "");
}

/** @param {{draft: Draft, names: import("../board/names.js").Names, onPick: (spot: Draft["spot"]) => void}} props */
export function Sheet({ draft, names, onPick }) {
  const { spot, lines, reaches, starter } = draft;
  const { game } = spot;
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const list = element.current;
    const shown = list?.querySelector("[aria-current]") ?? list?.querySelector("li:last-child");
    shown?.scrollIntoView({ block: "nearest" });
  }, [draft]);
  /** @param {number} at */
  function pick(at) {
    onPick({ game, at });
    element.current?.closest("dialog")?.dispatchEvent(new Event("cancel"));
  }
  const cells = useMemo(() => {
    let row = 0;
    return lines.map((line, at) => {
      const { colour, roll, deed } = line;
      const [isLeft, reach] = [colour === starter, reaches[game - 1]];
      const mark = roll
        ? html`<${SmallRoll} ...${{ colour, roll }} />`
        : html`<span class="roll"
            ><span class="disc ${colour}" role="img" aria-label=${colourName(colour)}></span
            >${deed === "unseen" && "??"}</span
          >`;
      return html`<li
        class=${classes({ left: isLeft, right: !isLeft, fault: at === reach, unchecked: at > reach })}
        data-number=${isLeft ? ++row : undefined}
        aria-current=${at === spot.at ? "step" : undefined}
      >
        <button tabindex="-1" onClick=${() => pick(at)}>
          ${mark}<span>${lineWords(line, names)}</span>
        </button>
      </li>`;
    });
  }, [draft, language, settings.numbers]);
  /** @param {number} way @param {string} icon @param {string} code */
  const neighbour = (way, icon, code) =>
    html`<${Button}
      bare
      icon=${icon}
      label=${say(code)}
      disabled=${reaches[game - 1 + way] === undefined}
      onClick=${() => onPick({ game: game + way, at: 0 })}
    />`;
  return html`<section
    class="record sheet"
    ref=${element}
    tabindex="0"
    aria-label=${say("web.plays")}
  >
    <div class="prompt">
      ${neighbour(-1, "back", "web.earlier_game")}
      <strong>${say("play.game", { number: game })}</strong>
      ${neighbour(1, "next", "web.next_game")}
    </div>
    ${
      cells.length > 0 &&
      html`<ol>
        ${cells}
      </ol>`
    }
  </section>`;
}
