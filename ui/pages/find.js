import { useEffect, useState } from "preact/hooks";
import { useQuery } from "../api.js";
import { otherColour } from "../board/stacks.js";
import { Button, ErrorMessage, LinkButton } from "../components/controls.js";
import { Empty } from "../components/empty.js";
import { Page } from "../components/page.js";
import { html } from "../html.js";
import { botName, colourName, formatDate, rulesName, say } from "../i18n.js";
import { CollectDialog } from "../library/collect.js";
import { FilterFields, UNNAMED } from "../library/filters.js";
import { NoteText } from "../library/notes.js";
import { LibraryTabs } from "../library/tabs.js";
import { go, here, replaceAddress } from "../router.js";
import { linesSetting } from "../settings.js";
import { MomentCard } from "../study/moments.js";
import { botLevel, describeStakes, question } from "../study/phrases.js";

const PAGE_SIZE = 12;
const COLLECTED = { results: 100, like: 24 };
const DEBOUNCE_MS = 250;

/** @typedef {import("../library/pattern.js").Filters} Filters */

/** Keep the filters in the address, so that Back returns to a search. `asked` follows when typing pauses. */
function useFilters() {
  const [filters, setFilters] = useState(Object.fromEntries(here().searchParams));
  const [asked, setAsked] = useState(filters);
  useEffect(() => {
    if (filters === asked) return;
    const timer = setTimeout(() => {
      setAsked(filters);
      replaceAddress(`/find?${new URLSearchParams(filters)}`);
    }, DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [filters]);
  /** @param {Filters} changes */
  function change(changes) {
    const all = Object.entries({ ...filters, offset: "", ...changes });
    setFilters(Object.fromEntries(all.filter(([, text]) => text)));
  }
  return { filters, asked, change, clear: () => setFilters({}) };
}

export function FindPage() {
  const { filters, asked, change, clear } = useFilters();
  const { player, tag, offset: skipped, ...others } = asked;
  const offset = Number(skipped) || 0;
  const search = {
    ...others,
    player: player ? [player === UNNAMED ? "" : player] : [],
    tag: tag ? [tag] : [],
  };
  const paging = { offset, limit: PAGE_SIZE + 1, in_lines: linesSetting() };
  const { data: found, error } = useQuery("GET /decisions", { ...search, ...paging });
  /** Where to go once the results are collected. */
  const [onward, setOnward] = useState(/** @type {string | null} */ (null));
  const limit = COLLECTED[asked.like ? "like" : "results"];
  const isFiltered = Object.keys(filters).some((name) => name !== "offset");
  const shown = found?.slice(0, PAGE_SIZE) ?? [];
  /** @param {number} by */
  function turnPage(by) {
    change({ offset: String(Math.max(offset + by, 0)) });
    document.querySelector(".results")?.scrollIntoView();
  }
  const range = { first: offset + 1, last: offset + shown.length };
  return html`<${Page} title=${say("web.tab.find")} kind="wide find">
    <${LibraryTabs} />
    <${FilterFields} ...${{ filters, change }} />
    <section class="results stacked">
      <div class="tools">
        <h2 aria-live="polite">
          ${shown.length ? say(asked.like ? "web.find.nearest" : "web.find.costliest", range) : say("web.find.decisions")}
        </h2>
        ${isFiltered && html`<${Button} icon="close" label=${say("web.edit.clear")} onClick=${clear} />`}
        ${shown.length > 0 && html`<${Button} icon="collect" label=${say("web.collect")} onClick=${() => setOnward("")} />`}
        ${shown.length > 0 && html`<${Button} primary icon="play" label=${say("web.tab.drill")} onClick=${() => setOnward("/drill")} />`}
      </div>
      <${ErrorMessage} text=${error} />
      ${
        found?.length === 0 &&
        html`<div role="status">
          <${Empty} words=${say(isFiltered ? "web.find.nothing" : "web.find.no_matches")}>
            ${!isFiltered && html`<${LinkButton} primary href="/analyse" label=${say("web.analyse.title")} />`}
          <//>
        </div>`
      }
      <ol class="moments">
        ${shown.map((each) => html`<${Result} ...${each} />`)}
      </ol>
      <div class="choices">
        ${offset > 0 && html`<${Button} icon="back" label=${say("web.previous")} onClick=${() => turnPage(-PAGE_SIZE)} />`}
        ${found?.[PAGE_SIZE] && html`<${Button} icon="next" label=${say("web.next")} onClick=${() => turnPage(PAGE_SIZE)} />`}
      </div>
    </section>
    ${
      onward !== null &&
      html`<${CollectDialog}
        additions=${{ search, limit }}
        onAdded=${(/** @type {string} */ key) => go(`/collections/${key}${onward}`)}
        onClose=${() => setOnward(null)}
      >
        <p>${say("web.find.collect", { limit })}</p>
      <//>`
    }
  <//>`;
}

/** @param {Schemas["SearchResult"]} props */
function Result({ match, game, index, decision, players, people, day, note, tags }) {
  const { colour, position } = decision;
  /** @param {Colour} side */
  function name(side) {
    const level = botLevel(players[side]);
    if (level) return botName(level);
    return people[side] === "" ? say("web.you") : players[side] || colourName(side);
  }
  const facts = [
    `${name(colour)} – ${name(otherColour(colour))}`,
    formatDate(day),
    rulesName(position.rules),
    describeStakes(position),
  ];
  return html`<${MomentCard}
    decision=${decision}
    heading=${`${name(colour)}, ${question(decision)}`}
    href="/match/${match}/${game}?at=${index}"
    bottom=${colour}
  >
    <p class="quiet">${facts.filter(Boolean).join(" · ")}</p>
    <${NoteText} text=${note} tags=${tags} />
  <//>`;
}
