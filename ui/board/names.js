// What places and steps are called, on the frame and aloud.

import { inLines } from "../settings.js";
import { colourName, list, say } from "../words.js";
import { BAR, COLOURS, OFF, countOf, pinnedAt } from "./stacks.js";

/** @param {Stacks} stacks @param {Place} place */
function pin(stacks, place) {
  const colour = pinnedAt(stacks, place);
  return colour ? ` (${say(`web.pinned.${colour}`)})` : "";
}

export class Names {
  /** @param {Rules} rules @param {Colour} counter whose numbers the points bear, if not lines */
  constructor(rules, counter) {
    this.rules = rules;
    this.counter = counter;
  }

  /** @param {Place} place a point */
  point(place) {
    const { lines, tracks } = this.rules;
    return inLines(this.rules) ? lines[place] : String(tracks[this.counter].indexOf(place));
  }

  /** @param {Place} place */
  place(place) {
    const [colour, kind] = place.split("-");
    if (kind) return say(`web.place.${kind}.${colour}`);
    return say(`web.place.${inLines(this.rules) ? "line" : "point"}`, { name: this.point(place) });
  }

  /** A place and what stands there. @param {Stacks} stacks @param {Place} place */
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

  /** Every checker, each side's rearmost first. @param {Stacks} stacks */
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
   * A play by the numbers on the frame. In a game with no bar, nobody reads the other side's.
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

  /** A play as players write it. @param {Play} play */
  notation(play) {
    return (inLines(this.rules) ? play.in_lines : play.in_points) || say("advice.no_play");
  }
}
