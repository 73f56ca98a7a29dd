// Entering the dice that the players throw themselves.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { useMutation } from "../api.js";
import { Names } from "../board/names.js";
import { COLOURS } from "../board/stacks.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { DicePad, plainKey } from "../components/dice-pad.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { Card, TableLayout } from "./layout.js";
import { Menu } from "./menu.js";
import { gameTitle, played, seatName, sideName } from "./phrases.js";

/**
 * Collect two dice from taps or keys.
 * @param {(dice: [number, number]) => void} onThrow
 */
function useThrow(onThrow) {
  const [first, setFirst] = useState(0);
  const latest = useRef(0); // keys can come faster than the page is drawn
  const keep = (/** @type {number} */ die) => setFirst((latest.current = die));
  /** @param {number} die */
  function add(die) {
    const before = latest.current;
    keep(before ? 0 : die);
    if (before) onThrow([before, die]);
  }
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const key = event.repeat ? "" : plainKey(event);
      if (/^[1-6]$/.test(key)) add(Number(key));
      else if (key === "backspace") keep(0);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  return { first, add, clear: () => keep(0) };
}

/** The question for either side's roll. @param {import("./use-game.js").GameState} state */
export function ThrowCard({ table, snapshot, names, act, takeBack }) {
  const colour = /** @type {Colour} */ (table.awaited);
  const { first, add, clear } = useThrow((dice) => act("throw", { dice }));
  const title = say("web.enter.roll", { name: sideName(table.setup, colour) });
  const { previous } = snapshot;
  const owner = table.who_may_undo.find((each) => each === colour) ?? table.who_may_undo[0];
  useAnnouncement(title);
  return html`<${Card} title=${first ? `${title} ${first}-…` : title} tone="question">
    ${previous && html`<p>${played(table.setup, previous, names.asLabelled(previous.colour, previous))}</p>`}
    <${DicePad} colour=${colour} label=${title} onDie=${add} />
    <div class="choices">
      <${Button}
        label=${say(first ? "web.undo" : "web.take_back")}
        disabled=${!first && !owner}
        onClick=${first ? clear : () => takeBack(owner)}
      />
    </div>
  <//>`;
}

/** The table before a game's opening throw. @param {import("./use-game.js").Connection} connection */
export function OpeningThrow({ table, act, connectionError }) {
  const { setup, game, version } = table;
  const mutation = useMutation();
  const sender = { version, colour: /** @type {Colour} */ (table.awaited) };
  const { first, add, clear } = useThrow((dice) =>
    mutation.run(() => act({ kind: "throw", dice, ...sender })),
  );
  const colour = COLOURS[first ? 1 : 0];
  const title = gameTitle(setup, game.number);
  const question = say("web.enter.opening_die", { name: sideName(setup, colour) });
  const tie = game.opening.length ? say("web.enter.tie") : "";
  useAnnouncement(`${tie} ${question}`);
  /** @param {Colour} side */
  const player = (side) => ({
    name: seatName(setup, side),
    level: setup.seats[side].level,
    standing: game.standings[side],
    stakes: game.stakes,
    isToPlay: side === colour,
  });
  const bottom = setup.seats.white.level ? "black" : "white";
  const dice = COLOURS.map((side, at) => ({ colour: side, value: at ? 0 : first, used: false }));
  return html`<${TableLayout}
    kind="entry"
    ...${{ title, player }}
    scene=${{ names: new Names(game.rules, bottom), bottom, stacks: game.start, dice }}
    actions=${html`<${Menu} title=${title} />
      <${Button} icon="undo" label=${say("web.undo")} disabled=${!first} onClick=${clear} />`}
  >
    <${ErrorMessage} text=${mutation.error || connectionError} />
    <p class="earlier">${tie}</p>
    <p class="now">${question}</p>
    <${DicePad} colour=${colour} label=${question} onDie=${add} />
  <//>`;
}
