// A draft, and the turn that is being typed into it. Keys wait in line, so none is lost.

import { useReducer, useState } from "preact/hooks";
import { request } from "../api.js";
import { asMoves } from "../play/paths.js";
import { useRecovery } from "../recovery.js";
import { sound } from "../sound.js";

/** @typedef {Schemas["DraftView"]} Draft */
/** @typedef {Schemas["DraftChange"]["change"]} DraftChange */
/** @typedef {import("../play/use-turn.js").Control} Control */

export class Entry {
  /** @type {number[]} */
  dice = [];
  /** @type {Schemas["LikelyPlays"] | null} */
  offer = null;
  picked = 0;
  /** The dice are those that the draft has at this spot, and were not typed. */
  isStored = false;
  /** A new line goes before the one at this spot. */
  inserts = false;
  error = "";
  /** What has been moved on the board, and in which turn. @type {{turn?: Turn, control?: Control | null}} */
  board = {};
  /** @type {(() => unknown)[]} */
  waiting = [];

  /** @param {Draft} draft @param {() => void} redraw */
  constructor(draft, redraw) {
    this.draft = draft;
    this.redraw = redraw;
  }

  /** @returns {Draft["lines"][number] | undefined} */
  get line() {
    return this.draft.lines[this.draft.spot.at];
  }

  /** Do something after all that was asked before it. A failure drops what was typed ahead. @param {() => unknown} work */
  async queue(work) {
    if (this.waiting.push(work) > 1) return;
    for (; this.waiting.length; this.waiting.shift()) {
      this.error = "";
      try {
        await this.waiting[0]();
      } catch (failure) {
        const { message, cause } = /** @type {Error} */ (failure);
        if (cause === "stale") await this.goTo().catch(() => {});
        else if (!this.offer) this.clear();
        this.error = message;
        this.waiting.length = 1;
        sound("refusal");
      }
      this.redraw();
    }
  }

  clear() {
    Object.assign(this, { dice: [], offer: null, picked: 0, isStored: false });
  }

  /** @param {Draft} draft */
  async show(draft) {
    this.draft = draft;
    this.clear();
    const { line } = this;
    this.inserts = Boolean(line && line.colour !== draft.awaited);
    if (!line?.roll || this.inserts || !draft.may_roll) return;
    // The fault may lie in the dice themselves, and then there are no plays to offer.
    await this.throw(line.roll).catch(() => this.clear());
    this.isStored = Boolean(this.offer);
  }

  /** @param {Draft["spot"]} [spot] by default, where the work goes on */
  async goTo(spot) {
    await this.show(await request("GET /drafts/{key}", { key: this.draft.id, ...spot }));
  }

  /** Go to the line before or after this one. @param {1 | -1} way */
  async step(way) {
    const { spot, reaches } = this.draft;
    const [at, game] = [spot.at + way, spot.game + way];
    if (at >= 0 && at <= reaches[spot.game - 1]) await this.goTo({ game: spot.game, at });
    else if (game >= 1 && game <= reaches.length)
      await this.goTo({ game, at: way > 0 ? 0 : Math.max(reaches[game - 1] - 1, 0) });
  }

  /** @param {number[]} dice */
  async throw(dice) {
    const { id: key, spot } = this.draft;
    this.dice = dice;
    this.redraw();
    const roll = /** @type {[number, number]} */ (dice);
    this.offer = await request("POST /drafts/{key}/plays", { key, body: { ...spot, roll } });
    this.picked = this.offer.entered ?? 0;
  }

  /** Whatever is typed after a roll first accepts its marked play. */
  async settle() {
    if (this.offer && !this.isStored) await this.accept();
    return !this.offer || this.isStored;
  }

  /** @param {number} die */
  async addDie(die) {
    if (!(await this.settle()) || !this.draft.may_roll) return sound("refusal");
    if (this.isStored) this.clear();
    if (this.dice.length) await this.throw([this.dice[0], die]);
    else this.dice = [die];
  }

  /** Take back a step on the board, or else the dice, or else go to the line before. */
  async back() {
    if (this.moved) this.moved.undo();
    else if (this.dice.length && !this.isStored) this.clear();
    else await this.step(-1);
  }

  /** The board's control, if a checker has been moved in this turn. */
  get moved() {
    const { turn, control } = this.board;
    return turn === this.offer?.turn && control?.steps.length ? control : null;
  }

  /** Enter the play that was made on the board, or else the marked one. */
  async accept() {
    if (!this.moved) await this.choose(this.picked);
    else if (this.moved.isWhole) await this.play(this.moved.steps);
  }

  /** @param {number} index of an offered play */
  async choose(index) {
    const play = this.offer?.plays[index];
    if (play) await this.play(play.steps);
  }

  /** @param {number} way */
  mark(way) {
    const last = (this.offer?.plays.length ?? 1) - 1;
    this.picked = Math.max(0, Math.min(this.picked + way, last));
  }

  /** @param {Step[]} steps */
  async play(steps) {
    const roll = this.offer?.turn.roll;
    if (roll) await this.send({ kind: "play", roll, moves: asMoves(steps) });
  }

  /** @param {Draft["calls"][number]} kind */
  async call(kind) {
    if (!(await this.settle())) return;
    // A double that was forgotten belongs before the roll that is there.
    await this.send({ kind }, this.inserts || (kind === "double" && this.line?.deed !== kind));
  }

  insert() {
    this.clear();
    this.inserts = true;
  }

  /** @param {DraftChange} change */
  async send(change, inserts = this.inserts) {
    const { id: key, version, spot } = this.draft;
    const body = { version, ...spot, change, inserts };
    await this.show(await request("POST /drafts/{key}/changes", { key, body }));
  }
}

/** @param {Draft} first */
export function useEntry(first) {
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  const [entry] = useState(() => {
    const made = new Entry(first, () => redraw(null));
    made.queue(() => made.show(first));
    return made;
  });
  useRecovery(entry.error, () => entry.queue(() => entry.goTo(entry.draft.spot)));
  return entry;
}
