import { useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { API, request, useAnswer, useErrand } from "../api.js";
import { html } from "../html.js";
import { Button, LinkButton, Trouble } from "../parts/controls.js";
import { useRules } from "../parts/options.js";
import { Missing, Page } from "../parts/page.js";
import { TableLayout } from "../play/layout.js";
import { Menu } from "../play/menu.js";
import { asMoves } from "../play/routes.js";
import { useTurn } from "../play/use-turn.js";
import { go } from "../router.js";
import { inLines } from "../settings.js";
import { isMistake, stakes, verdict } from "../study/phrases.js";
import { doubledIn, sceneOf } from "../study/scene.js";
import { Tabs } from "../study/tabs.js";
import { WhoIsMe, useMe } from "../study/who.js";
import { colourName, language, moment, rulesName, say } from "../words.js";

export function DrillPage() {
  const { people, error, names, query } = useMe();
  const [asked, setAsked] = useState(0);
  const [hasBegun, setHasBegun] = useState(false);
  /** @type {{data?: Pile, error?: string}} */
  const { data: pile, error: trouble } = useAnswer(people && `/drills?${query}&asked=${asked}`);
  if (!people || (hasBegun && !pile)) return html`<${Missing} error=${error ?? trouble} />`;
  if (pile?.card && hasBegun) {
    return html`<${Question}
      key=${asked}
      card=${pile.card}
      due=${pile.due}
      onNext=${() => setAsked(asked + 1)}
    />`;
  }
  return html`<${Page} title=${say("web.drill.title")}>
    <${Tabs} />
    <${WhoIsMe} ...${{ people, names }} />
    <${Trouble} text=${trouble} />
    <p>${say("web.drill.explained")}</p>
    ${pile && html`<p role="status"><strong>${state(pile)}</strong></p>`}
    <div class="tools">
      ${pile?.card && html`<${Button} primary icon="play" label=${say("web.drill.begin")} onClick=${() => setHasBegun(true)} />`}
      ${Boolean(pile?.total) && html`<${LinkButton} download icon="save" href="${API}/drills/deck.apkg?${query}&language=${language}" label=${say("web.drill.anki")} />`}
    </div>
  <//>`;
}

/** @param {Pile} pile */
function state({ total, due, next_due }) {
  if (!total) return say("web.drill.none");
  return next_due
    ? say("web.drill.done", { time: moment(next_due) })
    : say("web.drill.due", { due, total });
}

/** @param {{card: DrillCard, due: number, onNext: () => void}} props */
function Question({ card, due, onNext }) {
  const { position, colour, turn, courses, subject } = card;
  const rules = useRules(position.rules);
  const errand = useErrand();
  const [marked, setMarked] = useState(/** @type {Marked | null} */ (null));
  /** @param {object} answer */
  const send = (answer) =>
    errand.run(async () =>
      setMarked(await request(`/drills/${card.id}`, { ...answer, in_lines: inLines(rules) })),
    );
  const shown = { steps: marked?.answer.choices[0].steps, doubled: doubledIn(card) };
  const still = sceneOf(position, rules, colour, shown);
  const draft = useTurn(turn, position.stacks, still.names, (steps) =>
    send({ moves: asMoves(steps) }),
  );
  const control = marked ? null : draft;
  const scene = {
    ...still,
    control,
    ...(control && { stacks: control.stacks, dice: control.dice }),
  };
  const task = say(`review.question.${subject}`, {
    name: colourName(colour),
    roll: position.roll?.join("-") ?? "",
  });
  const isWrong = marked && isMistake(marked.answer);
  const why = marked ? (isWrong ? marked.answer : marked.original).why.join(" ") : "";
  const earlier =
    marked && !isWrong ? say("web.drill.earlier", { verdict: verdict(marked.original) }) : "";
  const words = marked ? verdict(marked.answer) : task;
  useAnnouncement([words, earlier, why].join(" "));
  const title = `${say("web.drill.title")} · ${say("web.drill.left", { due })}`;
  const items = [{ label: say("web.tab.progress"), icon: "analyse", act: () => go("/progress") }];
  /** @param {Colour} side */
  const player = (side) => ({
    name: colourName(side),
    standing: (control ?? position).standings[side],
    stake: {
      value: position.cube?.value ?? 1,
      onlySingles: position.jacoby && !position.cube?.owner,
    },
    score: position.match?.score[side],
    isToPlay: side === colour,
  });
  let buttons = courses.map(
    (course) =>
      html`<${Button} label=${say(`call.${course}`)} onClick=${() => send({ course })} />`,
  );
  if (marked) {
    buttons = [
      html`<${LinkButton}
        icon="analyse"
        href="/match/${marked.match}/${marked.game}?turn=${marked.original.turn}&subject=${subject}"
        label=${say("web.drill.source")}
      />`,
      html`<${Button} primary icon="next" label=${say("web.next")} onClick=${onNext} />`,
    ];
  } else if (control) {
    buttons = [
      html`<${Button}
        icon="undo"
        label=${say("web.undo")}
        disabled=${!control.steps.length}
        onClick=${control.undo}
      />`,
      html`<${Button}
        primary
        icon="done"
        label=${say("web.confirm")}
        disabled=${!control.isWhole}
        onClick=${control.confirm}
      />`,
    ];
  }
  return html`<${TableLayout}
    badge=${rulesName(position.rules)}
    ...${{ title, scene, player }}
    actions=${html`<${Menu} ...${{ title, items }} />${buttons}`}
    record=${html`<div class="record"></div>`}
  >
    <${Trouble} text=${errand.error || control?.objection} />
    ${!marked && html`<p class="earlier">${stakes(position)}</p>`}
    <p class="now verdict ${marked?.answer.grade}">${words}</p>
    ${marked && html`<p class="why">${`${earlier} ${why}`}</p>`}
  <//>`;
}
