import { here } from "../router.js";
import { html } from "../html.js";
import { say } from "../i18n.js";

const PAGES = ["analyse", "progress", "drill", "find", "position"];

const current = () => here().pathname.split("/")[1].replace("collections", "find");

/** The tabs that link the study pages. */
export const Tabs = () =>
  html`<nav class="tabs" aria-label=${say("web.analyse")}>
    ${PAGES.map(
      (page) =>
        html`<a href="/${page}" aria-current=${current() === page ? "page" : undefined}>
          ${say(`web.tab.${page}`)}
        </a>`,
    )}
  </nav>`;
