// A link to share, with a copy button and a QR code.

import { useEffect, useRef, useState } from "preact/hooks";
import { announce } from "../announce.js";
import { html } from "../html.js";
import { Button, Input } from "../components/controls.js";
import { useOptions } from "../components/options.js";
import { say } from "../i18n.js";

/** A link to pass on. One that `isTyped` on another screen is also shown whole. @param {{path: string, isTyped?: boolean}} props */
export function Share({ path, isTyped }) {
  const { url } = useOptions();
  const isOwnComputer = /^(localhost|127\.|\[::1)/.test(location.hostname);
  const link = (isOwnComputer && url ? url : location.origin) + path;
  const cut = link.lastIndexOf("/") + 1;
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const [isCopied, setIsCopied] = useState(false);
  function copy() {
    element.current?.querySelector("input")?.select();
    // Over plain HTTP there is no `navigator.clipboard`.
    if (!document.execCommand("copy")) return;
    setIsCopied(true);
    announce(say("web.live.copied"));
  }
  return html`<div class="share" ref=${element}>
    ${url ? html`<${QrCode} text=${link} />` : html`<p class="card warning">${say("web.live.private")}</p>`}
    ${isTyped && html`<p class="to-type">${link.slice(0, cut)}<b>${link.slice(cut)}</b></p>`}
    <div>
      <${Input} readonly label=${say("web.edit.link")} value=${link} />
      <${Button} label=${say(isCopied ? "web.live.copied" : "web.live.copy")} onClick=${copy} />
    </div>
  </div>`;
}

/** @param {{text: string}} props */
function QrCode({ text }) {
  const [rows, setRows] = useState(/** @type {boolean[][]} */ ([[]]));
  useEffect(
    () =>
      void import("uqr").then(({ encode }) => setRows(encode(text, { ecc: "M", border: 4 }).data)),
    [text],
  );
  const squares = rows.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`<svg
    class="qr"
    viewBox="0 0 ${rows.length} ${rows.length}"
    role="img"
    aria-label=${say("web.live.code")}
  >
    <path d=${squares.join("")} />
  </svg>`;
}
