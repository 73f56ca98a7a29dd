import { focusBoard } from "../board/board.js";
import { diceAfter, faces, unrolledDice } from "../board/dice.js";
import { otherColour } from "../board/stacks.js";
import { html } from "../html.js";
import { Clock } from "../live/clock.js";
import { Bubble, ClaimCard } from "../live/company.js";
import { InvitationPage } from "../live/invitation.js";
import { Button, Trouble } from "../parts/controls.js";
import { Missing } from "../parts/page.js";
import { Actions } from "../play/actions.js";
import { BlunderCard, HintCard } from "../play/advice.js";
import { Commentary } from "../play/commentary.js";
import { CubeAdviceCard, DoubledCard } from "../play/doubling.js";
import { OfferCard, ResultCard } from "../play/endings.js";
import { TableLayout } from "../play/layout.js";
import { allowsHelp, gameMark, isOwn, isSeries, occasion, seatName } from "../play/phrases.js";
import { Record } from "../play/record.js";
import { useSitting } from "../play/use-sitting.js";
import { useTable } from "../play/use-table.js";
import { say } from "../words.js";

/** @typedef {import("../play/use-sitting.js").Line} Line */
/** @typedef {import("../play/use-sitting.js").Sitting} Sitting */

/** @param {{id: string}} props */
export function GamePage({ id }) {
  const line = useTable(id);
  if (line.table) return html`<${Playing} ...${line} />`;
  return line.invitation
    ? html`<${InvitationPage} ...${line} />`
    : html`<${Missing} error=${line.trouble} />`;
}

/** @param {Line} line */
function Playing(line) {
  const sitting = useSitting(line);
  const { table, playback, moment, turn, mover, names, errand, tutor, control, result } = sitting;
  const { setup, game } = table;
  const { stacks, dice, standings } = sitting.draft ?? moment;
  const hinted = turn && !control?.isWhole && tutor.picked;
  const isAfar = Boolean(
    setup.live && table.awaited && !playback.behind && !isOwn(setup, table.awaited),
  );
  const theirDice = isAfar && mover && table.roll && diceAfter(mover, faces(table.roll), [], false);
  const scene = {
    names,
    stacks,
    dice: sitting.mayRoll && mover ? unrolledDice(mover) : theirDice || dice,
    cube: moment.cube,
    beforeRoll: sitting.mayRoll ? sitting.decide : undefined,
    control,
    bottom: sitting.bottom,
    last: moment.last,
    arrows: hinted && { stacks: moment.stacks, colour: turn.colour, steps: hinted.steps },
    onHint: sitting.hint,
  };
  /** @param {Colour} colour */
  const player = (colour) => ({
    name: seatName(setup, colour),
    standing: standings[colour],
    stake: moment.stake,
    score: isSeries(setup) ? (result ? table : game).score[colour] : undefined,
    isToPlay: colour === mover,
    clock:
      table.clock && html`<${Clock} ...${{ table, colour }} isStopped=${Boolean(line.trouble)} />`,
    bubble: setup.live && html`<${Bubble} ...${{ table, colour }} />`,
  });
  const shown = game.turns.slice(0, Math.max(playback.turn, 0));
  const card = cardOf(sitting);
  const trouble = errand.error || line.trouble;
  function finishRace() {
    focusBoard();
    sitting.act("finish");
  }
  const offersFinish =
    table.is_race && game.automatic_from === null && !setup.live && control && !card;
  const isAsked = sitting.mayRoll || sitting.isHandingOver;
  const isWaiting =
    errand.busy || (!setup.live && !playback.behind && !control && !isAsked && !card);
  return html`<${TableLayout}
    title=${occasion(setup, game.number)}
    badge=${gameMark(setup, game)}
    ...${{ scene, player }}
    actions=${html`<${Actions} ...${sitting} />`}
    record=${html`<${Record} turns=${shown} calls=${game.calls.filter((call) => call.turn <= playback.turn)} names=${names} current=${shown.length - 1} />`}
  >
    <${Trouble} text=${trouble} />
    <${Commentary}
      ...${{ table, moment, names, isWaiting, isAfar }}
      control=${sitting.draft}
      mayRoll=${sitting.mayRoll}
      turn=${playback.turn}
      isWarm=${line.isWarm}
      hidden=${Boolean(card || trouble)}
    />
    ${card}
    ${offersFinish && html`<${Button} label=${say("web.finish_race")} onClick=${finishRace} />`}
  <//>`;
}

/** The question or news that stands in place of the commentary, if any. @param {Sitting} sitting */
function cardOf(sitting) {
  const { table, playback, turn, courses, names, tutor, control, result, act, hint, insist } =
    sitting;
  const cube = sitting.moment.stake.value;
  const { offer, awaited, setup } = table;
  if (result) return html`<${ResultCard} table=${table} result=${result} />`;
  const own = setup.live?.seat;
  if (own && table.away[otherColour(own)] && awaited !== own) {
    return html`<${ClaimCard} onClaim=${() => act("claim", { colour: own })} />`;
  }
  if (offer && awaited && isOwn(setup, awaited) && !playback.behind) {
    return html`<${OfferCard} points=${offer} to=${awaited} onAnswer=${act} />`;
  }
  if (tutor.cube && courses.length) {
    return html`<${CubeAdviceCard}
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
      onChoose=${sitting.decide}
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
    ...${{ plays: tutor.plays, picked: tutor.picked, names, cube, colour: turn.colour }}
    deeper=${tutor.deeper}
    onPick=${tutor.pick}
    onClose=${() => closeHint(tutor.draft ?? [])}
    onAdopt=${closeHint}
  />`;
}
