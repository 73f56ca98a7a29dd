import htm from "htm";
import { h } from "preact";

/** Markup as a template. What is put into it is only ever text or an attribute's value. */
export const html = htm.bind(h);

/** @param {Record<string, unknown>} flags @returns {string} the names whose flags are set */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
