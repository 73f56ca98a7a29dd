import { html } from "../html.js";

/** Strokes on a grid of 24 by 24. @type {Record<string, string>} */
const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  hint: "M9.5 18h5M10.5 21h3M9.5 15c0-2-3.5-3-3.5-6.5a6 6 0 0 1 12 0c0 3.5-3.5 4.5-3.5 6.5z",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  done: "m5 13 4 4L19 7",
  roll: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.5 8.5v.1M12 12v.1M15.5 15.5v.1",
  double: "m4 10 6 6M10 10l-6 6M14 9.5a3 3 0 1 1 5.2 2L14 17h6",
  close: "M6 6l12 12M18 6 6 18",
  resign: "M6 21V4h12l-3 4 3 4H6",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 1-1 1.7M12 16.5v.1",
  history: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2",
  home: "m4 11 8-7 8 7M6 10v10h12V10",
  learn: "M12 6c-2-1.5-5-2-8-1.5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-13c-3-.5-6 0-8 1.5v13",
  play: "M8 5v14l11-7z",
  pause: "M9 5v14M15 5v14",
  back: "m14 6-6 6 6 6",
  next: "m10 6 6 6-6 6",
  skip: "m5 6 6 6-6 6M13 6l6 6-6 6",
  analyse: "M4 4v16h16M7 15l4-5 3 3 5-7",
  save: "M12 4v11M7.5 11 12 15.5 16.5 11M5 20h14",
  say: "M4 5h16v11H11l-4 4v-4H4z",
  people:
    "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6M3 19c0-7 12-7 12 0M16 5.5a3 3 0 0 1 0 5M18 14.5c2 .8 3 2.3 3 4.5",
  link: "M10 14a4 4 0 0 0 5.7 0l3-3a4 4 0 0 0-5.7-5.7l-1 1M14 10a4 4 0 0 0-5.7 0l-3 3a4 4 0 0 0 5.7 5.7l1-1",
  delete: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
};

/** @param {{name: string}} props */
export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
