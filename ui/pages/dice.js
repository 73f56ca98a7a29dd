import { hasServer } from "host";
import { useMemo, useState } from "preact/hooks";
import { request, requestFile, useQuery, useMutation } from "../api.js";
import { checkDice } from "../dice/check.js";
import { noteOn } from "../dice/seals.js";
import { isAuthentic } from "../dice/shared-seals.js";
import { Tally } from "../dice/tally.js";
import { DownloadButton } from "../components/download.js";
import { html } from "../html.js";
import { Button, LinkButton, ErrorMessage } from "../components/controls.js";
import { useOptions } from "../components/options.js";
import { LoadingOrError, Page } from "../components/page.js";
import { isWatching } from "../play/phrases.js";
import { go } from "../router.js";
import { language, say } from "../i18n.js";

const FAULTS_SHOWN = 5;

/** Return the note of a table's seal that can be trusted, if any, and the words for where it is from. @param {string} id */
function useNote(id) {
  const own = noteOn(id);
  const { data: kept } = useQuery(
    "GET /me/seals",
    Boolean(useOptions().url) && !own && { table: id },
  );
  if (own) return { note: own, source: "web.fair.noted", saltName: "web.fair.own_salt" };
  if (kept && isAuthentic(kept, id))
    return { note: kept, source: "web.devices.noted", saltName: "web.devices.salt" };
  return { source: kept ? "web.devices.unproved" : "web.fair.not_noted" };
}

/** @param {{id: string}} props */
export function DicePage({ id }) {
  const { data: table, error } = useQuery("GET /tables/{key}", { key: id });
  const { data: dice, error: diceError } = useQuery("GET /tables/{key}/dice", table && { key: id });
  const hasResult = table && Boolean(table.game.result || table.game.number > 1);
  const luck = useQuery("GET /tables/{key}/luck", hasResult && { key: id });
  const mutation = useMutation();
  const { note, source, saltName } = useNote(id);
  if (!table || !dice) return html`<${LoadingOrError} error=${error ?? diceError} />`;
  const swap = async () =>
    go(`/game/${(await request("POST /tables/{key}/swapped", { key: id })).id}`);
  const { own_dice } = table.setup;
  const values = [
    ...(own_dice ? [] : [[say("web.fair.seal"), dice.seal]]),
    ...dice.salts.map((salt) => [
      say(note && salt === note.salt ? saltName : "web.fair.salt"),
      salt,
    ]),
  ];
  if (dice.seed) values.push([say("web.fair.seed"), dice.seed]);
  return html`<${Page} title=${say("web.fair.title")}>
    <p>
      ${say(own_dice ? "web.fair.own" : dice.is_repeat ? "web.fair.repeat" : hasServer ? "web.fair.explained" : "web.fair.explained_on_device")}
    </p>
    ${dice.seed ? html`<${Proof} ...${{ dice, note, source }} />` : !own_dice && html`<p>${say("web.fair.still_sealed")}</p>`}
    <h2>${say("web.fair.how_they_fell")}</h2>
    <${Tally} dice=${dice} setup=${table.setup} luck=${luck.data} />
    <p class="quiet">${say("web.fair.key")}</p>
    <${ErrorMessage} text=${mutation.error || luck.error} />
    <div class="tools">
      <${LinkButton} href="/game/${id}" icon="back" label=${say("web.back_to_game")} />
      ${dice.seed && !isWatching(table.setup) && html`<${Button} icon="play" label=${say("web.fair.swap")} onClick=${() => mutation.run(swap)} />`}
      ${dice.seed && html`<${DownloadButton} file=${() => requestFile("GET /tables/{key}/record.json", { key: id })} label=${say("web.fair.record")} />`}
    </div>
    <dl class="hashes">
      ${values.map(
        ([name, value]) =>
          html`<dt>${name}</dt>
            <dd><code>${value}</code></dd>`,
      )}
    </dl>
  <//>`;
}

/** @param {{dice: SealedDice, note?: import("../dice/seals.js").Note, source: string}} props */
function Proof({ dice, note, source }) {
  const [isAsked, setIsAsked] = useState(false);
  // A note may arrive after the button was pressed, and must then be checked too.
  const found = useMemo(
    () => (isAsked ? checkDice(dice, note) : null),
    [isAsked, dice, source, language],
  );
  const sentences = !found
    ? []
    : found.faults.length
      ? [say("verify.failed"), ...found.faults.slice(0, FAULTS_SHOWN)]
      : [
          say("verify.passed", { rolls: found.rolls }),
          say(source),
          say(hasServer ? "verify.limits" : "web.fair.limits_on_device"),
        ];
  return html`
    <${Button}
      primary
      icon="done"
      label=${say("web.fair.check")}
      onClick=${() => setIsAsked(true)}
    />
    <div role="status" class=${found && (found.faults.length ? "card warning" : "card")}>
      ${sentences.map((each, index) => html`<p>${index ? each : html`<strong>${each}</strong>`}</p>`)}
    </div>
  `;
}
