// A decision as an ID, as text for a forum, and as a picture.

import { useRef, useState } from "preact/hooks";
import { useQuery } from "../api.js";
import { html } from "../html.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { DownloadButton } from "../components/download.js";
import { say } from "../i18n.js";
import { copyField, copyImage } from "./clipboard.js";
import { analysisText } from "./forum-text.js";
import { positionParameters } from "./links.js";
import { pictureOf, usePictureAddress } from "./picture.js";

/** @param {{decision: Decision, inLines: boolean, onClose: () => void}} props */
export function CopyDialog({ decision, inLines, onClose }) {
  const { position } = decision;
  const asked = { ...positionParameters(position), in_lines: inLines };
  const { data, error } = useQuery("GET /position/text", asked);
  const picture = usePictureAddress(position);
  const [last, setLast] = useState({ title: "", words: "" });
  const [isDrawn, setIsDrawn] = useState(false);
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  /** @param {string} selector @returns {any} */
  const find = (selector) => element.current?.querySelector(selector);

  /** @param {string} title @param {Child} content @param {() => unknown} copy */
  function part(title, content, copy, disabled = false) {
    async function onClick() {
      const how = await copy();
      const code = how === "html" ? "web.copy.as_html" : "web.live.copied";
      setLast({ title, words: say(how ? code : "web.copy.refused") });
    }
    return html`<section aria-label=${title}>
      <h3>${title}</h3>
      <${Button} icon="copy" label=${say("web.live.copy")} ...${{ onClick, disabled }} />
      <p class="quiet" role="status">${last.title === title && last.words}</p>
      ${content}
    </section>`;
  }
  /** @param {string} title @param {string} value @param {string} name */
  const field = (title, value, name, rows = value.length > 60 ? 3 : 2) =>
    part(
      title,
      html`<textarea readonly aria-label=${title} ...${{ name, rows, value }}></textarea>`,
      () => copyField(find(`[name=${name}]`)),
    );
  const image = html`<img
    src=${picture.address}
    alt=${position.xgid}
    onLoad=${() => setIsDrawn(true)}
  />`;
  return html`<${Dialog} title=${say("web.live.copy")} onClose=${onClose}>
    <${ErrorMessage} text=${error || picture.error} />
    ${
      data &&
      html`<div class="copies" ref=${element}>
        ${field("XGID", data.as_arguments, "xgid")} ${field("GNUbgID", data.gnubg_id, "gnubg", 1)}
        ${field(say("web.copy.text"), `${data.text}\n${analysisText(decision)}`, "forum", 6)}
        ${part(say("web.copy.picture"), picture.address && image, () => copyImage(find("img"), find("textarea")), !isDrawn)}
        <div class="tools">
          <${DownloadButton} file=${() => pictureOf(position, "png")} label=".png" />
          <${DownloadButton} file=${() => pictureOf(position, "svg")} label=".svg" />
        </div>
      </div>`
    }
  <//>`;
}
