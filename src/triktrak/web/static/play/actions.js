// The buttons of a game.

import { focusBoard } from "../board/board.js";
import { html } from "../html.js";
import { Button, LinkButton } from "../parts/controls.js";
import { reviewGame } from "../study/links.js";
import { say } from "../words.js";
import { ResignDialog } from "./endings.js";
import { Menu } from "./menu.js";
import { openTable } from "./new-table.js";
import { occasion } from "./phrases.js";

const TURNS_WORTH_SKIPPING = 3;

/** @param {import("./use-sitting.js").Sitting} sitting */
export function Actions(sitting) {
  const { table, playback, turn, courses, mayRoll, errand, control, result, act, hint } = sitting;
  const { setup, game } = table;
  /** @type {import("./menu.js").Item[]} */
  const items = [
    {
      label: say("web.take_back"),
      icon: "undo",
      disabled: !(turn || mayRoll) || !table.may_undo,
      act: sitting.takeBack,
    },
    {
      label: say("web.resign"),
      icon: "resign",
      disabled: !(turn || mayRoll),
      dialog: ({ onClose }) =>
        html`<${ResignDialog}
          stakes=${table.possible_points}
          onOffer=${(/** @type {number} */ points) => act("resign", { points })}
          onClose=${onClose}
        />`,
    },
  ];
  const menu = html`<${Menu} title=${occasion(setup, game.number)} items=${items} />`;
  if (result) {
    const again = () => errand.run(() => openTable(setup));
    return html`${menu}
      <${LinkButton}
        bare
        href="/game/${table.id}/${game.number}"
        icon="history"
        label=${say("web.replay")}
      />
      <${Button}
        icon="analyse"
        label=${say("web.analyse")}
        onClick=${() => errand.run(() => reviewGame(table.id, game.number))}
      />
      <${Button}
        primary
        icon="play"
        label=${say(table.is_over ? "web.play_again" : "web.next_game")}
        onClick=${table.is_over ? again : () => act("start").then(focusBoard)}
      />`;
  }
  const helper = html`<${Button}
    icon="hint"
    label=${say("web.hint")}
    disabled=${!control && !courses.length}
    onClick=${hint}
  />`;
  if (mayRoll) {
    const choose = (/** @type {string} */ kind) => ({
      label: say(`call.${kind}`),
      icon: kind,
      onClick: () => sitting.decide(kind),
    });
    return html`${menu} ${helper}
      <${Button} ...${choose("double")} />
      <${Button} primary ...${choose("roll")} />`;
  }
  let main = {
    icon: "done",
    label: say("web.confirm"),
    disabled: !control?.isWhole,
    onClick: control?.confirm,
  };
  if (playback.behind > TURNS_WORTH_SKIPPING) {
    main = { icon: "skip", label: say("web.skip"), disabled: false, onClick: playback.skipToEnd };
  }
  return html`${menu} ${helper}
    <${Button}
      icon="undo"
      label=${say("web.undo")}
      disabled=${!control?.steps.length}
      onClick=${control?.undo}
    />
    <${Button} primary ...${main} />`;
}
