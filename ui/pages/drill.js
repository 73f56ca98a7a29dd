import { useEffect, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { request, requestFile, useQuery, useMutation } from "../api.js";
import { DownloadButton } from "../components/download.js";
import { html } from "../html.js";
import { Button, LinkButton, ErrorMessage } from "../components/controls.js";
import { Empty } from "../components/empty.js";
import { useRules } from "../components/options.js";
import { LoadingOrError, Page } from "../components/page.js";
import { NoteText } from "../library/notes.js";
import { Card, TableLayout } from "../play/layout.js";
import { Menu } from "../play/menu.js";
import { asMoves } from "../play/paths.js";
import { undoAndConfirm } from "../play/turn-buttons.js";
import { useTurn } from "../play/use-turn.js";
import { go, here } from "../router.js";
import { inLines } from "../settings.js";
import { WorkNotice, useFollowingQuery } from "../study/following.js";
import { CubeButton } from "../study/cube-button.js";
import { describeStakes, isMistake, verdict } from "../study/phrases.js";
import { sceneOf } from "../study/scene.js";
import { Tabs } from "../study/tabs.js";
import { PlayerPicker, usePlayerNames } from "../study/player-picker.js";
import { Session } from "../trainers/session.js";
import { Shelf } from "../trainers/shelf.js";
import { colourName, language, formatTime, rulesName, say } from "../i18n.js";

/** The blunder drill and the trainers. The address may name a trainer, or a topic of blunders. */
export function DrillPage() {
  const [trainer, topic] = ["trainer", "topic"].map((name) => here().searchParams.get(name));
  return trainer ? html`<${Session} name=${trainer} />` : html`<${Drills} topic=${topic} />`;
}

/** @param {{topic: string | null}} props */
function Drills({ topic }) {
  const who = usePlayerNames();
  // An import may change the guess at the player, but not the question that is on the board.
  const [drilled, setDrilled] = useState(/** @type {string[] | null} */ (null));
  if (!who.people) return html`<${LoadingOrError} error=${who.error} />`;
  if (topic && !drilled) setDrilled(who.player);
  return drilled || topic
    ? html`<${Blunders}
        player=${drilled ?? who.player}
        topic=${topic}
        onDone=${() => setDrilled(null)}
      />`
    : html`<${Overview} ...${who} onBegin=${() => setDrilled(who.player)} />`;
}

/** @param {{player: string[], topic: string | null, onDone: () => void}} props */
function Blunders({ player, topic, onDone }) {
  const [asked, setAsked] = useState(0);
  const all = useQuery("GET /drills", !topic && { player }, asked);
  const some = useQuery("GET /progress/drills", topic ? { player, topic } : null, asked);
  const { data: drills, error } = topic ? some : all;
  useEffect(() => void (drills && !drills.card && !topic && onDone()), [drills]);
  if (drills?.card) {
    const { card, due } = drills;
    return html`<${Question}
      key=${asked}
      ...${{ card, due }}
      onNext=${() => setAsked(asked + 1)}
    />`;
  }
  if (!drills || !topic) return html`<${LoadingOrError} error=${error} />`;
  return html`<${Page} title=${say("web.drill.title")} kind="narrow">
    <${Empty} words=${state(drills)}>
      <${LinkButton} primary href="/progress" label=${say("web.tab.progress")} />
      <${LinkButton} href="/drill" label=${say("web.tab.drill")} />
    <//>
  <//>`;
}

/** @param {import("../study/player-picker.js").Who & {onBegin: () => void}} props */
function Overview({ people, names, player, work, onBegin }) {
  const { data: drills, error } = useFollowingQuery("GET /drills", { player }, work);
  if (!drills) return html`<${LoadingOrError} error=${error} />`;
  const blunders = html`<section key="blunders" class="card blunders">
    <h2>${say("web.drill.title")}</h2>
    <p>${say("web.drill.explained")}</p>
    <${PlayerPicker} ...${{ people, names }} />
    <${ErrorMessage} text=${error} />
    <p role="status" aria-busy=${work.isBusy}><strong>${state(drills)}</strong></p>
    <div class="tools">
      ${drills.card && html`<${Button} primary icon="play" label=${say("web.drill.begin")} onClick=${onBegin} />`}
      ${
        drills.total
          ? html`<${DownloadButton}
              file=${() => requestFile("GET /drills/deck.apkg", { player, language })}
              label=${say("web.drill.anki")}
            />`
          : html`<${LinkButton} href="/analyse" label=${say("web.analyse.title")} />`
      }
    </div>
  </section>`;
  const shelf = html`<${Shelf} key="shelf" />`;
  // Whoever has no matches yet meets first what needs none.
  return html`<${Page} title=${say("web.tab.drill")}>
    <${Tabs} />
    <${WorkNotice} work=${work} />
    ${people.length || work.isBusy ? [blunders, shelf] : [shelf, blunders]}
  <//>`;
}

/** @param {Schemas["DrillsView"]} drills */
function state({ total, due, next_due }) {
  if (!total) return say("web.drill.none");
  return next_due
    ? say("web.drill.done", { time: formatTime(next_due) })
    : say("web.drill.due", { due, total });
}

/** @typedef {Schemas["MarkedAnswer"] | Schemas["MarkedItem"]} Marked */
/** @typedef {{name: string, back: object, mark: (body: Schemas["DrillAnswer"]) => Promise<Marked>}} Source */

/** @param {{card: DrillCard, due: number, onNext: () => void, from?: Source}} props `from` is a collection */
export function Question({ card, due, onNext, from }) {
  const { position, colour, turn, courses, subject } = card;
  const rules = useRules(position.rules);
  const mutation = useMutation();
  const [marked, setMarked] = useState(/** @type {Marked | null} */ (null));
  /** @param {Schemas["DrillAnswer"]} answer */
  const send = (answer) =>
    mutation.run(async () => {
      const body = { ...answer, in_lines: inLines(rules) };
      setMarked(await (from?.mark(body) ?? request("POST /drills/{key}", { key: card.id, body })));
    });
  const still = sceneOf(position, rules, colour, marked?.answer.choices[0].steps);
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
    marked?.match && !isWrong
      ? say("web.drill.earlier", { verdict: verdict(marked.original) })
      : "";
  const words = marked ? verdict(marked.answer) : task;
  useAnnouncement([words, earlier, why].join(" "));
  const title = `${from?.name ?? say("web.drill.title")} · ${say("web.drill.left", { due })}`;
  const items = [
    from?.back ?? { label: say("web.tab.progress"), icon: "analyse", act: () => go("/progress") },
  ];
  /** @param {Colour} side */
  const player = (side) => ({
    name: colourName(side),
    standing: (control ?? position).standings[side],
    stakes: position.stakes,
    score: position.match?.score[side],
    isToPlay: side === colour,
  });
  let buttons = courses.map(
    (course) =>
      html`<${Button} label=${say(`call.${course}`)} onClick=${() => send({ course })} />`,
  );
  const answer =
    marked &&
    html`<${Card} title=${words} tone="question marked ${marked.answer.grade}">
      <p>${`${earlier} ${why}`}</p>
      ${"note" in marked && html`<${NoteText} text=${marked.note} />`}
      <div class="choices">
        ${
          marked.match &&
          html`<${LinkButton}
            icon="analyse"
            href="/match/${marked.match}/${marked.game}?turn=${marked.original.turn}&subject=${subject}"
            label=${say("web.drill.source")}
          />`
        }
        ${!position.roll && html`<${CubeButton} decision=${marked.answer} />`}
        <${Button} primary icon="next" label=${say("web.next")} onClick=${onNext} />
      </div>
    <//>`;
  if (marked) buttons = [];
  else if (control) buttons = undoAndConfirm(control);
  return html`<${TableLayout}
    badge=${rulesName(position.rules)}
    ...${{ title, scene, player }}
    actions=${html`<${Menu} ...${{ title, items }} />${buttons}`}
    kind="drill"
    over=${answer}
  >
    <${ErrorMessage} text=${mutation.error || control?.objection} />
    <p class="earlier">${describeStakes(position)}</p>
    <p class="now">${task}</p>
  <//>`;
}
