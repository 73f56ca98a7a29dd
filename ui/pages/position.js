import { useEffect, useState } from "preact/hooks";
import { API, request, useAnswer } from "../api.js";
import { Board } from "../board/board.js";
import { COLOURS } from "../board/stacks.js";
import { html } from "../html.js";
import { Button, DeepButton, Input, LinkButton, Trouble } from "../parts/controls.js";
import { useRules } from "../parts/options.js";
import { Missing, Page } from "../parts/page.js";
import { inLines } from "../settings.js";
import { Terms, editor, emptied } from "../study/editing.js";
import { Judgement } from "../study/judgement.js";
import { placeOf, positionLink, positionQuery } from "../study/links.js";
import { sceneOf } from "../study/scene.js";
import { Tabs } from "../study/tabs.js";
import { colourName, say } from "../words.js";

const START = "?id=4HPwATDgc/ABMA&cube=1";
const BRUSHES = [...COLOURS, "remove"];
/** @type {(keyof Position)[]} */
const EDITED = [
  "rules",
  "stacks",
  "mover",
  "last_roll",
  "roll",
  "cube",
  "jacoby",
  "beavers",
  "cube_limit",
  "doubled",
  "match",
];
const SETTLING_MS = 200;
const LONGEST_PASTE = 1500;

export function PositionPage() {
  // In a query a plus means a space, but a Position ID may have one.
  const [query] = useState(location.search.replaceAll("+", "%2B") || START);
  const { data, error } = useAnswer(`/position${query}`);
  return data ? html`<${Editing} first=${data} />` : html`<${Missing} error=${error} />`;
}

