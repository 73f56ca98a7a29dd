// The layout of every page but those of a game.

import { Notices } from "host-parts";
import { useEffect, useState } from "preact/hooks";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { Button, LinkButton, ErrorMessage } from "./controls.js";
import { useOptions } from "./options.js";
import { SettingsDialog } from "./settings-dialog.js";

const SLOW_AFTER_MS = 700;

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
    <${Notices} />
    ${showsSettings && html`<${SettingsDialog} onClose=${() => setShowsSettings(false)} />`}
  `;
}

/** It stays blank at first, since most waits are too short for a word to be read. */
function Loading() {
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsSlow(true), SLOW_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  return html`<p class="loading" aria-live="polite">${isSlow && say("web.loading")}</p>`;
}

/** Stands in for a page without data: it is loading, or else there is an error. @param {{error?: string}} props */
export function LoadingOrError({ error }) {
  if (!error) return html`<${Loading} />`;
  return html`<${Page} title=${say("web.cannot_show")}>
    <${ErrorMessage} text=${error} />
    <p><${LinkButton} href="/" icon="home" label=${say("web.first_page")} /></p>
  <//>`;
}
