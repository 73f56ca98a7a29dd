// Putting positions into a collection, and naming one.

import { useState } from "preact/hooks";
import { request, useMutation, useQuery } from "../api.js";
import { Button, Checkbox, ErrorMessage, Input } from "../components/controls.js";
import { Dialog } from "../components/dialog.js";
import { html } from "../html.js";
import { say } from "../i18n.js";

const LONGEST_NAME = 100;

/** @param {{label: string, first?: string, save: (name: string) => Promise<unknown>}} props */
export function NameForm({ label, first = "", save }) {
  const [name, setName] = useState(first);
  const mutation = useMutation();
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    mutation.run(() => save(name).then(() => setName(first)));
  }
  return html`<form class="name-form library-form" onSubmit=${submit}>
    <${Input} required maxlength=${LONGEST_NAME} label=${label} value=${name} onChange=${setName} />
    <button class="button primary">${say("web.heading.save")}</button>
    <${ErrorMessage} text=${mutation.error} />
  </form>`;
}

/**
 * @param {object} props
 * @param {Schemas["Additions"]} props.additions
 * @param {Schemas["NoteView"]} [props.held] for one position, which can then be taken out again too
 * @param {(key: string) => void} [props.onAdded]
 * @param {() => void} props.onClose
 * @param {Child} [props.children]
 */
export function CollectDialog({ additions, held, onAdded, onClose, children }) {
  const { data, error } = useQuery("GET /collections", {});
  const [made, setMade] = useState(/** @type {Schemas["CollectionListing"][]} */ ([]));
  const [holders, setHolders] = useState(held?.collections ?? []);
  const mutation = useMutation();
  /** @param {string} key */
  function added(key) {
    setHolders((others) => [...others, key]);
    onAdded?.(key);
  }
  /** @param {string} key @param {boolean} isWanted */
  const choose = (key, isWanted) =>
    mutation.run(async () => {
      if (isWanted) {
        await request("POST /collections/{key}/positions", { key, body: additions });
        return added(key);
      }
      await request("DELETE /collections/{key}/positions/{name}", { key, name: held?.id ?? "" });
      setHolders((all) => all.filter((each) => each !== key));
    });
  /** @param {string} name */
  async function create(name) {
    const collection = await request("POST /collections", { body: { ...additions, name } });
    setMade([...made, collection]);
    added(collection.id);
  }
  const all = new Map([...(data ?? []), ...made].map(({ id, name }) => [id, name]));
  return html`<${Dialog} title=${say("web.collections")} onClose=${onClose}>
    ${children}
    <div class="collect-list">
      ${[...all].map(([id, label]) =>
        held
          ? html`<${Checkbox}
              key=${id}
              label=${label}
              checked=${holders.includes(id)}
              onChange=${(/** @type {boolean} */ isWanted) => choose(id, isWanted)}
            />`
          : html`<${Button} key=${id} label=${label} onClick=${() => choose(id, true)} />`,
      )}
    </div>
    <${ErrorMessage} text=${error || mutation.error} />
    <${NameForm} label=${say("web.collections.new")} save=${create} />
  <//>`;
}
