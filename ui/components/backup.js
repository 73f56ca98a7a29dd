// Backing up to one file, and restoring from it. The file also holds what this browser keeps.

import { useState } from "preact/hooks";
import { request, requestFile, useMutation } from "../api.js";
import { mergeNotes, savedNotes } from "../dice/seals.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { mayBackUp } from "../identity.js";
import { mergeSettings, savedSettings } from "../settings.js";
import { Button, ErrorMessage } from "./controls.js";
import { saveFile } from "./download.js";

export async function backUp() {
  const browser = { settings: savedSettings(), seals: savedNotes() };
  saveFile(await requestFile("POST /backup", { body: { browser } }));
}

/** Merge a backup with what is here, and return the sentences that report it. @param {File} file */
async function restore(file) {
  const { series, matches, left_out, browser } = await request("POST /restore", { body: file });
  mergeNotes(browser.seals ?? "");
  mergeSettings(browser.settings ?? "");
  const unreadable = (series.unreadable ?? 0) + (matches.unreadable ?? 0);
  return [
    say("backup.series", series),
    say("backup.matches", matches),
    unreadable ? say("backup.unreadable", { things: unreadable }) : "",
    left_out ? say("backup.left_out", { tables: left_out }) : "",
  ].filter(Boolean);
}

/** The two buttons, with their outcome. The event `restored` tells the pages to fetch their data again. */
export function Backup() {
  const mutation = useMutation();
  const [report, setReport] = useState(/** @type {string[]} */ ([]));
  if (!mayBackUp()) return null;
  /** @param {import("./controls.js").FieldEvent} event */
  function pick({ currentTarget: input }) {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    setReport([]);
    mutation.run(async () => {
      setReport(await restore(file));
      dispatchEvent(new Event("restored"));
    });
  }
  const isBusy = Boolean(mutation.busy);
  return html`<section class="backup">
    <p class="quiet">${say("web.backup.explained")}</p>
    <div class="tools">
      <${Button}
        icon="save"
        label=${say("web.backup.save")}
        disabled=${isBusy}
        onClick=${() => mutation.run(backUp)}
      />
      <label class="button" aria-disabled=${isBusy}>
        ${say("web.backup.restore")}<input
          class="unseen"
          type="file"
          disabled=${isBusy}
          onChange=${pick}
        />
      </label>
    </div>
    <div role="status">
      ${(isBusy ? [say("web.loading")] : report).map((line) => html`<p>${line}</p>`)}
    </div>
    <${ErrorMessage} text=${mutation.error} />
  </section>`;
}
