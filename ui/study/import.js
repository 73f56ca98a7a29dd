// Importing matches and positions that are dropped on any page, pasted into it, or picked.

import { useEffect, useState } from "preact/hooks";
import { request } from "../api.js";
import { go, here } from "../router.js";
import { say } from "../i18n.js";
import { positionLink } from "./links.js";

/** Pasted text is imported only if it looks like a match or an ID. */
const IMPORTABLE =
  /XGID=|^\s*[\w+/]{14}(:[\w+/]{12})?(\.\w+)?\s*($|--)|\w:\w+:[NWBD]\d[NOTP]\b|point\s+match|GM\[6\]|Position[- ]ID|triktrak match/i;

/** @typedef {Schemas["Imported"] & {left: number}} ImportStatus `left` counts the files still to be read */

/** @type {ImportStatus | null} */
let status = null;

/** @param {ImportStatus | null} next */
function show(next) {
  status = next;
  dispatchEvent(new Event("importstatus"));
}

export const filesLeft = () => status?.left ?? 0;

/** Return the status of the latest import. It is forgotten when its page is left. */
export function useImportStatus() {
  const [, redraw] = useState(status);
  useEffect(() => {
    const listener = () => redraw(status);
    addEventListener("importstatus", listener);
    listener();
    return () => {
      removeEventListener("importstatus", listener);
      if (!status?.left) status = null;
    };
  }, []);
  return status;
}

/**
 * Upload files. A single match or position is opened at once, unless the user has gone to
 * another page meanwhile.
 * @param {File[]} files
 */
export async function importFiles(files, areInFolders = false) {
  /** @type {ImportStatus} */
  const all = { matches: [], positions: [], failures: [], left: files.length };
  if (files.length > 1) showMatchList();
  const page = here().pathname;
  for (const file of files) {
    show({ ...all });
    const found = await request("POST /matches", { name: file.name, body: file }).catch(
      ({ message, cause }) => ({
        matches: [],
        positions: [],
        failures: [
          { name: file.name, code: "", message: cause ? message : say("web.upload_lost") },
        ],
      }),
    );
    const isUnrelatedFile = (/** @type {{code: string}} */ { code }) =>
      areInFolders && /^(foreign|binary)/.test(code);
    all.matches.push(...found.matches);
    all.positions.push(...found.positions);
    all.failures.push(...found.failures.filter((failure) => !isUnrelatedFile(failure)));
    all.left -= 1;
  }
  const links = [
    ...all.matches.map(({ id }) => `/match/${id}`),
    ...all.positions.map(positionLink),
  ];
  const opens = links.length === 1 && files.length === 1 && !all.failures.length;
  // Stored matches can be found later, but a failure or a lone position must be shown now.
  const stays = here().pathname !== page && !all.failures.length && !all.positions.length;
  show(opens && !stays ? null : { ...all });
  if (stays) return;
  if (opens) go(links[0]);
  else if (files.length < 2) showMatchList();
}

/** @param {string} text */
export const importText = (text) => importFiles([new File([text], say("web.import.pasted"))]);

function showMatchList() {
  if (here().pathname !== "/analyse") go("/analyse");
}

/** @param {FileSystemEntry} entry @returns {Promise<File[]>} */
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return new Promise((done) =>
      file.file(
        (found) => done([found]),
        () => done([]),
      ),
    );
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((done) => reader.readEntries(done, () => done([])));
    if (!some.length) return files;
    for (const inner of some) files.push(...(await filesIn(inner)));
  }
}

/** @param {DragEvent} event */
const bringsFiles = ({ dataTransfer }) => dataTransfer?.types.includes("Files");

addEventListener("dragover", (event) => bringsFiles(event) && event.preventDefault());

addEventListener("drop", async (event) => {
  if (!event.dataTransfer || !bringsFiles(event)) return;
  event.preventDefault();
  const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory))
    return importFiles([...event.dataTransfer.files]);
  importFiles((await Promise.all(entries.map(filesIn))).flat(), true);
});

addEventListener("paste", ({ target, clipboardData }) => {
  if (!clipboardData || (target instanceof Element && target.closest("input, textarea"))) return;
  const text = clipboardData.getData("text");
  if (clipboardData.files.length) importFiles([...clipboardData.files]);
  else if (IMPORTABLE.test(text)) importText(text);
});
