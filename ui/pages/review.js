import { useLayoutEffect, useState } from "preact/hooks";
import { useAnnouncement } from "../announce.js";
import { usePolledQuery } from "../api.js";
import { Board } from "../board/board.js";
import { otherColour } from "../board/stacks.js";
import { classes, html } from "../html.js";
import { Button, LinkButton, ErrorMessage } from "../components/controls.js";
import { useRules } from "../components/options.js";
import { LoadingOrError, Page, useTitle } from "../components/page.js";
import { useStepKeys } from "../components/step-keys.js";
import { Menu } from "../play/menu.js";
import { moveNumber } from "../play/move-list.js";
import { go, here, replaceAddress } from "../router.js";
import { inLines, linesSetting } from "../settings.js";
import { Graph } from "../study/graph.js";
import { Judgement } from "../study/judgement.js";
import { positionLink } from "../study/links.js";
import { Moves } from "../study/moves.js";
import {
  gameName,
  isMistake,
  matchForfeit,
  ownSide,
  playerName,
  question,
  rating,
  verdict,
} from "../study/phrases.js";
import { useVerdicts } from "../study/rollout.js";
import { sceneOf } from "../study/scene.js";
import { Story } from "../study/story.js";
import { say } from "../i18n.js";

/** @param {{id: string, number: string}} props */
export function ReviewPage({ id, number }) {
  const { data, error } = usePolledQuery(
    "GET /matches/{key}/games/{number}",
    { key: id, number: Number(number), in_lines: linesSetting() },
    (it) => it.is_final,
    useVerdicts(),
  );
  if (!data) return html`<${LoadingOrError} error=${error} />`;
  const page = here().search ? Reviewing : Story;
  if (data.decisions?.length) return html`<${page} ...${data} error=${error} />`;
  return html`<${Page} title=${say("play.game", { number })}>
    <${ErrorMessage} text=${error} />
    <${Forfeit} ...${data} />
    <p role="status">${say(data.decisions ? "web.review.nothing" : "web.thinking")}</p>
    <p><a href="/match/${id}">${say("web.review.whole_match")}</a></p>
  <//>`;
}

/** How the match was forfeited, if it ended so with this game. @param {Schemas["ReviewView"]} props */
function Forfeit({ match, game }) {
  const words = game.number === match.games && matchForfeit(match);
  return words && html`<p class="card">${words}</p>`;
}

/** Track the decision that is shown, and keep it in the URL. @param {Decision[]} decisions */
function useCursor(decisions) {
  const query = here().searchParams;
  const asked = query.has("turn")
    ? decisions.findIndex(
        ({ turn, subject }) => `${turn}` === query.get("turn") && subject === query.get("subject"),
      )
    : Math.trunc(Number(query.get("at"))) || 0;
  const bounded = (/** @type {number} */ at) => Math.max(0, Math.min(at, decisions.length - 1));
  const [cursor, setCursor] = useState({
    at: bounded(asked),
    picked: /** @type {number | null} */ (null),
  });
  useLayoutEffect(() => {
    // Browsers refuse a flood of such changes, as dragging along the graph would make.
    const timer = setTimeout(() => replaceAddress(`?at=${cursor.at}`), 300);
    return () => clearTimeout(timer);
  }, [cursor.at]);
  return {
    ...cursor,
    goTo: (/** @type {number} */ at) => setCursor({ at: bounded(at), picked: null }),
    pick: (/** @type {number} */ picked) => setCursor({ ...cursor, picked }),
  };
}

