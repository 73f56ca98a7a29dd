import { useEffect, useState } from "preact/hooks";
import { announce } from "../announce.js";
import { request, requestFile, useMutation, usePolledQuery, useQuery } from "../api.js";
import { Thumbnail } from "../board/thumbnail.js";
import { Button, ErrorMessage, LinkButton } from "../components/controls.js";
import { DeleteButton } from "../components/dialog-buttons.js";
import { Dialog } from "../components/dialog.js";
import { DownloadButton } from "../components/download.js";
import { Empty } from "../components/empty.js";
import { LoadingOrError, Page } from "../components/page.js";
import { html } from "../html.js";
import { colourName, formatTime, gameOf, language, rulesName, say } from "../i18n.js";
import { NameForm } from "../library/collect.js";
import { NoteDialog, NoteText } from "../library/notes.js";
import { LibraryTabs } from "../library/tabs.js";
import { go } from "../router.js";
import { settings } from "../settings.js";
import { positionLink, positionParameters } from "../study/links.js";
import { describeStakes } from "../study/phrases.js";
import { Question } from "./drill.js";

/** @typedef {Schemas["ItemView"]} Item */

const FILES = /** @type {const} */ ([
  ["html", "web.collections.sheet"],
  ["apkg", "web.drill.anki"],
  ["txt", "web.collections.export"],
]);

/** @param {{id: string, number?: string}} props `number` is the last part of the path */
export const CollectionPage = ({ id, number }) =>
  html`<${number === "drill" ? Drilling : Collection} id=${id} />`;

/** @param {{id: string}} props */
function Drilling({ id: key }) {
  const [asked, setAsked] = useState(0);
  const { data, error } = useQuery("GET /collections/{key}/drill", { key }, asked);
  if (!data) return html`<${LoadingOrError} error=${error} />`;
  const { card, due, next_due } = data;
  const back = {
    label: say("web.collections"),
    icon: "collect",
    act: () => go(`/collections/${key}`),
  };
  if (!card) {
    const words = next_due
      ? say("web.drill.done", { time: formatTime(next_due) })
      : say("web.collections.explained");
    return html`<${Page} title=${say("web.tab.drill")}>
      <${Empty} words=${words}
        ><${Button} primary label=${say("web.previous")} onClick=${back.act}
      /><//>
    <//>`;
  }
  const mark = (/** @type {Schemas["DrillAnswer"]} */ body) =>
    request("POST /collections/{key}/drill/{name}", { key, name: card.id, body });
  return html`<${Question}
    key=${asked}
    ...${{ card, due }}
    from=${{ mark, back, name: say("web.tab.drill") }}
    onNext=${() => setAsked(asked + 1)}
  />`;
}

/** @param {{id: string}} props */
function Collection({ id: key }) {
  const [changes, setChanges] = useState(0);
  const { data, error } = usePolledQuery("GET /collections/{key}", { key }, () => true, changes);
  const [dialog, setDialog] = useState(/** @type {string | Item} */ (""));
  const [focused, setFocused] = useState(/** @type {Element | null} */ (null));
  const mutation = useMutation();
  // A row that has moved in the document has lost the focus.
  useEffect(() => /** @type {HTMLElement | null} */ (focused)?.focus(), [data]);
  if (!data) return html`<${LoadingOrError} error=${error} />`;
  const { name, items, due, questions } = data;
  const onClose = () => setDialog("");
  function changed() {
    onClose();
    setChanges((count) => count + 1);
  }
  /** @param {Item} item @param {number} place */
  function move({ id: name }, place) {
    setFocused(document.activeElement);
    mutation.run(async () => {
      await request("PATCH /collections/{key}/positions/{name}", { key, name, body: { place } });
      announce(`${place + 1} / ${items.length}`);
      changed();
    });
  }
  const remove = (/** @type {Item} */ { id: name }) =>
    mutation.run(() =>
      request("DELETE /collections/{key}/positions/{name}", { key, name }).then(changed),
    );
  const rename = (/** @type {string} */ name) =>
    request("PATCH /collections/{key}", { key, body: { name } }).then(changed);
  const discard = () =>
    request("DELETE /collections/{key}", { key }).then(() => go("/collections"));
  /** @param {Item} item @param {number} at */
  const row = (item, at) =>
    html`<${Row} key=${item.id} ...${item} number=${at + 1}>
      <${Button}
        bare
        icon="up"
        label=${say("web.collections.up")}
        disabled=${!at}
        onClick=${() => move(item, at - 1)}
      />
      <${Button}
        bare
        icon="more"
        label=${say("web.collections.down")}
        disabled=${at === items.length - 1}
        onClick=${() => move(item, at + 1)}
      />
      <${Button} bare icon="say" label=${say("web.note")} onClick=${() => setDialog(item)} />
      <${Button} bare icon="close" label=${say("web.edit.remove")} onClick=${() => remove(item)} />
    <//>`;
  return html`<${Page} title=${name} kind="wide collection">
    <${LibraryTabs} />
    ${questions > 0 && html`<p>${say("web.drill.due", { due, total: questions })}</p>`}
    <div class="tools">
      ${due > 0 && html`<${LinkButton} primary icon="play" href="/collections/${key}/drill" label=${say("web.tab.drill")} />`}
      ${
        items.length > 0 &&
        FILES.map(
          ([extension, code]) =>
            html`<${DownloadButton}
              label=${say(code)}
              file=${() => requestFile("GET /collections/{key}/file.{extension}", { key, extension, language })}
            />`,
        )
      }
    </div>
    <${ErrorMessage} text=${error || mutation.error} />
    ${
      !items.length &&
      html`<${Empty} words=${say("web.collections.explained")}>
        <${LinkButton} primary icon="find" href="/find" label=${say("web.tab.find")} />
      <//>`
    }
    <ol class="listings">
      ${items.map(row)}
    </ol>
    <div class="tools">
      <${Button} label=${say("web.collections.rename")} onClick=${() => setDialog("rename")} />
      <${DeleteButton} warning=${say("web.collections.delete")} act=${discard} />
    </div>
    ${
      dialog === "rename" &&
      html`<${Dialog} title=${say("web.collections.rename")} onClose=${onClose}>
        <${NameForm} label=${say("web.collections.name")} first=${name} save=${rename} />
      <//>`
    }
    ${
      typeof dialog === "object" &&
      html`<${NoteDialog}
        text=${dialog.note}
        tags=${dialog.tags}
        onClose=${onClose}
        save=${(/** @type {string} */ text, /** @type {string[]} */ tags) =>
          request("POST /note", {
            body: { ...positionParameters(dialog.position), text, tags },
          }).then(changed)}
      />`
    }
  <//>`;
}

/** @param {Item & {number: number, children: Child}} props */
function Row({ position, subject, note, tags, number, children }) {
  const { stacks, rules, roll, doubled, mover } = position;
  const values = { name: colourName(doubled ?? mover), roll: roll?.join("-") ?? "" };
  const task = subject ? say(`review.question.${subject}`, values) : say("web.tab.position");
  return html`<li class="listed">
    <${Thumbnail} stacks=${stacks} felt=${settings.felt} game=${gameOf(rules)} />
    <div>
      <a href=${positionLink(position)}><strong>${`${number}. ${task}`}</strong></a>
      <p class="quiet">${`${rulesName(rules)}. ${describeStakes(position)}`}</p>
      <${NoteText} text=${note} tags=${tags} />
    </div>
    <div class="choices">${children}</div>
  </li>`;
}
