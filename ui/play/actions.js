// The buttons of a game.

import { hasServer } from "host";
import { useState } from "preact/hooks";
import { focusBoard } from "../board/board.js";
import { COLOURS } from "../board/stacks.js";
import { html } from "../html.js";
import { ForfeitDialog, PhraseDialog } from "../live/opponent.js";
import { Rematch } from "../live/rematch.js";
import { Share } from "../live/share.js";
import { Button, LinkButton } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { go } from "../router.js";
import { NextTable } from "../slow/links.js";
import { reviewGame } from "../study/links.js";
import { say } from "../i18n.js";
import { ResignDialog } from "./resigning.js";
import { Menu } from "./menu.js";
import { openTable } from "./new-table.js";
import { allowsHelp, isWatching, gameTitle, seatName } from "./phrases.js";
import { undoButton } from "./turn-buttons.js";

const TURNS_WORTH_SKIPPING = 3;

/** @param {import("./use-game.js").GameState} state */
export function Actions(state) {
  const { table, playback, courses, mayRoll, mutation, control, result, act, hint } = state;
  const { setup, game } = table;
  const [isSpeaking, setIsSpeaking] = useState(false);
  const phrases = html`<${PhraseDialog}
    onSay=${state.sendPhrase}
    onClose=${() => setIsSpeaking(false)}
  />`;
  const items = menuItems(state, () => setIsSpeaking(true));
  const menu = html`<${Menu}
      title=${gameTitle(setup, game.number)}
      items=${items}
    />${isSpeaking && phrases}`;
  if (isWatching(setup) && !result) return menu;
  if (result) {
    const again = () => mutation.run(() => openTable(setup));
    return html`${menu}
      <${LinkButton}
        href="/game/${table.id}/${game.number}"
        icon="history"
        label=${say("web.replay")}
      />
      <${Button}
        icon="analyse"
        label=${say("web.analyse")}
        onClick=${() => mutation.run(() => reviewGame(table.id, game.number))}
      />
      <${Rematch} table=${table} />
      ${
        !isWatching(setup) &&
        !(setup.live && table.is_over) &&
        html`<${Button}
          primary
          icon="play"
          label=${say(table.is_over ? "web.play_again" : "web.next_game")}
          onClick=${table.is_over ? again : () => act("start").then(focusBoard)}
        />`
      }`;
  }
  const helper = !allowsHelp(setup)
    ? html`<${Button}
        icon="say"
        label=${say("web.live.say")}
        onClick=${() => setIsSpeaking(true)}
      />`
    : html`<${Button}
        icon="hint"
        label=${say("web.hint")}
        disabled=${!(control && state.turn) && !courses.length}
        onClick=${hint}
      />`;
  if (mayRoll) {
    const choose = (/** @type {"roll" | "double"} */ kind) => ({
      label: say(
        `call.${kind === "double" && state.snapshot.stakes.cube?.owner ? "redouble" : kind}`,
      ),
      icon: kind,
      onClick: () => state.decide(kind),
    });
    return html`${menu} ${helper}
      <${Button} ...${choose("double")} />
      <${Button} primary ...${choose("roll")} />`;
  }
  if (setup.live?.days && table.awaited !== setup.live.seat && !playback.behind) {
    return html`${menu} ${helper}<${NextTable} id=${table.id} />`;
  }
  let main = {
    icon: "done",
    label: say("web.confirm"),
    disabled: !control?.isWhole,
    onClick: control?.confirm,
  };
  if (!control && playback.behind > TURNS_WORTH_SKIPPING) {
    main = { icon: "skip", label: say("web.skip"), disabled: false, onClick: playback.skipToEnd };
  }
  return html`${menu} ${helper}${undoButton(control)}<${Button} primary ...${main} />`;
}

/**
 * @param {import("./use-game.js").GameState} state
 * @param {() => void} onSay
 * @returns {import("./menu.js").Item[]}
 */
function menuItems({ table, turn, courses, mayRoll, act, takeBack }, onSay) {
  const own = table.setup.live?.seat;
  /** @typedef {{onClose: () => void}} Closing */
  const resign = {
    label: say("web.resign"),
    icon: "resign",
    disabled: !(turn || mayRoll),
    dialog: (/** @type {Closing} */ { onClose }) =>
      html`<${ResignDialog}
        table=${table}
        onOffer=${(/** @type {number} */ points) => act("resign", { points })}
        onClose=${onClose}
      />`,
  };
  const dice = { label: say("web.fair.title"), icon: "roll", act: () => go(`/dice/${table.id}`) };
  const people = COLOURS.filter((colour) => !table.setup.seats[colour].level);
  const undos = people.map((colour) => ({
    label: people[1]
      ? say("web.take_back.named", { name: seatName(table.setup, colour) })
      : say("web.take_back"),
    icon: "undo",
    disabled: !table.who_may_undo.includes(colour) || !(turn || courses.length),
    act: () => takeBack(colour),
  }));
  if (!table.setup.live) return [...undos, resign, dice];
  if (!hasServer) return [dice]; // a live table that came in a backup
  const share = {
    label: say("web.live.share"),
    icon: "link",
    dialog: (/** @type {Closing} */ { onClose }) =>
      html`<${Dialog} title=${say("web.live.share")} onClose=${onClose}
        ><${Share} path="/game/${table.id}"
      /><//>`,
  };
  const forfeit = {
    label: say("web.live.forfeit"),
    icon: "close",
    disabled: table.is_over,
    dialog: (/** @type {Closing} */ { onClose }) =>
      html`<${ForfeitDialog}
        onForfeit=${() => act("forfeit", { colour: own })}
        onClose=${onClose}
      />`,
  };
  const phrase = { label: say("web.live.say"), icon: "say", act: onSay };
  const turns = { label: say("web.turns"), icon: "table", act: () => go("/turns") };
  const slow = table.setup.live.days ? [turns] : [];
  return own ? [...slow, phrase, resign, forfeit, share, dice] : [share, dice];
}
