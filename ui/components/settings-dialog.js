import { HostSettings } from "host-parts";
import { Thumbnail } from "../board/thumbnail.js";
import { html } from "../html.js";
import { CHOICES, changeSettings, settings } from "../settings.js";
import { say } from "../i18n.js";
import { Backup } from "./backup.js";
import { Checkbox, ChoiceCard, LinkButton, Select } from "./controls.js";
import { Dialog } from "./dialog.js";
import { useOptions } from "./options.js";

/** @param {{onClose: () => void}} props */
export function SettingsDialog({ onClose }) {
  const languages = [
    ["auto", say("web.setting.language.auto")],
    ...Object.entries(useOptions().languages),
  ];
  /** @param {keyof typeof CHOICES | "language"} name @param {string[][]} choices */
  const select = (name, choices) =>
    html`<${Select}
      label=${say(`web.setting.${name}`)}
      value=${settings[name]}
      choices=${choices}
      onChange=${(/** @type {string} */ value) => changeSettings({ [name]: value })}
    />`;
  const listed = /** @type {(keyof typeof CHOICES)[]} */ (
    Object.keys(CHOICES).filter((name) => name !== "felt")
  );
  const [{ start }] = useOptions().rules;
  return html`<${Dialog} title=${say("web.settings")} onClose=${onClose}>
    <div class="cards boards" role="radiogroup" aria-label=${say("web.setting.felt")}>
      ${CHOICES.felt.map(
        (felt) =>
          html`<${ChoiceCard}
            group="felt"
            value=${felt}
            title=${say(`web.setting.felt.${felt}`)}
            checked=${felt === settings.felt}
            onChoose=${() => changeSettings({ felt })}
          >
            <${Thumbnail} stacks=${start} felt=${felt} />
          <//>`,
      )}
    </div>
    <div class="fields">
      ${select("language", languages)}
      ${listed.map((name) =>
        select(
          name,
          CHOICES[name].map((value) => [value, say(`web.setting.${name}.${value}`)]),
        ),
      )}
    </div>
    <div><${Switch} name="tutor" /><${Switch} name="pips" /><${Switch} name="sound" /></div>
    ${useOptions().url && html`<${LinkButton} href="/me" icon="link" label=${say("web.devices.and_link")} />`}
    <${HostSettings} />
    <${Backup} />
  <//>`;
}

/** @param {{name: "tutor" | "pips" | "sound"}} props */
export const Switch = ({ name }) =>
  html`<${Checkbox}
    label=${say(`web.setting.${name}`)}
    checked=${settings[name]}
    onChange=${(/** @type {boolean} */ checked) => changeSettings({ [name]: checked })}
  />`;
