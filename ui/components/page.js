// The layout of every page but those of a game.

import { Notices } from "host-parts";
import { useEffect, useState } from "preact/hooks";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { clubRole } from "../identity.js";
import { here } from "../router.js";
import { useOwnTurns } from "../slow/own-turns.js";
import { Button, LinkButton, ErrorMessage } from "./controls.js";
import { Icon } from "./icon.js";
import { useOptions } from "./options.js";
import { SettingsDialog } from "./settings-dialog.js";

const SLOW_AFTER_MS = 700;

/** Name the tab, and on a new page put the focus where a screen reader should begin. */
export function useTitle(/** @type {string} */ title) {
  const count = useOwnTurns()?.length;
  const name = `${count ? `(${count}) ` : ""}${title} · triktrak`;
  useEffect(() => void (document.title = name), [name]);
  useEffect(() => {
    if (document.activeElement === document.body) {
      document.querySelector("h1")?.focus({ preventScroll: true });
    }
  }, []);
}

const STUDY_PAGES = "match enter find collections progress drill position rollouts".split(" ");

/** Each section's path, icon and name, and the other paths that belong to it. */
const SECTIONS = [
  ["", "roll", "web.section.play"],
  ["lobby", "people", "web.lobby", "turns"],
  ["learn", "learn", "web.learn"],
  ["analyse", "analyse", "web.analyse", ...STUDY_PAGES],
  ["history", "history", "web.history"],
];

const CLUB = ["club", "people", "web.club", "lobby", "turns"];

/** A club takes the place of the tables, which are then one of its tabs. @param {boolean} isShared */
const sections = (isShared) =>
  SECTIONS.flatMap((each) =>
    each[0] !== "lobby" ? [each] : clubRole ? [CLUB] : isShared ? [each] : [],
  );

/** The masthead and the sections, around a page that has its own heading. @param {{kind?: string, children: Child}} props */
export function Frame({ kind = "", children }) {
  const [showsSettings, setShowsSettings] = useState(false);
  const { url } = useOptions();
  const current = here().pathname.split("/")[1];
  const count = useOwnTurns()?.length;
  const turns = count ? say("web.turns.own", { count }) : undefined;
  return html`
    <header class="masthead">
      <a class="brand" href="/">triktrak</a>
      <nav aria-label=${say("web.menu")}>
        ${sections(Boolean(url)).map(
          ([path, icon, code, ...others]) =>
            html`<a
              href="/${path}"
              aria-current=${[path, ...others].includes(current)}
              title=${others.includes("turns") ? turns : undefined}
            >
              <${Icon} name=${icon} /><span>${say(code)}</span>
            </a>`,
        )}
      </nav>
      <${Button}
        bare
        icon="settings"
        label=${say("web.settings")}
        onClick=${() => setShowsSettings(true)}
      />
    </header>
    <main class="page ${kind}">${children}</main>
    <${Notices} />
    ${showsSettings && html`<${SettingsDialog} onClose=${() => setShowsSettings(false)} />`}
  `;
}

/** @param {{title: string, kind?: string, children: Child}} props */
export function Page({ title, kind, children }) {
  useTitle(title);
  return html`<${Frame} kind=${kind}>
    <h1 tabindex="-1">${title}</h1>
    ${children}
  <//>`;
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
