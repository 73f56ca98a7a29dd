import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { announce, useAnnouncement } from "../announce.js";
import { useQuery } from "../api.js";
import { Names } from "../board/names.js";
import { html } from "../html.js";
import { Button } from "../components/controls.js";
import { useOptions } from "../components/options.js";
import { LoadingOrError } from "../components/page.js";
import { TableLayout } from "../play/layout.js";
import { Menu } from "../play/menu.js";
import { undoButton } from "../play/turn-buttons.js";
import { useTurn } from "../play/use-turn.js";
import { go, here, replaceAddress } from "../router.js";
import { changeSettings, settings } from "../settings.js";
import { sound } from "../sound.js";
import { colourName, say } from "../i18n.js";

/** @param {{id: string}} props */
export function LessonPage({ id: name }) {
  const { data: exercises, error } = useQuery("GET /lessons/{name}", { name });
  const { lessons, levels } = useOptions();
  const isBasic = lessons.includes(name);
  const [asked, setIndex] = useState(
    Math.max(Number.parseInt(here().searchParams.get("at") ?? "") || 0, 0),
  );
  if (!exercises) return html`<${LoadingOrError} error=${error} />`;

  const index = Math.min(asked, exercises.length - 1);
  const isLast = index === exercises.length - 1;

  /** The lesson counts as soon as it is solved, since the learner may leave without going on. */
  function onSolved() {
    if (isLast && !settings.lessonsDone.includes(name))
      changeSettings({ lessonsDone: [...settings.lessonsDone, name] });
  }

  function onNext() {
    if (!isLast) {
      replaceAddress(`?at=${index + 1}`);
      return setIndex(index + 1);
    }
    const next = lessons[lessons.indexOf(name) + 1];
    if (isBasic) return go(next ? `/learn/${next}` : "/learn");
    changeSettings({ newGame: { rules: name, opponent: settings.newGame.opponent ?? levels[0] } });
    go("/");
  }
  const title = say("web.learn.title", {
    lesson: say(isBasic ? `lesson.${name}` : `rules.${name}`),
    number: index + 1,
    total: exercises.length,
  });
  return html`<${Practice}
    key=${index}
    lesson=${name}
    exercise=${exercises[index]}
    ...${{ title, onSolved, onNext }}
  />`;
}

/** @param {{lesson: string, exercise: Exercise, title: string, onSolved: () => void, onNext: () => void}} props */
function Practice({ lesson, exercise, title, onSolved, onNext }) {
  const { rules, turn, board, answer } = exercise;
  const names = new Names(rules, turn.colour);
  const [showsAnswer, setShowsAnswer] = useState(false);
  const control = /** @type {import("../play/use-turn.js").Control} */ (
    useTurn(turn, board, names, () => (isRight ? onNext() : control.reset()))
  );
  const isRight = exercise.right_stages.includes(control.stage);
  const isWrong = control.isWhole && !isRight;

  // The texts name points as {p8}, so that they follow the numbering on the board.
  const points = Object.fromEntries(
    rules.tracks[turn.colour].map((place, point) => [`p${point}`, names.point(place)]),
  );
  const code = `lesson.${lesson}.${exercise.name}`;
  const task = say(code, points);
  const praise = isRight && control.steps.length ? say(`${code}.done`, points) : "";
  const outcome = isWrong ? say("web.learn.not_quite") : praise;
  useAnnouncement(task);
  useAnnouncement(outcome);
  useEffect(() => void (praise && sound("win")), [praise]);
  useLayoutEffect(() => void (isRight && onSolved()), [isRight]);

  function hint() {
    control.reset();
    setShowsAnswer(true);
    announce(names.steps(turn.colour, answer));
  }
  const arrows =
    showsAnswer && !control.isWhole
      ? { stacks: board, colour: turn.colour, steps: answer }
      : undefined;
  const { stacks, dice, standings } = control;
  const scene = {
    names,
    stacks,
    dice,
    control,
    arrows,
    bottom: turn.colour,
    showsRoute: exercise.shows_route,
    onHint: hint,
  };
  /** @param {Colour} colour */
  const player = (colour) => ({
    name: colour === turn.colour ? say("web.you") : colourName(colour),
    standing: standings[colour],
    stakes: exercise.stakes,
  });
  const actions = html`
    <${Menu}
      title=${title}
      items=${[{ label: say("web.learn.all"), icon: "learn", act: () => go("/learn") }]}
    />
    <${Button} icon="hint" label=${say("web.hint")} disabled=${isRight} onClick=${hint} />
    ${undoButton(control)}
    <${Button}
      primary
      icon=${isWrong ? "undo" : "next"}
      label=${say(isWrong ? "web.try_again" : "web.next")}
      disabled=${!control.isWhole}
      onClick=${control.confirm}
    />
  `;
  return html`<${TableLayout}
    kind="lesson"
    ...${{ title, scene, actions }}
    player=${exercise.shows_ladder && player}
  >
    <p class="lesson-task">${task}</p>
    <p class=${control.objection || isWrong ? "feedback objection" : "feedback"}>
      ${control.objection || outcome}
    </p>
  <//>`;
}
