import { useEffect, useRef, useState } from "preact/hooks";
import { request, useQuery } from "../api.js";
import { Board } from "../board/board.js";
import { COLOURS, otherColour } from "../board/stacks.js";
import { DownloadButton } from "../components/download.js";
import { here, hrefOf, replaceAddress } from "../router.js";
import { html } from "../html.js";
import { Button, DeepButton, Input, ErrorMessage } from "../components/controls.js";
import { useRules } from "../components/options.js";
import { LoadingOrError, Page } from "../components/page.js";
import { useRecovery } from "../recovery.js";
import { inLines } from "../settings.js";
import { Terms, editor, emptied } from "../study/editor.js";
import { Judgement } from "../study/judgement.js";
import { positionParameters, positionLink } from "../study/links.js";
import { pictureOf } from "../study/picture.js";
import { useVerdicts } from "../study/rollout.js";
import { sceneOf } from "../study/scene.js";
import { Tabs } from "../study/tabs.js";
import { colourName, say } from "../i18n.js";

const START = "?id=4HPwATDgc/ABMA&cube=1";
const PICTURES = /** @type {const} */ (["png", "svg"]);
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
const DEBOUNCE_MS = 200;
const LONGEST_PASTE = 1500;

export function PositionPage() {
  // In a query a plus means a space, but a Position ID may have one.
  const [query] = useState(here().search.replaceAll("+", "%2B") || START);
  const parameters = Object.fromEntries(new URLSearchParams(query));
  const { data, error } = useQuery("GET /position", { id: "", ...parameters });
  return data ? html`<${Editor} first=${data} />` : html`<${LoadingOrError} error=${error} />`;
}

/** Keep the edited draft, with the position or the error that the server makes of it. @param {IdentifiedPosition} first */
function useDraft(first) {
  const [draft, setDraft] = useState(/** @type {Position} */ (first));
  const [checked, setChecked] = useState({
    draft,
    position: /** @type {IdentifiedPosition | null} */ (first),
    error: "",
  });
  useEffect(() => {
    let isWanted = true;
    const body = /** @type {Schemas["EditedPosition"]} */ (
      Object.fromEntries(EDITED.map((name) => [name, draft[name]]))
    );
    async function check() {
      const outcome = await request("POST /position", { body }).then(
        (position) => ({ position, error: "" }),
        ({ message }) => ({ position: null, error: message }),
      );
      if (!isWanted) return;
      setChecked({ draft, ...outcome });
      if (outcome.position) replaceAddress(positionLink(outcome.position));
    }
    const timer = setTimeout(check, DEBOUNCE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [draft]);
  useRecovery(checked.error, () => setDraft({ ...draft }));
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
 * Fetch the engine's advice. If deep advice is asked for, it replaces the quick one when it arrives.
 * @param {IdentifiedPosition | null} position
 * @param {boolean} in_lines
 */
function useAdvice(position, in_lines) {
  const [deepLink, setDeepLink] = useState("");
  const link = position && positionLink(position);
  const asked = position && { ...positionParameters(position), in_lines };
  const wantsDeep = link === deepLink;
  const verdicts = useVerdicts();
  const quick = useQuery("POST /position/advice", asked && { body: asked }, verdicts);
  const deep = useQuery(
    "POST /position/advice",
    wantsDeep && asked && { body: { ...asked, deep: true } },
    verdicts,
  );
  return {
    decision: deep.data ?? quick.data,
    error: quick.error ?? deep.error,
    deeper: {
      isBusy: wantsDeep && !deep.data && !deep.error,
      onClick: () => setDeepLink(link ?? ""),
    },
  };
}

/** @param {{first: IdentifiedPosition}} props */
function Editor({ first }) {
  const { draft, change, position, error, isSettled } = useDraft(first);
  const rules = useRules(draft.rules);
  const [brush, setBrush] = useState(BRUSHES[0]);
  const [bottom, setBottom] = useState(first.mover);
  const [remark, setRemark] = useState({ of: draft.stacks, words: "" });
  const [pick, setPick] = useState({ of: /** @type {Decision | null} */ (null), index: 0 });
  const [idError, setIdError] = useState("");
  useRecovery(idError, () => setIdError(""));
  const { decision, deeper, ...advice } = useAdvice(position, inLines(rules));
  // While a change is judged, the fields below stay where they are.
  const verdict = useRef(/** @type {HTMLElement | null} */ (null));
  const keptHeight = decision ? 0 : (verdict.current?.offsetHeight ?? 0);
  const picked = pick.of === decision ? pick.index : 0;
  // The checkers follow each tap at once. The dice and the cube wait for the server's check.
  const cube = draft.cube && { ...draft.cube, offered_to: null };
  const { dice, stakes } = position ?? { dice: draft.roll ?? [], stakes: { cube } };
  const steps = isSettled ? decision?.choices[picked].steps : null;
  const scene = sceneOf({ ...draft, dice, stakes }, rules, bottom, steps);
  const control = editor(draft.stacks, rules, brush, (stacks, words = "") => {
    setRemark({ of: stacks, words });
    change({ stacks });
  });
  /** @param {string} text */
  function readId(text) {
    if (!text.trim()) return setIdError("");
    request("GET /position", { rules: draft.rules, id: text.slice(0, LONGEST_PASTE) })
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
        <${Button}
          bare
          icon="flip"
          label=${say("web.flip")}
          onClick=${() => setBottom(otherColour(bottom))}
        />
      </div>
      <p class="remark" role="status">${remark.of === draft.stacks && remark.words}</p>
      <p class="quiet">
        ${say("web.edit.explained")}
        <span class="for-mouse"> ${say("web.edit.mouse")}</span>
        ${rules.has_pins && ` ${say("web.edit.pins")}`}
      </p>
    </div>
    <div class="side">
      <${ErrorMessage} text=${error || advice.error} />
      <div ref=${verdict} style=${{ minHeight: `${keptHeight}px` }}>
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
      </div>
      <${Terms} ...${{ draft, change }} game=${rules} />
      <${Input}
        label=${say("web.edit.paste")}
        onChange=${readId}
        autocomplete="off"
        spellcheck=${false}
      />
      <${ErrorMessage} text=${idError} />
      ${position && html`<${Ids} position=${position} />`}
    </div>
  <//>`;
}

/** @param {{position: IdentifiedPosition}} props */
function Ids({ position }) {
  const ids = {
    XGID: position.as_arguments,
    GNUbgID: position.gnubg_id,
    "Position ID": position.position_id,
  };
  const link = new URL(hrefOf(positionLink(position)), location.href).href;
  return html`
    ${Object.entries({ ...ids, [say("web.edit.link")]: link }).map(
      ([label, value]) =>
        html`<${Input}
          readonly
          ...${{ label, value }}
          onFocus=${(/** @type {import("../components/controls.js").FieldEvent} */ event) => event.currentTarget.select()}
        />`,
    )}
    <div class="tools">
      ${PICTURES.map((kind) => html`<${DownloadButton} file=${() => pictureOf(position, kind)} label=${`.${kind}`} />`)}
    </div>
  `;
}
