import { html } from "../html.js";
import { say } from "../words.js";

const PAGES = ["analyse", "progress", "drill", "position"];

/** The ways between the pages for study. */
export const Tabs = () =>
  html`<nav class="tabs" aria-label=${say("web.analyse")}>
    ${PAGES.map(
      (page) =>
        html`<a
          href="/${page}"
          aria-current=${location.pathname === `/${page}` ? "page" : undefined}
        >
          ${say(`web.tab.${page}`)}
        </a>`,
    )}
  </nav>`;
