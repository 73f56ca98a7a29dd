// Following a link into the club.

import { useState } from "preact/hooks";
import { useMutation, useQuery } from "../api.js";
import { ErrorMessage, Input, LinkButton } from "../components/controls.js";
import { Empty } from "../components/empty.js";
import { useOptions } from "../components/options.js";
import { LoadingOrError, Page } from "../components/page.js";
import { html } from "../html.js";
import { say } from "../i18n.js";
import { defaultName, joinClub } from "../identity.js";
import { go } from "../router.js";

export function JoinPage() {
  // The secret follows the #, so it is in no request's URL.
  const [secret] = useState(location.hash.slice(1));
  const [name, setName] = useState(defaultName());
  const { data: offer, error } = useQuery("POST /club/check", { body: { secret } });
  const [mutation, { longest_name }] = [useMutation(), useOptions()];
  if (!offer) return html`<${LoadingOrError} error=${error} />`;
  const { kind, member, own } = offer;
  /** @param {Event} event */
  function join(event) {
    event.preventDefault();
    mutation.run(async () => {
      await joinClub({ secret, name });
      history.replaceState(null, "", "/");
      go(kind === "organiser" ? "/club/members" : "/club");
    });
  }
  const isDone = own && (kind === "invitation" || own === member);
  const words = isDone
    ? say("web.club.join.already", { name: own })
    : say(`web.club.join.${kind}`, { name: member ?? "" });
  return html`<${Page} title=${offer.club} kind="narrow club">
    <${Empty} words=${words} />
    ${
      isDone
        ? html`<${LinkButton} primary href="/club" label=${say("web.continue")} />`
        : html`<form class="stacked" onSubmit=${join}>
            ${!member && !own && html`<${Input} required autocomplete="name" label=${say("web.new.name")} value=${name} maxlength=${longest_name} onChange=${setName} />`}
            <${ErrorMessage} text=${mutation.error} />
            <button class="button primary large">
              ${say(member || own ? "web.continue" : "web.club.join")}
            </button>
          </form>`
    }
  <//>`;
}
