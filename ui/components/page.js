// The layout of every page but those of a game.

import { useEffect, useState } from "preact/hooks";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { Button, LinkButton, ErrorMessage } from "./controls.js";
import { useOptions } from "./options.js";
import { SettingsDialog } from "./settings-dialog.js";

/** Name the tab, and on a new page put the focus where a screen reader should begin. */
export function useTitle(/** @type {string} */ title) {
  useEffect(() => void (document.title = `${title} · triktrak`), [title]);
  useEffect(() => {
    if (document.activeElement === document.body) {
      document.querySelector("h1")?.focus({ preventScroll: true });
    }
  }, []);
}

/** @param {{title: string, kind?: string, children: Child}} props */
export function Page({ title, kind = "", children }) {
  const [showsSettings, setShowsSettings] = useState(false);
  useTitle(title);
  return html`
    <header class="masthead">
      <a class="brand" href="/">triktrak</a>
      <nav>
        ${useOptions().url && html`<${LinkButton} href="/lobby" icon="people" label=${say("web.lobby")} />`}
        <${LinkButton} href="/learn" icon="learn" label=${say("web.learn")} />
        <${LinkButton} href="/analyse" icon="analyse" label=${say("web.analyse")} />
        <${LinkButton} href="/history" icon="history" label=${say("web.history")} />
        <${Button}
          icon="settings"
          label=${say("web.settings")}
          onClick=${() => setShowsSettings(true)}
        />
      </nav>
    </header>
    <main class="page ${kind}">
      <h1 tabindex="-1">${title}</h1>
      ${children}
    </main>
    ${showsSettings && html`<${SettingsDialog} onClose=${() => setShowsSettings(false)} />`}
  `;
}

/** Stands in for a page without data: blank while it loads, or else with the error. @param {{error?: string}} props */
export function LoadingOrError({ error }) {
  if (!error) return null;
  return html`<${Page} title=${say("web.cannot_show")}>
    <${ErrorMessage} text=${error} />
    <p><${LinkButton} href="/" icon="home" label=${say("web.first_page")} /></p>
  <//>`;
}