/** The position that a draft comes to, or why there is none. @param {Identified} first */
function useDraft(first) {
  const [draft, setDraft] = useState(/** @type {Position} */ (first));
  const [checked, setChecked] = useState({
    draft,
    position: /** @type {Identified | null} */ (first),
    error: "",
  });
  useEffect(() => {
    let isWanted = true;
    const edited = Object.fromEntries(EDITED.map((name) => [name, draft[name]]));
    async function check() {
      const outcome = await request("/position", edited).then(
        (position) => ({ position, error: "" }),
        ({ message }) => ({ position: null, error: message }),
      );
      if (!isWanted) return;
      setChecked({ draft, ...outcome });
      if (outcome.position) history.replaceState(null, "", positionLink(outcome.position));
    }
    const timer = setTimeout(check, SETTLING_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [draft]);
  const change = (/** @type {Partial<Position>} */ changes) => setDraft({ ...draft, ...changes });
  return {
    draft,
    change,
    position: checked.position,
    error: checked.error,
    isSettled: checked.draft === draft,
  };
}

/**
 * The engine's advice, which the deep level's replaces once that has been asked for and has come.
 * @param {Identified | null} position
 * @param {boolean} in_lines
 */
function useAdvice(position, in_lines) {
  const [deepLink, setDeepLink] = useState("");
  const link = position && positionLink(position);
  const asked = position && { ...placeOf(position), in_lines };
  const wantsDeep = link === deepLink;
  const quick = useAnswer(link && "/position/advice", asked);
  const deep = useAnswer(wantsDeep ? "/position/advice" : null, { ...asked, deep: true });
  return {
    /** @type {Decision | undefined} */
    decision: deep.data ?? quick.data,
    error: quick.error ?? deep.error,
    deeper: {
      isBusy: wantsDeep && !deep.data && !deep.error,
      onClick: () => setDeepLink(link ?? ""),
    },
  };
}

/** @param {{first: Identified}} props */
function Editing({ first }) {
  const { draft, change, position, error, isSettled } = useDraft(first);
  const rules = useRules(draft.rules);
  const [brush, setBrush] = useState(BRUSHES[0]);
  const [bottom] = useState(first.mover);
  const [pick, setPick] = useState({ of: /** @type {Decision | null} */ (null), index: 0 });
  const [idError, setIdError] = useState("");
  const { decision, deeper, ...advice } = useAdvice(position, inLines(rules));
  const picked = pick.of === decision ? pick.index : 0;
  const scene = sceneOf(draft, rules, bottom, {
    steps: isSettled ? decision?.choices[picked].steps : null,
    doubled: draft.doubled ?? undefined,
  });
  const control = editor(draft.stacks, rules, brush, (stacks) => change({ stacks }));
  /** @param {string} text */
  function readId(text) {
    if (!text.trim()) return setIdError("");
    request(
      `/position?rules=${encodeURIComponent(draft.rules)}&id=${encodeURIComponent(text.slice(0, LONGEST_PASTE))}`,
    )
      .then((found) => change(found))
      .then(
        () => setIdError(""),
        ({ message }) => setIdError(message),
      );
  }
  const pips = COLOURS.map(
    (each) =>
      `${colourName(each)}: ${say("web.pips", { count: position?.standings[each].pips ?? 0 })}`,
  );
  return html`<${Page} title=${say("web.tab.position")} kind="study editor">
    <${Tabs} />
    <div class="stage">
      <${Board} ...${scene} control=${control} editing=${say("web.edit.explained")} />
      <p class="quiet">${position ? pips.join(" · ") : "\u00a0"}</p>
      <div class="tools" role="group" aria-label=${say("web.edit.brush")}>
        ${BRUSHES.map(
          (each) =>
            html`<button
              class="button"
              aria-pressed=${each === brush}
              onClick=${() => setBrush(each)}
            >
              ${each === "remove" ? say("web.edit.remove") : html`<span class="disc ${each}"></span>${say(`colour.${each}`)}`}
            </button>`,
        )}
        <${Button}
          label=${say("web.edit.clear")}
          onClick=${() => change({ stacks: emptied(draft.stacks, rules) })}
        />
        <${Button}
          label=${say("web.edit.start")}
          onClick=${() => change({ stacks: rules.start })}
        />
      </div>
      <p class="quiet">
        ${say("web.edit.explained")}
        <span class="for-mouse"> ${say("web.edit.mouse")}</span>
        ${rules.has_pins && ` ${say("web.edit.pins")}`}
      </p>
    </div>
    <div class="side">
      <${Trouble} text=${error || advice.error} />
      ${
        decision &&
        html`<${Judgement}
          ...${{ decision, picked }}
          inLines=${inLines(rules)}
          onPick=${(/** @type {number} */ index) => setPick({ of: decision, index })}
        >
          <${DeepButton} ...${deeper} isDone=${decision.is_deep} />
        <//>`
      }
      <${Terms} ...${{ draft, change }} game=${rules} />
      <${Input}
        label=${say("web.edit.paste")}
        onChange=${readId}
        autocomplete="off"
        spellcheck=${false}
      />
      <${Trouble} text=${idError} />
      ${position && html`<${Ids} position=${position} />`}
    </div>
  <//>`;
}

/** @param {{position: Identified}} props */
function Ids({ position }) {
  const picture = (/** @type {string} */ kind) =>
    `${API}/position/picture.${kind}?${positionQuery(position)}`;
  const ids = {
    XGID: position.as_arguments,
    GNUbgID: position.gnubg_id,
    "Position ID": position.position_id,
  };
  const link = new URL(positionLink(position), location.href).href;
  return html`
    ${Object.entries({ ...ids, [say("web.edit.link")]: link }).map(
      ([label, value]) =>
        html`<${Input}
          readonly
          ...${{ label, value }}
          onFocus=${(/** @type {import("../parts/controls.js").Change} */ event) => event.currentTarget.select()}
        />`,
    )}
    <div class="tools">
      ${["png", "svg"].map((kind) => html`<${LinkButton} download icon="save" href=${picture(kind)} label=${`.${kind}`} />`)}
    </div>
  `;
}
