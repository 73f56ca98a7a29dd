import { useMutation } from "../api.js";
import { html } from "../html.js";
import { Button, ErrorMessage } from "./controls.js";

const KEPT_MS = 60_000; // Safari reads the file only once the user has agreed to save it

/** Let the browser save a file. @param {File} file */
export function saveFile(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** @param {{label: string, file: () => Promise<File>}} props */
export function DownloadButton({ label, file }) {
  const saving = useMutation();
  const save = () => saving.run(async () => saveFile(await file()));
  return html`<${Button} icon="save" label=${label} onClick=${save} /><${ErrorMessage}
      text=${saving.error}
    />`;
}
