// The names of places and steps, for the labels on the frame and for screen readers.

import { inLines } from "../settings.js";
import { colourName, list, say } from "../i18n.js";
import { BAR, COLOURS, OFF, countOf, pinnedAt } from "./stacks.js";

/** @param {Stacks} stacks @param {Place} place */
function pin(stacks, place) {
  const colour = pinnedAt(stacks, place);
  return colour ? ` (${say(`web.pinned.${colour}`)})` : "";
}

export class Names {
  /** @param {Rules} rules @param {Colour} viewer whose numbering the points have, unless they are named as lines */
  constructor(rules, viewer) {
    this.rules = rules;
    this.viewer = viewer;
  }

  /** @param {Place} place a point */
  point(place) {
    const { lines, tracks } = this.rules;
    return inLines(this.rules) ? lines[place] : String(tracks[this.viewer].indexOf(place));
  }

  /** @param {Place} place */
  place(place) {
    const [colour, kind] = place.split("-");
    if (kind) return say(`web.place.${kind}.${colour}`);
    return say(`web.place.${inLines(this.rules) ? "line" : "point"}`, { name: this.point(place) });
  }

  /** Describe a place and its checkers. @param {Stacks} stacks @param {Place} place */
  stack(stacks, place) {
    const held = COLOURS.filter((colour) => countOf(stacks, place, colour)).map((colour) =>
      say(`web.checkers.${colour}`, { count: countOf(stacks, place, colour) }),
    );
    return `${this.place(place)}: ${held.length ? list(held) : say("web.place.empty")}${pin(stacks, place)}`;
  }

  /** @param {Colour} colour @param {Step[]} steps */
  steps(colour, steps) {
    const track = this.rules.tracks[colour];
    const spoken = steps.map(({ source, target, hit }) => {
      const code = source === BAR ? "enter" : target === OFF ? "off" : "move";
      const ends = { source: this.point(track[source]), target: this.point(track[target]) };
      const step = say(`web.step.${code}`, ends);
      return hit ? say("web.step.hit", { step }) : step;
    });
    return spoken.join("; ");
  }

  /** Describe every checker, each side's rearmost first. @param {Stacks} stacks */
  position(stacks) {
    const sides = COLOURS.map((colour) => {
      const held = this.rules.tracks[colour].filter((place) => countOf(stacks, place, colour));
      const counts = held.map(
        (place) => `${this.place(place)}: ${countOf(stacks, place, colour)}${pin(stacks, place)}`,
      );
      return `${colourName(colour)}. ${counts.reverse().join("; ")}.`;
    });
    return sides.join(" ");
  }

  /**
   * Write a play. In games with no bar, players expect the numbers on the frame for both sides.
   * @param {Colour} colour
   * @param {Play} play
   */
  asLabelled(colour, play) {
    const { has_bar, tracks } = this.rules;
    if (has_bar || inLines(this.rules)) return this.notation(play);
    return this.notation(play)
      .replaceAll(/(?<![(\d])\d+/g, (point) => this.point(tracks[colour][Number(point)]))
      .replaceAll("/", "→");
  }

  /** Write a play in its own player's numbering. @param {Play} play */
  notation(play) {
    const written = inLines(this.rules) ? play.in_lines : play.in_points;
    return written.replace(/bar|off/g, (end) => say(`notation.${end}`)) || say("advice.no_play");
  }
}
