// Taking in matches and positions: dropped on any page, pasted into it, or picked.

import { useEffect, useState } from "preact/hooks";
import { request } from "../api.js";
import { go } from "../router.js";
import { say } from "../words.js";
import { positionLink } from "./links.js";

/** What text must look like for a paste on any page to be meant for us. */
const OURS =
  /XGID=|^\s*[\w+/]{14}(:[\w+/]{12})?(\.\w+)?\s*($|--)|\w:\w+:[NWBD]\d[NOTP]\b|point\s+match|GM\[6\]|Position[- ]ID|triktrak match/i;

/** @typedef {Imported & {left: number}} Intake `left` counts the files still to be read */

/** @type {Intake | null} */
let intake = null;

/** @param {Intake | null} next */
function show(next) {
  intake = next;
  dispatchEvent(new Event("intake"));
}

/** How the latest import stands, until the page that shows it is left. */
export function useIntake() {
  const [, redraw] = useState(intake);
  useEffect(() => {
    const listener = () => redraw(intake);
    addEventListener("intake", listener);
    listener();
    return () => {
      removeEventListener("intake", listener);
      if (!intake?.left) intake = null;
    };
  }, []);
  return intake;
}

/** A single match or position opens at once. @param {File[]} files */
export async function takeIn(files, areInFolders = false) {
  /** @type {Intake} */
  const all = { matches: [], positions: [], failures: [], left: files.length };
  if (files.length > 1) visitShelf();
  for (const file of files) {
    show({ ...all });
    /** @type {Imported} */
    const found = await request(`/matches?name=${encodeURIComponent(file.name)}`, file).catch(
      ({ message }) => ({ matches: [], positions: [], failures: [{ name: file.name, message }] }),
    );
    const isBystander = (/** @type {Reason} */ { code }) =>
      areInFolders && /^(foreign|binary)/.test(code);
    all.matches.push(...found.matches);
    all.positions.push(...found.positions);
    all.failures.push(...found.failures.filter((failure) => !isBystander(failure)));
    all.left -= 1;
  }
  const links = [
    ...all.matches.map(({ id }) => `/match/${id}`),
    ...all.positions.map(positionLink),
  ];
  const opens = links.length === 1 && files.length === 1 && !all.failures.length;
  show(opens ? null : { ...all });
  if (opens) go(links[0]);
  else if (files.length < 2) visitShelf();
}

/** @param {string} text */
export const takeInText = (text) => takeIn([new File([text], say("web.import.pasted"))]);

function visitShelf() {
  if (location.pathname !== "/analyse") go("/analyse");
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
  if (!entries.some((entry) => entry.isDirectory)) return takeIn([...event.dataTransfer.files]);
  takeIn((await Promise.all(entries.map(filesIn))).flat(), true);
});

addEventListener("paste", ({ target, clipboardData }) => {
  if (!clipboardData || (target instanceof Element && target.closest("input, textarea"))) return;
  const text = clipboardData.getData("text");
  if (clipboardData.files.length) takeIn([...clipboardData.files]);
  else if (OURS.test(text)) takeInText(text);
});
