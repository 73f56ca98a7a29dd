import { here } from "../router.js";
import { html } from "../html.js";
import { say } from "../i18n.js";

const PAGES = ["analyse", "progress", "drill", "position"];

/** The tabs that link the study pages. */
export const Tabs = () =>
  html`<nav class="tabs" aria-label=${say("web.analyse")}>
    ${PAGES.map(
      (page) =>
        html`<a href="/${page}" aria-current=${here().pathname === `/${page}` ? "page" : undefined}>
          ${say(`web.tab.${page}`)}
        </a>`,
    )}
  </nav>`;
