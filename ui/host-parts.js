// What a host adds to the pages. A server adds nothing; device/host-parts.js has the site's parts.

/** Tell whether a request would be answered without a long wait. */
export const isAnswering = () => true;

/** Called once, when the first page has been rendered. */
export function afterFirstPage() {}

/** Called when a game is on the board and its engine is ready. */
export function afterGameBegins() {}

/** Make sure that the bot can play by some rules, or reject with a message. @param {string} _rules */
export async function fetchNets(_rules) {}

/** Fetch what the bot needs for some rules, and return why that failed, if it did. @param {string} _rules */
export const useNets = (_rules) => "";

/** It lies over any page while that waits for the host to start. @type {() => Child} */
export const StartProgress = () => null;

/** They stand at the foot of the pages that hold no game. @type {() => Child} */
export const Notices = () => null;

/** @type {() => Child} */
export const HostSettings = () => null;
