import { useEffect, useLayoutEffect } from "preact/hooks";
import { announce } from "../announce.js";
import { request, useErrand } from "../api.js";
import { focusBoard } from "../board/board.js";
import { Names } from "../board/names.js";
import { html } from "../html.js";
import { Button, LinkButton, Trouble } from "../parts/controls.js";
import { Missing } from "../parts/page.js";
import { BlunderCard, HintCard, useTutor } from "../play/advice.js";
import { Commentary } from "../play/commentary.js";
import { OfferCard, ResignDialog, ResultCard } from "../play/endings.js";
import { TableLayout } from "../play/layout.js";
import { Menu } from "../play/menu.js";
import { momentOf } from "../play/moment.js";
import { openTable } from "../play/new-table.js";
import { helpMark, isSeries, occasion, seatName, soleHuman } from "../play/phrases.js";
import { Record } from "../play/record.js";
import { asMoves } from "../play/routes.js";
import { usePlayback } from "../play/use-playback.js";
import { useTable } from "../play/use-table.js";
import { useTurn } from "../play/use-turn.js";
import { settings } from "../settings.js";
import { say } from "../words.js";

const TURNS_WORTH_SKIPPING = 3;
const CONFIRMING = "confirming";

/** @param {{id: string}} props */
export function GamePage({ id }) {
  const line = useTable(id);
  return line.table ? html`<${Playing} ...${line} />` : html`<${Missing} error=${line.trouble} />`;
}

/** @typedef {ReturnType<typeof useTable> & {table: Table}} Line */
/** @typedef {ReturnType<typeof useSitting>} Sitting */

/** What is on show, and what the person at the board can do. @param {Line} line */
function useSitting({ table, receive }) {
  const { setup, rules, game } = table;
  const human = soleHuman(setup);
  const isFresh = !game.result && game.turns.every(({ colour }) => setup.seats[colour].level);
  const playback = usePlayback(game, isFresh, Boolean(table.turn || game.result));
  const moment = momentOf(game, rules, playback.turn, playback.step);
  const turn = playback.behind ? null : table.turn;
  const mover = moment.current?.colour ?? (playback.behind ? null : table.awaited);
  const names = new Names(rules, human ?? mover ?? "white");
  const errand = useErrand();
  const tutor = useTutor(table, receive);

  /** @param {string} kind @param {object} details */
  async function send(kind, details = {}) {
    const sender = { version: table.version, colour: table.awaited ?? undefined };
    receive(await request(`/tables/${table.id}/actions`, { kind, ...sender, ...details }));
  }

  /** @param {Step[]} steps */
  function play(steps) {
    playback.expectOwnPlay();
    return send("play", { moves: asMoves(steps) });
  }

  const draft = useTurn(turn, moment.stacks, names, (steps, stage) => {
    async function confirm() {
      if (!settings.tutor || (await tutor.approves(steps, stage))) await play(steps);
    }
    if (!tutor.blunder) errand.run(confirm, CONFIRMING);
  });
  // A play that is on its way must not be changed.
  const control = errand.busy === CONFIRMING ? null : draft;
  useLayoutEffect(() => {
    if (tutor.blunder && tutor.stage !== draft?.stage) tutor.close();
    if (tutor.plays && control?.steps.length) tutor.keepOnlyArrows();
  });
  useEffect(errand.forgetError, [draft?.stage, table.version]);

  return {
    ...{ table, playback, moment, turn, mover, names, errand, tutor, draft, control },
    bottom: human ?? "white",
    result: playback.behind ? null : game.result,
    /** @param {string} kind @param {object} [details] */
    act: (kind, details) => errand.run(() => send(kind, details)),
    takeBack: () => errand.run(() => send("undo").then(() => announce(say("play.undone")))),
    insist: () => errand.run(() => play(draft?.steps ?? []), CONFIRMING),
    hint() {
      if (!control || errand.busy) return;
      control.reset();
      errand.run(() => tutor.hint(control.steps, control.isWhole));
    },
  };
}

