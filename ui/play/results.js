// The end of a game or a match, shown over the board.

import { useEffect, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { lasting } from "../board/motion.js";
import { COLOURS } from "../board/stacks.js";
import { html } from "../html.js";
import { Avatar } from "../components/avatar.js";
import { Button } from "../components/controls.js";
import { Score } from "../components/score.js";
import { sound } from "../sound.js";
import { say } from "../i18n.js";
import { Card } from "./layout.js";
import {
  forfeitCause,
  forfeitWinner,
  gameWinner,
  helpBadge,
  isForfeit,
  isOwn,
  isSeries,
  multipleOf,
  reason,
  scoreThen,
  seatName,
  seriesResult,
  sideName,
  winName,
} from "./phrases.js";
import { ScoreSheet, TurningPoint } from "./score-sheet.js";

const SPARKS_FOR_A_POINT = 6;
const SPARKS_FOR_A_MATCH = 48;

/** Return the title and the sentences that tell how a game ended. @param {Table} table @param {Result} result */
export function describeResult({ setup, game, score, forfeit, result: series }, result) {
  if (series?.winner && isForfeit(series)) {
    const stopped = isSeries(setup) && scoreThen(score, setup);
    return [forfeitWinner(setup, series.winner), forfeitCause(series, setup), stopped];
  }
  const left = forfeit && say("web.live.left", { name: sideName(setup, forfeit.colour) });
  const [won, why] = [gameWinner(setup, result), reason(result, game.rules, setup)];
  const ofSeries = seriesResult(setup, series, score);
  return ofSeries ? [ofSeries.replace(/\.$/, ""), `${won}.`, why, left] : [won, why, left];
}

/** It can be closed, to see the last position. @param {{table: Table, result: Result}} props */
export function ResultCard({ table, result }) {
  const { id, setup, game, score, result: series } = table;
  const [isClosed, setIsClosed] = useState(false);
  const [title, ...sentences] = describeResult(table, result);
  const words = sentences.filter(Boolean).join(" ");
  const winner = (series ?? result).winner;
  const isWon = Boolean(winner && isOwn(setup, winner));
  const endsMatch = Boolean(series) && isSeries(setup);
  const multiple = isForfeit(series) ? 0 : multipleOf(result);
  const standing = isSeries(setup) && !series ? say("play.score", score) : "";
  useAnnouncement(`${title}. ${words} ${standing}`);
  useEffect(() => sound(isWon ? "win" : "end"), []);
  if (isClosed) return null;
  const onClose = () => setIsClosed(true);
  const sparks = endsMatch ? SPARKS_FOR_A_MATCH : multiple > 1 ? multiple * SPARKS_FOR_A_POINT : 0;
  const above = html`
    <${Button} bare icon="close" label=${say("web.close")} onClick=${onClose} />
    <div class="finish" aria-hidden="true">
      ${COLOURS.map(
        (colour) =>
          html`<div class=${colour === winner ? "winner" : undefined}>
            <${Avatar} level=${setup.seats[colour].level} colour=${colour} />
            <bdi class=${setup.seats[colour].name && "typed"}>${seatName(setup, colour)}</bdi>
          </div>`,
      )}
      ${
        isSeries(setup)
          ? html`<p class="totals">
              <${Score} points=${score.white} colour="white" result=${series} />
              <${Score} points=${score.black} colour="black" result=${series} />
            </p>`
          : html`<p class="medal" data-multiple=${multiple}>${result.points}</p>`
      }
    </div>
    ${multiple > 1 && html`<p class="eyebrow">${winName(result)}</p>`}
  `;
  return html`<${Card} title=${title} tone="result" above=${above} onEscape=${onClose}>
      <p>${words}</p>
      ${series && html`<${TurningPoint} table=${table} />`}
      ${endsMatch && html`<${ScoreSheet} ...${{ id, setup }} />`}
      <p class="beside quiet">
        ${game.helps.length > 0 && html`<span class="badge">${helpBadge(game.helps)}</span>`}
        ${table.is_over && !setup.own_dice && html`<a href="/dice/${id}">${say("web.fair.title")}</a>`}
      </p>
    <//>
    ${isWon && sparks > 0 && lasting(1) > 0 && html`<${Sparks} count=${sparks} />`}`;
}

/** @param {{count: number}} props */
const Sparks = ({ count }) =>
  html`<div class="sparks" aria-hidden="true">
    ${Array.from({ length: count }, (_, index) => {
      const style = { "--angle": `${137.5 * index}deg`, "--far": 0.45 + ((0.618 * index) % 0.55) };
      return html`<i style=${style} />`;
    })}
  </div>`;
