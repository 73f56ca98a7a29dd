// What a player keeps about one decision: a note, tags, and the collections that hold it.

import { useEffect, useState } from "preact/hooks";
import { request, useMutation, useQuery } from "../api.js";
import { Button, ErrorMessage, Input, LinkButton } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { positionParameters } from "../study/links.js";
import { CollectDialog } from "./collect.js";

const LONGEST_NOTE = 4000;
const SETTLE_MS = 150;

/** @typedef {{text: string, save: (text: string) => Promise<unknown>}} MatchComment */

/** @param {Position} position */
const likeLink = ({ xgid, rules, cube }) =>
  `/find?${new URLSearchParams({ like: `${xgid} --rules ${rules} --${cube ? "" : "no-"}cube` })}`;

/** A note as it is read. Each tag leads to the decisions that have it. @param {{text?: string, tags?: string[]}} props */
export const NoteText = ({ text, tags = [] }) =>
  Boolean(text || tags.length) &&
  html`<div class="note">
    ${text && html`<p dir="auto">${text}</p>`}
    ${tags.map((tag) => html`<a class="badge" href="/find?${new URLSearchParams({ tag })}">#${tag}</a>`)}
  </div>`;

/** Return the text that holds the other, or else both. @param {string} one @param {string} other */
const joined = (one, other) =>
  one.includes(other) ? one : other.includes(one) ? other : `${one}\n${other}`;

/**
 * The note on a position, with the buttons that edit it, collect the position and find others like it.
 * @param {{position: Position, comment?: MatchComment}} props `comment` is the one in a match's
 * record, which is shown and saved together with the note
 */
export function Notes({ position, comment }) {
  const asked = positionParameters(position);
  const name = JSON.stringify(asked);
  const [settled, setSettled] = useState(name);
  const [dialog, setDialog] = useState("");
  const [saves, setSaves] = useState(0);
  useEffect(() => {
    // Dragging along a review's graph passes many positions.
    const timer = setTimeout(() => setSettled(name), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [name]);
  const { data: note, error } = useQuery("GET /note", settled === name && asked, saves);
  const text = joined(comment?.text ?? "", note?.text ?? "");
  function onClose() {
    setDialog("");
    setSaves(saves + 1);
  }
  /** @param {string} text @param {string[]} tags */
  async function save(text, tags) {
    await request("POST /note", { body: { ...asked, text, tags } });
    if (comment && text !== comment.text) await comment.save(text);
    onClose();
  }
  const additions = { position: { ...asked, text: note?.text ? "" : text.slice(0, LONGEST_NOTE) } };
  return html`<section class="notes">
    <${NoteText} text=${text} tags=${note?.tags} />
    <div class="tools">
      <${Button} icon="say" label=${say("web.note")} onClick=${() => setDialog("note")} />
      <${Button}
        icon=${note?.collections.length ? "done" : "collect"}
        label=${say("web.collect")}
        onClick=${() => setDialog("collect")}
      />
      <${LinkButton} icon="find" href=${likeLink(position)} label=${say("web.find.like")} />
    </div>
    <${ErrorMessage} text=${dialog && error} />
    ${note && dialog === "note" && html`<${NoteDialog} ...${{ text, save, onClose }} tags=${note.tags} />`}
    ${note && dialog === "collect" && html`<${CollectDialog} ...${{ additions, onClose }} held=${note} />`}
  </section>`;
}

/** @param {{text: string, tags: string[], save: (text: string, tags: string[]) => Promise<void>, onClose: () => void}} props */
export function NoteDialog({ save, onClose, ...first }) {
  const [text, setText] = useState(first.text);
  const [tags, setTags] = useState(first.tags.join(", "));
  const mutation = useMutation();
  const typed = tags.split(",").map((tag) => tag.trim().toLowerCase());
  const known = useQuery("GET /tags", {}).data?.filter((tag) => !typed.includes(tag)) ?? [];
  const add = (/** @type {string} */ tag) => setTags([...typed.filter(Boolean), tag].join(", "));
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    mutation.run(() => save(text, [tags]));
  }
  return html`<${Dialog} title=${say("web.note")} onClose=${onClose}>
    <form class="stacked library-form" onSubmit=${submit}>
      <textarea
        autofocus
        rows="4"
        dir="auto"
        maxlength=${LONGEST_NOTE}
        aria-label=${say("web.note")}
        value=${text}
        onInput=${(/** @type {import("../components/controls.js").FieldEvent} */ event) => setText(event.currentTarget.value)}
      />
      <${Input} label=${say("web.note.tags")} value=${tags} onChange=${setTags} />
      <div class="known-tags">
        ${known.map((tag) => html`<button key=${tag} type="button" class="badge" onClick=${() => add(tag)}>#${tag}</button>`)}
      </div>
      <${ErrorMessage} text=${mutation.error} />
      <button class="button primary">${say("web.heading.save")}</button>
    </form>
  <//>`;
}
