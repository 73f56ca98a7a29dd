import htm from "htm";
import { h } from "preact";

/** The template tag for markup. Values put into it are never parsed as HTML. */
export const html = htm.bind(h);

/** @param {Record<string, unknown>} flags @returns {string} the names whose flags are set */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
