// The screen on which a draft is written.

import { useState } from "preact/hooks";
import { diceAfter } from "../board/dice.js";
import { Names } from "../board/names.js";
import { Button } from "../components/controls.js";
import { html } from "../html.js";
import { rulesName, say } from "../i18n.js";
import { TableLayout } from "../play/layout.js";
import { Menu } from "../play/menu.js";
import { useTurn } from "../play/use-turn.js";
import { DIALOGS } from "./dialogs.js";
import { useEntryKeys } from "./keys.js";
import { Panel } from "./panel.js";
import { Sheet } from "./sheet.js";
import { nameOf } from "./terms.js";
import { useEntry } from "./use-entry.js";

/** @param {{first: import("./use-entry.js").Draft}} props */
export function Desk({ first }) {
  const entry = useEntry(first);
  const [dialog, setDialog] = useState("");
  useEntryKeys(entry, setDialog);
  const { draft, offer, dice } = entry;
  const { terms, spot, awaited, stacks, stakes } = draft;
  const names = new Names(draft.rules, awaited ?? "white");
  const control = useTurn(offer?.turn ?? null, stacks, names, (steps) =>
    entry.queue(() => entry.offer === offer && entry.play(steps)),
  );
  entry.board = { turn: offer?.turn, control };
  const marked = !control?.steps.length && offer?.plays[entry.picked];
  const typed =
    awaited && draft.may_roll ? diceAfter(awaited, [dice[0] ?? 0, dice[1] ?? 0], [], false) : [];
  const before = draft.lines[spot.at - 1];
  const scene = {
    names,
    bottom: "white",
    stacks: control?.stacks ?? stacks,
    dice: control?.dice ?? typed,
    cube: stakes.cube,
    control: control ?? undefined,
    last: !offer && before?.play ? { colour: before.colour, steps: before.play.steps } : undefined,
    arrows: marked && { stacks, colour: awaited, steps: marked.steps },
  };
  /** @param {Colour} colour */
  const player = (colour) => ({
    name: nameOf(terms, colour),
    standing: (control ?? draft).standings[colour],
    stakes,
    score: draft.score[colour],
    isToPlay: colour === awaited,
  });
  const game = { rules: rulesName(terms.rules), number: spot.game, count: terms.length };
  const title = say(terms.length ? "web.game_to" : "web.game_number", game);
  /** @param {typeof spot} wanted */
  const goTo = (wanted) => entry.queue(() => entry.goTo(wanted));
  return html`<${TableLayout}
    kind="entry"
    ...${{ title, scene, player }}
    badge=${draft.is_crawford && say("web.crawford")}
    actions=${html`<${Actions} ...${{ entry, title }} open=${setDialog} />`}
    record=${html`<${Sheet} ...${{ draft, names }} onPick=${goTo} />`}
    over=${dialog && html`<${DIALOGS[dialog]} entry=${entry} onClose=${() => setDialog("")} />`}
  >
    <${Panel} ...${{ entry, names }} objection=${control?.objection} open=${setDialog} />
  <//>`;
}

/** @param {{entry: import("./use-entry.js").Entry, title: string, open: (dialog: string) => void}} props */
function Actions({ entry, title, open }) {
  const { draft, offer, line, moved, isStored } = entry;
  const { spot, end, may_roll } = draft;
  const isAtEnd = spot.game === end.game && spot.at === end.at;
  const isTyping = Boolean(moved || (entry.dice.length && !isStored));
  /** @param {string} icon @param {string} code @param {unknown} isPossible @param {() => unknown} work */
  const item = (icon, code, isPossible, work) => ({
    icon,
    label: say(code),
    disabled: !isPossible,
    act: () => void entry.queue(work),
  });
  const items = [
    item("resign", "web.resign", may_roll, () => open("resign")),
    item("type", "web.enter.type", may_roll, () => open("type")),
    item("insert", "web.enter.insert", line, () => entry.insert()),
    item("close", "web.enter.cut", line, () => open("cut")),
    item("last", "web.enter.end", !isAtEnd, () => entry.goTo()),
    item("options", "web.enter.terms", true, () => open("terms")),
    item("table", "web.enter.keys", true, () => open("keys")),
    item("done", "web.enter.finish", !draft.is_empty && !draft.fault, () => open("finish")),
  ];
  const buttons = [
    isTyping
      ? item("undo", "web.undo", true, () => entry.back())
      : item("back", "web.previous", spot.at || spot.game > 1, () => entry.back()),
    isAtEnd || isTyping
      ? { ...items[1], label: say("web.enter.other") }
      : item("next", "web.next", true, () => entry.step(1)),
    isTyping && offer
      ? {
          ...item("done", "web.confirm", moved?.isWhole ?? true, () => entry.accept()),
          primary: true,
        }
      : item("double", "call.double", draft.calls.includes("double"), () => entry.call("double")),
  ];
  return html`<${Menu} ...${{ title, items }} />
    ${buttons.map(({ act, ...look }) => html`<${Button} ...${look} onClick=${act} />`)}`;
}
