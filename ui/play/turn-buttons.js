// The buttons that go with a play that is being made on the board.

import { Button } from "../components/controls.js";
import { html } from "../html.js";
import { say } from "../i18n.js";

/** @typedef {import("./use-turn.js").Control} Control */

/** @param {Control | null} control */
export const undoButton = (control) =>
  html`<${Button}
    icon="undo"
    label=${say("web.undo")}
    disabled=${!control?.steps.length}
    onClick=${control?.undo}
  />`;

/** @param {Control} control */
export const undoAndConfirm = (control) => [
  undoButton(control),
  html`<${Button}
    primary
    icon="done"
    label=${say("web.confirm")}
    disabled=${!control.isWhole}
    onClick=${control.confirm}
  />`,
];
