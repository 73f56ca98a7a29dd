import { useState } from "preact/hooks";
import { html } from "../html.js";
import { Button, LinkButton } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { HelpDialog } from "../components/help-dialog.js";
import { SettingsDialog } from "../components/settings-dialog.js";
import { say } from "../i18n.js";

/**
 * One thing that the menu offers: it either acts, or opens a dialog.
 * @typedef {object} Item
 * @property {string} label
 * @property {string} icon
 * @property {boolean} [disabled]
 * @property {() => void} [act]
 * @property {(props: {onClose: () => void}) => Child} [dialog]
 */

/**
 * The Menu button, with its dialogs.
 * @param {{title: string, items?: Item[]}} props
 */
export function Menu({ title, items = [] }) {
  const [open, setOpen] = useState("");
  const onClose = () => setOpen("");
  /** @type {Item[]} */
  const all = [
    ...items,
    {
      label: say("web.settings"),
      icon: "settings",
      dialog: (props) => html`<${SettingsDialog} ...${props} />`,
    },
    {
      label: say("web.how_to_play"),
      icon: "help",
      dialog: (props) => html`<${HelpDialog} ...${props} />`,
    },
  ];
  /** @param {Item} item */
  function choose({ icon, act }) {
    setOpen(act ? "" : icon);
    act?.();
  }
  return html`
    <${Button} icon="menu" label=${say("web.menu")} onClick=${() => setOpen("menu")} />
    ${
      open === "menu" &&
      html`<${Dialog} title=${title} onClose=${onClose}>
        <div class="menu">
          ${all.map((item) => {
            const { label, icon, disabled } = item;
            return html`<${Button}
              ...${{ label, icon, disabled }}
              onClick=${() => choose(item)}
            />`;
          })}
          <${LinkButton} href="/analyse" icon="analyse" label=${say("web.tab.analyse")} />
          <${LinkButton} href="/history" icon="history" label=${say("web.history")} />
          <${LinkButton} href="/" icon="home" label=${say("web.first_page")} />
        </div>
      <//>`
    }
    ${all.find(({ icon }) => icon === open)?.dialog?.({ onClose })}
  `;
}
