import { classes, html } from "../html.js";
import { Icon } from "./icon.js";

/** A button that opens the browser's choice of files. @param {{label: string, primary?: boolean, multiple?: boolean, onPick: (...files: File[]) => void}} props */
export function FileButton({ label, primary, multiple, onPick }) {
  /** @param {import("./controls.js").FieldEvent} event */
  function pick({ currentTarget: input }) {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length) onPick(...files);
  }
  return html`<label class=${classes({ button: true, primary })}
    ><${Icon} name="upload" />${label}<input
      class="unseen"
      type="file"
      multiple=${multiple}
      onChange=${pick}
  /></label>`;
}
