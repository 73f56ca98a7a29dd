// Buttons that ask something in a dialog before they act.

import { useState } from "preact/hooks";
import { useMutation } from "../api.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { Button, ErrorMessage } from "./controls.js";
import { Dialog } from "./dialog.js";

/**
 * A button that opens a dialog. Its child is a function of what closes the dialog.
 * @param {{label: string, icon?: string, primary?: boolean, bare?: boolean, children: (close: () => void) => Child}} props
 */
export function DialogButton({ children, ...look }) {
  const [isOpen, setIsOpen] = useState(false);
  const close = () => setIsOpen(false);
  return html`<${Button} ...${look} onClick=${() => setIsOpen(true)} />
    ${isOpen && html`<${Dialog} title=${look.label} onClose=${close}>${children(close)}<//>`}`;
}

/**
 * A dialog's fields, with its error and its buttons. It closes once `save` has succeeded.
 * @param {{verb: string, cancel?: string, save: () => Promise<unknown>, close: () => void, children: Child}} props
 */
export function DialogForm({ verb, cancel = say("web.personal.decline"), save, close, children }) {
  const mutation = useMutation();
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    mutation.run(() => save().then(close));
  }
  return html`<form class="stacked" onSubmit=${submit}>
    ${children}
    <${ErrorMessage} text=${mutation.error} />
    <div class="choices">
      <${Button} label=${cancel} onClick=${close} />
      <button class="button primary">${verb}</button>
    </div>
  </form>`;
}

/** A button that says what will happen before it acts. @param {{label: string, icon?: string, warning: string, cancel?: string, act: () => Promise<unknown>}} props */
export const ConfirmButton = ({ warning, cancel, act, ...look }) =>
  html`<${DialogButton} ...${look}
    >${(/** @type {() => void} */ close) =>
      html`<${DialogForm} verb=${look.label} cancel=${cancel} save=${act} close=${close}
        ><p>${warning}</p><//
      >`}<//
  >`;

/** @param {{warning: string, act: () => Promise<unknown>}} props */
export const DeleteButton = (props) =>
  html`<${ConfirmButton}
    icon="delete"
    label=${say("web.delete")}
    cancel=${say("web.keep")}
    ...${props}
  />`;
