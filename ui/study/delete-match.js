import { request } from "../api.js";
import { DeleteButton } from "../components/dialog-buttons.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { go } from "../router.js";

/** @param {{id: string}} props */
export const DeleteMatch = ({ id: key }) =>
  html`<${DeleteButton}
    warning=${say("web.delete.match")}
    act=${() => request("DELETE /matches/{key}", { key }).then(() => go("/analyse"))}
  />`;