/** @param {Schemas["ReviewView"] & {decisions: Decision[], error?: string}} props */
function Reviewing({ match, game, decisions, error }) {
  const last = decisions.length - 1;
  const { at, goTo, pick, ...cursor } = useCursor(decisions);
  const decision = decisions[at];
  const { position, choices, colour } = decision;
  const picked = Math.min(
    cursor.picked ?? (isMistake(decision) ? 0 : (decision.made ?? 0)),
    choices.length - 1,
  );
  const rules = useRules(position.rules);
  const [bottom, setBottom] = useState(ownSide(match));
  const scene = sceneOf(position, rules, bottom, choices[picked].steps);
  const title = gameName(match, game);
  const heading = say("web.review.moment", {
    move: moveNumber(decision.turn),
    name: playerName(match, colour),
    question: question(decision),
  });
  const isBot = (/** @type {Colour} */ side) =>
    match.table && match.people[side] === null && match.people[otherColour(side)] !== null;
  const nextMistake = decisions.findIndex(
    (each, index) => index > at && isMistake(each) && !isBot(each.colour),
  );
  /** On a phone, the list is a screen below the board. @param {number} index */
  function pickFromList(index) {
    goTo(index);
    document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
  }
  const hasNextGame = game.number < match.games;
  const open = (/** @type {string} */ path) => () => go(`/match/${match.id}${path}`);
  useTitle(title);
  useStepKeys(at, 0, last, goTo);
  useAnnouncement(`${heading}. ${verdict(decision)}`, at);
  const items = [
    { label: say("web.flip"), icon: "flip", act: () => setBottom(otherColour(bottom)) },
    {
      label: say("web.earlier_game"),
      icon: "back",
      disabled: game.number === 1,
      act: open(`/${game.number - 1}`),
    },
    {
      label: say("web.next_game"),
      icon: "next",
      disabled: !hasNextGame,
      act: open(`/${game.number + 1}`),
    },
  ];
  /** @param {Colour} side */
  const strip = (side) =>
    html`<p class=${classes({ who: true, "to-play": side === colour })}>
      <span class="disc ${side}"></span><bdi class="typed">${playerName(match, side)}</bdi>
      ${match.length > 0 && html`<span class="score">${`${game.score[side]}/${match.length}`}</span>`}
      <span class="pips"
        >${`PR ${rating(game.prs?.[side])} · ${say("web.pips", { count: position.standings[side].pips })}`}</span
      >
    </p>`;
  const onward =
    nextMistake < 0
      ? {
          label: say(hasNextGame ? "web.next_game" : "web.review.whole_match"),
          onClick: open(hasNextGame ? `/${game.number + 1}` : ""),
        }
      : { label: say("web.review.next_mistake"), onClick: () => goTo(nextMistake) };
  return html`<main class="study">
    <header>
      <h1 tabindex="-1">${title}</h1>
      <a href="/match/${match.id}/${game.number}">${say("web.review.story")}</a>
      <a href="/match/${match.id}">${say("web.review.whole_match")}</a>
      ${position.match?.crawford && position.cube && html`<span class="badge">${say("web.crawford")}</span>`}
    </header>
    <div class="stage">
      ${strip(otherColour(bottom))}
      <${Board} ...${scene} />
      ${strip(bottom)}
      <${Graph}
        ...${{ decisions, at }}
        side=${bottom}
        name=${playerName(match, bottom)}
        onPick=${goTo}
      />
      <div class="actions">
        <${Menu} ...${{ title, items }} />
        <${Button}
          icon="back"
          label=${say("web.previous")}
          disabled=${!at}
          onClick=${() => goTo(at - 1)}
        />
        <${Button}
          icon="next"
          label=${say("web.next")}
          disabled=${at === last}
          onClick=${() => goTo(at + 1)}
        />
        <${Button} primary icon="skip" ...${onward} />
      </div>
    </div>
    <div class="side">
      <${ErrorMessage} text=${error} />
      <${Forfeit} ...${{ match, game }} />
      <div class="beside heading">
        <h2><bdi>${heading}</bdi></h2>
        ${choices[1]?.steps && html`<span class="quiet">${say("web.review.arrows", { play: choices[picked].words })}</span>`}
      </div>
      <${Judgement}
        key=${at}
        ...${{ decision, picked }}
        onPick=${pick}
        inLines=${inLines(rules)}
        seriesRules=${game.rules_from_here}
      >
        <${LinkButton} href=${positionLink(position)} label=${say("web.tab.position")} />
      <//>
      <${Moves} ...${{ decisions, at }} onPick=${pickFromList} />
    </div>
  </main>`;
}
