import { html } from "../html.js";
import { say } from "../i18n.js";
import { here } from "../router.js";
import { Tabs } from "../study/tabs.js";

const PAGES = { find: "web.find.decisions", collections: "web.collections" };

/** The study tabs, and below them the two halves of Find. */
export const LibraryTabs = () =>
  html`<${Tabs} />
    <nav class="subtabs" aria-label=${say("web.tab.find")}>
      ${Object.entries(PAGES).map(
        ([page, code]) =>
          html`<a href="/${page}" aria-current=${here().pathname.startsWith(`/${page}`)}
            >${say(code)}</a
          >`,
      )}
    </nav>`;
