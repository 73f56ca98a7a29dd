import { afterGameBegins } from "host-parts";
import { useEffect } from "preact/hooks";
import { focusBoard } from "../board/board.js";
import { diceAfter, unrolledDice } from "../board/dice.js";
import { html } from "../html.js";
import { Clock } from "../live/clock.js";
import { Bubble, Claim } from "../live/opponent.js";
import { InvitationPage } from "../live/invitation.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { LoadingOrError } from "../components/page.js";
import { Actions } from "../play/actions.js";
import { BlunderCard, HintCard } from "../play/advice.js";
import { Banner } from "../play/banner.js";
import { Commentary } from "../play/commentary.js";
import { CubeAdviceCard, DoubledCard } from "../play/doubling.js";
import { OfferCard } from "../play/resigning.js";
import { ResultCard, describeResult } from "../play/results.js";
import { TableLayout } from "../play/layout.js";
import { allowsHelp, gameBadge, isOwn, isSeries, gameTitle, seatName } from "../play/phrases.js";
import { MoveList } from "../play/move-list.js";
import { noteOpenGame } from "../play/new-table.js";
import { OpeningThrow, ThrowCard } from "../play/own-dice.js";
import { useGame } from "../play/use-game.js";
import { useTable } from "../play/use-table.js";
import { CatchingUp } from "../slow/catching-up.js";
import { say } from "../i18n.js";

/** @typedef {import("../play/use-game.js").Connection} Connection */
/** @typedef {import("../play/use-game.js").GameState} GameState */

/** @param {{id: string}} props */
export function GamePage({ id }) {
  const connection = useTable(id);
  if (connection.table?.due === "opening") return html`<${OpeningThrow} ...${connection} />`;
  const { days, seat } = connection.table?.setup.live ?? {};
  if (days && seat) return html`<${CatchingUp} ...${{ connection, seat }} board=${Playing} />`;
  if (connection.table) return html`<${Playing} ...${connection} />`;
  return connection.invitation
    ? html`<${InvitationPage} ...${connection} />`
    : html`<${LoadingOrError} error=${connection.connectionError} />`;
}

/** @param {Connection} connection */
function Playing(connection) {
  const state = useGame(connection);
  const { table, playback, snapshot, turn, mover, names, mutation, tutor, control, result } = state;
  const { setup, game } = table;
  useEffect(() => noteOpenGame(!table.is_over), [table.is_over]);
  useEffect(() => void (connection.isEngineReady && afterGameBegins()), [connection.isEngineReady]);
  const { stacks, dice, standings } = state.draft ?? snapshot;
  const hinted = turn && !control?.isWhole && tutor.picked;
  const isRemoteTurn = Boolean(
    setup.live && table.awaited && !playback.behind && !isOwn(setup, table.awaited),
  );
  const theirDice = isRemoteTurn && mover && table.roll && diceAfter(mover, table.dice, [], false);
  const shownDice = state.mayRoll && mover ? unrolledDice(mover) : theirDice || dice;
  const scene = {
    names,
    stacks,
    dice: shownDice,
    // Opening dice that are played as they lie are not thrown again.
    thrown: `${game.number} ${Math.max(playback.turn, 0)} ${[...new Set(shownDice.map(({ value }) => value))].sort()}`,
    cube: snapshot.stakes.cube,
    beforeRoll: state.mayRoll ? state.decide : undefined,
    control,
    bottom: state.bottom,
    last: snapshot.last,
    arrows: hinted && { stacks: snapshot.stacks, colour: turn.colour, steps: hinted.steps },
    onHint: state.hint,
  };
  /** @param {Colour} colour */
  const player = (colour) => ({
    name: seatName(setup, colour),
    level: setup.seats[colour].level,
    standing: standings[colour],
    stakes: snapshot.stakes,
    result: result && table.result,
    score: isSeries(setup) ? (result ? table : game).score[colour] : undefined,
    isToPlay: colour === mover,
    clock: table.clock && html`<${Clock} ...${{ table, colour }} />`,
    bubble:
      setup.live &&
      html`<${Bubble}
        ...${{ table, colour }}
        heard=${isOwn(setup, colour) ? undefined : connection.heard}
      />`,
  });
  const shown = Math.max(playback.turn, 0);
  const card = cardOf(state);
  const error = mutation.error || connection.connectionError;
  function finishRace() {
    focusBoard();
    state.act("finish");
  }
  const offersFinish =
    table.is_race && game.automatic_from === null && !setup.live && turn && control && !card;
  const isAsked = state.mayRoll || state.isHandingOver;
  const isWaiting =
    mutation.busy || (!setup.live && !playback.behind && !control && !isAsked && !card);
  return html`<${TableLayout}
    title=${gameTitle(setup, game.number)}
    kind=${result ? "over" : ""}
    badge=${gameBadge(setup, game)}
    ...${{ scene, player }}
    actions=${html`<${Actions} ...${state} />`}
    record=${html`<${MoveList} ...${{ game, shown, names }} current=${shown - 1} />`}
    over=${html`<${Banner} ...${state} />${card}<${Claim} table=${table} act=${state.act} />`}
  >
    <${ErrorMessage} text=${error} />
    <${Commentary}
      ...${{ table, snapshot, names, isWaiting, isRemoteTurn }}
      control=${state.draft}
      ownTurn=${turn ?? playback.forcedTurn}
      mayRoll=${state.mayRoll}
      turn=${playback.turn}
      isEngineReady=${connection.isEngineReady}
      hidden=${Boolean(card || error)}
    />
    ${result && !error && html`<p class="now">${describeResult(table, result)[0]}</p>`}
    ${offersFinish && html`<${Button} label=${say("web.finish_race")} onClick=${finishRace} />`}
  <//>`;
}

/** Return the card that replaces the commentary, if there is one. @param {GameState} state */
function cardOf(state) {
  const { table, playback, turn, courses, names, tutor, control, result, act, hint, insist } =
    state;
  const { offer, awaited, setup } = table;
  if (result) return html`<${ResultCard} table=${table} result=${result} />`;
  if (table.due === "throw" && !playback.behind) {
    return html`<${ThrowCard} key=${table.version} ...${state} />`;
  }
  if (offer && awaited && isOwn(setup, awaited) && !playback.behind) {
    return html`<${OfferCard} setup=${setup} points=${offer} to=${awaited} onAnswer=${act} />`;
  }
  if (tutor.cube && courses.length) {
    return html`<${CubeAdviceCard}
      game=${table.game}
      advice=${tutor.cube}
      chosen=${tutor.chosen}
      deeper=${tutor.deeper}
      onChoose=${act}
      onClose=${tutor.close}
    />`;
  }
  if (courses.includes("take")) {
    return html`<${DoubledCard}
      table=${table}
      onChoose=${state.decide}
      onHint=${allowsHelp(setup) && hint}
    />`;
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
    deeper=${tutor.deeper}
    onPick=${tutor.pick}
    onClose=${() => closeHint(tutor.draft ?? [])}
    onAdopt=${closeHint}
  />`;
}
