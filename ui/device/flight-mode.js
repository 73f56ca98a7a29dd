// The part of the settings that shows what is on this device, and fetches the rest.

import { useEffect, useState } from "preact/hooks";
import { useMutation } from "../api.js";
import { Button, ErrorMessage } from "../components/controls.js";
import { Icon } from "../components/icon.js";
import { html } from "../html.js";
import { decimal, say } from "../i18n.js";
import { useDeviceChanges } from "./changes.js";
import { cached, loadFileList } from "./files.js";
import { downloads, fetchNet } from "./nets.js";
import { install, installation } from "./updates.js";

/** @param {number} bytes */
const megabytes = (bytes) => say("web.device.megabytes", { size: decimal(bytes / 1e6, false, 1) });

/** Return each net, with the games that need no other, and whether it is on this device. */
async function listNets() {
  const { nets, lazy } = await loadFileList();
  const games = Object.keys(nets).filter((name) => !name.includes("+") && nets[name].length === 1);
  return Promise.all(
    [...new Set(Object.values(nets).flat())].map(async (path) => ({
      file: lazy[path],
      games: games.filter((name) => nets[name][0] === path),
      isKept: Boolean(await cached(lazy[path])),
    })),
  );
}

export function FlightMode() {
  useDeviceChanges();
  const [nets, setNets] = useState(/** @type {Awaited<ReturnType<typeof listNets>>} */ ([]));
  const mutation = useMutation();
  const { state } = installation;
  useEffect(() => void listNets().then(setNets, () => {}), [downloads.size, state]);
  const missing = nets.filter(({ isKept }) => !isKept);
  async function fetchAll() {
    const outcomes = await Promise.allSettled(missing.map(({ file }) => fetchNet(file)));
    const after = await listNets();
    setNets(after);
    install();
    if (outcomes.some(({ status }) => status === "rejected"))
      throw new Error(say("web.device.download_failed"));
    if (after.some(({ isKept }) => !isKept)) throw new Error(say("web.storage.nearly_full"));
  }
  const size = missing.reduce((sum, { file }) => sum + file.size, 0);
  const label = size
    ? say("web.device.fetch_all", { size: megabytes(size) })
    : say("web.device.fetch_rest");
  const mayFetch = size > 0 || state === "absent";
  return html`<section class="on-device">
    <h3>${say("web.device.flight_mode")}</h3>
    <p role="status">
      ${say(`web.device.state.${state === "installed" && size ? "partly" : state}`)}
    </p>
    <ul>
      ${nets.map(
        ({ file, games, isKept }) =>
          html`<li>
            <span>${games.map((name) => say(`rules.${name}`)).join(", ")}</span>
            <span class="quiet">${megabytes(file.size)}</span>
            <${NetState} isKept=${isKept} isComing=${downloads.has(file.url)} />
          </li>`,
      )}
    </ul>
    <${ErrorMessage} text=${mutation.error} />
    <${Button}
      icon=${mayFetch ? "save" : "done"}
      label=${mayFetch ? label : say("web.device.has_all")}
      disabled=${!mayFetch || Boolean(mutation.busy)}
      onClick=${() => mutation.run(fetchAll)}
    />
  </section>`;
}

/** @param {{isKept: boolean, isComing: boolean}} props */
function NetState({ isKept, isComing }) {
  const [mark, code] = isKept
    ? [html`<${Icon} name="done" />`, "web.device.net.kept"]
    : isComing
      ? ["…", "web.device.net.coming"]
      : ["–", "web.device.net.missing"];
  return html`<span title=${say(code)}>
    <span aria-hidden="true">${mark}</span><span class="unseen">${say(code)}</span>
  </span>`;
}
