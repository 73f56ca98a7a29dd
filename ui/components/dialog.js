import { useLayoutEffect, useRef } from "preact/hooks";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { Button } from "./controls.js";

/**
 * A modal dialog, which is open for as long as it is rendered.
 * @param {{title: string, onClose: () => void, children: Child}} props
 */
export function Dialog({ title, onClose, children }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const dialog = /** @type {HTMLDialogElement} */ (element.current);
    dialog.showModal();
    return () => dialog.close();
  }, []);
  return html`<dialog
    ref=${element}
    aria-label=${title}
    onCancel=${onClose}
    onClick=${(/** @type {Event} */ { target }) => target === element.current && onClose()}
  >
    <div class="dialog-body">
      <div class="dialog-title">
        <h2>${title}</h2>
        <${Button} bare icon="close" label=${say("web.close")} onClick=${onClose} />
      </div>
      ${children}
    </div>
  </dialog>`;
}
