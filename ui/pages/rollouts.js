import { useState } from "preact/hooks";
import { usePolledQuery } from "../api.js";
import { Thumbnail } from "../board/thumbnail.js";
import { html } from "../html.js";
import { Button, ErrorMessage, LinkButton } from "../components/controls.js";
import { Empty } from "../components/empty.js";
import { Damaged } from "../components/listing.js";
import { Page } from "../components/page.js";
import { linesSetting, settings } from "../settings.js";
import { DeleteRollout, KeptRollout } from "../study/kept-rollout.js";
import { positionLink } from "../study/links.js";
import { describeStakes } from "../study/phrases.js";
import { Tabs } from "../study/tabs.js";
import { colourName, formatDay, gameOf, rulesName, say } from "../i18n.js";

const AT_A_TIME = 20;

/** @typedef {Schemas["RolloutView"] | Schemas["DamagedRolloutView"]} Listed */

/** @param {Listed} rollout */
const stateOf = (rollout) => ("is_damaged" in rollout ? "finished" : rollout.state);

export function RolloutsPage() {
  const [offset, setOffset] = useState(0);
  const [changes, setChanges] = useState(0);
  const { data, error } = usePolledQuery(
    "GET /rollouts",
    { offset, limit: AT_A_TIME + 1, in_lines: linesSetting() },
    (all) => all.every((each) => stateOf(each) !== "queued"),
    changes,
  );
  const onChange = () => setChanges((before) => before + 1);
  /** @param {string} code @param {boolean} isFinished */
  function section(code, isFinished) {
    const some = (data ?? [])
      .slice(0, AT_A_TIME)
      .filter((each) => (stateOf(each) === "finished") === isFinished);
    return (
      some.length > 0 &&
      html`<h2>${say(code)}</h2>
        <ul class="listings rollouts">
          ${some.map((rollout) => html`<${ListedRollout} key=${rollout.id} ...${{ rollout, onChange }} />`)}
        </ul>`
    );
  }
  const turn = (/** @type {number} */ by) => () => (setOffset(offset + by), scrollTo(0, 0));
  const hasMore = (data?.length ?? 0) > AT_A_TIME;
  return html`<${Page} title=${say("web.rollouts")}>
    <${Tabs} />
    <${ErrorMessage} text=${error} />
    ${
      data?.length === 0 &&
      !offset &&
      html`<${Empty} words=${say("web.rollout.none", { button: say("web.roll_out") })}>
        <${LinkButton} primary href="/position" label=${say("web.tab.position")} />
      <//>`
    }
    ${section("web.rollout.queue", false)} ${section("web.rollout.done", true)}
    ${
      (offset > 0 || hasMore) &&
      html`<div class="tools">
        <${Button} label=${say("web.previous")} disabled=${!offset} onClick=${turn(-AT_A_TIME)} />
        <${Button} label=${say("web.next")} disabled=${!hasMore} onClick=${turn(AT_A_TIME)} />
      </div>`
    }
  <//>`;
}

/** @param {{rollout: Listed, onChange: () => void}} props */
function ListedRollout({ rollout, onChange }) {
  if ("is_damaged" in rollout) {
    return html`<${Damaged}><${DeleteRollout} id=${rollout.id} onDone=${onChange} /><//>`;
  }
  const { position, time } = rollout;
  const { stacks, rules, roll, mover, doubled } = position;
  const question = roll?.join("-") ?? say(`review.subject.${doubled ? "answer" : "double"}`);
  return html`<li class="listed">
    <${Thumbnail} stacks=${stacks} felt=${settings.felt} game=${gameOf(rules)} />
    <div>
      <h3>
        <a href=${positionLink(position)}>${`${colourName(doubled ?? mover)}, ${question}`}</a>
      </h3>
      <p class="quiet">${`${rulesName(rules)} · ${formatDay(time)}`}</p>
      <p class="quiet">${describeStakes(position)}</p>
    </div>
    <${KeptRollout} ...${{ rollout, onChange }} />
  </li>`;
}