/** @param {Line} line */
function Playing(line) {
  const sitting = useSitting(line);
  const { table, playback, moment, turn, mover, names, errand, tutor, control, result } = sitting;
  const { setup, game } = table;
  const { stacks, dice, standings } = sitting.draft ?? moment;
  const hinted = turn && !control?.isWhole && tutor.picked;
  const scene = {
    ...{ names, stacks, dice, control },
    bottom: sitting.bottom,
    last: moment.last,
    arrows: hinted && { stacks: moment.stacks, colour: turn.colour, steps: hinted.steps },
    onHint: sitting.hint,
  };
  /** @param {Colour} colour */
  const player = (colour) => ({
    name: seatName(setup, colour),
    standing: standings[colour],
    score: isSeries(setup) ? (result ? table : game).score[colour] : undefined,
    isToPlay: colour === mover,
  });
  const shown = game.turns.slice(0, Math.max(playback.turn, 0));
  const card = cardOf(sitting);
  const trouble = errand.error || line.trouble;
  const offersFinish = table.is_race && control && !card;
  const isWaiting = errand.busy || (!playback.behind && !control && !card);
  return html`<${TableLayout}
    title=${occasion(setup, game.number)}
    badge=${game.helps.length > 0 && helpMark(game.helps)}
    ...${{ scene, player }}
    actions=${html`<${Actions} ...${sitting} />`}
    record=${html`<${Record} turns=${shown} names=${names} current=${shown.length - 1} />`}
  >
    <${Trouble} text=${trouble} />
    <${Commentary}
      ...${{ table, moment, names, isWaiting }}
      control=${sitting.draft}
      turn=${playback.turn}
      isWarm=${line.isWarm}
      hidden=${Boolean(card || trouble)}
    />
    ${card}
    ${offersFinish && html`<${Button} label=${say("web.finish_race")} onClick=${() => (focusBoard(), sitting.act("finish"))} />`}
  <//>`;
}

/** The question or news that stands in place of the commentary, if any. @param {Sitting} sitting */
function cardOf({ table, playback, turn, names, tutor, control, result, act, hint, insist }) {
  const { offer, awaited, setup } = table;
  if (result) return html`<${ResultCard} table=${table} result=${result} />`;
  if (offer && awaited && !setup.seats[awaited].level && !playback.behind) {
    return html`<${OfferCard} points=${offer} to=${awaited} onAnswer=${act} />`;
  }
  if (!turn || !control) return null;
  if (tutor.blunder) {
    const answers = { onRetry: control.reset, onHint: hint, onInsist: insist };
    return html`<${BlunderCard} play=${tutor.blunder} ...${answers} />`;
  }
  if (!tutor.plays) return null;
  /** @param {Step[]} steps to leave on the board */
  const closeHint = (steps) => {
    if (steps.length) control.adopt(steps);
    tutor.close();
  };
  return html`<${HintCard}
    ...${{ plays: tutor.plays, picked: tutor.picked, names, colour: turn.colour }}
    onPick=${tutor.pick}
    onClose=${() => closeHint(tutor.draft ?? [])}
    onAdopt=${closeHint}
  />`;
}

/** @param {Sitting} sitting */
function Actions(sitting) {
  const { table, playback, turn, errand, control, result, act, hint } = sitting;
  const { setup, game } = table;
  /** @type {import("../play/menu.js").Item[]} */
  const items = [
    {
      label: say("web.take_back"),
      icon: "undo",
      disabled: !turn || !table.may_undo,
      act: sitting.takeBack,
    },
    {
      label: say("web.resign"),
      icon: "resign",
      disabled: !turn,
      dialog: ({ onClose }) =>
        html`<${ResignDialog}
          stakes=${table.rules.stakes}
          onOffer=${(/** @type {number} */ points) => (onClose(), act("resign", { points }))}
          onClose=${onClose}
        />`,
    },
  ];
  const menu = html`<${Menu} title=${occasion(setup, game.number)} items=${items} />`;
  if (result) {
    const again = () => errand.run(() => openTable(setup));
    return html`${menu}
      <${LinkButton}
        href="/game/${table.id}/${game.number}"
        icon="history"
        label=${say("web.replay")}
      />
      <${Button}
        primary
        icon="play"
        label=${say(table.is_over ? "web.play_again" : "web.next_game")}
        onClick=${table.is_over ? again : () => act("start").then(focusBoard)}
      />`;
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
  return html`${menu}
    <${Button} icon="hint" label=${say("web.hint")} disabled=${!control} onClick=${hint} />
    <${Button}
      icon="undo"
      label=${say("web.undo")}
      disabled=${!control?.steps.length}
      onClick=${control?.undo}
    />
    <${Button} primary ...${main} />`;
}
