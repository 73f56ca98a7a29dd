import { hasServer } from "host";
import { StartProgress, afterFirstPage } from "host-parts";
import { render } from "preact";
import { request } from "./api.js";
import { shareNotes } from "./dice/seals.js";
import { html } from "./html.js";
import { IdentityNotice, loadIdentity } from "./identity.js";
import { BackToTable } from "./live/seats.js";
import { HomePage } from "./pages/home.js";
import { OptionsContext } from "./components/options.js";
import { LoadingOrError } from "./components/page.js";
import { here } from "./router.js";
import { settings } from "./settings.js";
import { watchTurns } from "./slow/own-turns.js";
import "./study/import.js";
import { firstKnown, say, setLanguage } from "./i18n.js";

// If the database is in trouble, the page that is drawn will say so.
const identified = hasServer && loadIdentity().catch(() => {});
const [options] = await Promise.all([request("GET /options", {}), identified]);
if (options.url) watchTurns();
let loadedLanguage = "";

/** These pages are fetched only when they are opened. @type {Record<string, () => Promise<any>>} */
const LAZY_PAGES = {
  game: async () => (await import("./pages/game.js")).GamePage,
  replay: async () => (await import("./pages/replay.js")).ReplayPage,
  learn: async () => (await import("./pages/learn.js")).LearnPage,
  lesson: async () => (await import("./pages/lesson.js")).LessonPage,
  history: async () => (await import("./pages/history.js")).HistoryPage,
  analyse: async () => (await import("./pages/analyse.js")).AnalysePage,
  enter: async () => (await import("./pages/enter.js")).EnterPage,
  match: async () => (await import("./pages/match.js")).MatchPage,
  review: async () => (await import("./pages/review.js")).ReviewPage,
  position: async () => (await import("./pages/position.js")).PositionPage,
  progress: async () => (await import("./pages/progress.js")).ProgressPage,
  drill: async () => (await import("./pages/drill.js")).DrillPage,
  find: async () => (await import("./pages/find.js")).FindPage,
  collections: async () => (await import("./pages/collections.js")).CollectionsPage,
  collection: async () => (await import("./pages/collection.js")).CollectionPage,
  rollouts: async () => (await import("./pages/rollouts.js")).RolloutsPage,
  dice: async () => (await import("./pages/dice.js")).DicePage,
  lobby: async () => (await import("./pages/lobby.js")).LobbyPage,
  wall: async () => (await import("./pages/wall.js")).WallPage,
  club: async () => (await import("./pages/club.js")).ClubPage,
  turns: async () => (await import("./pages/turns.js")).TurnsPage,
  me: async () => (await import("./pages/me.js")).MePage,
};
const NEED_A_SERVER = ["club", "lobby", "me", "turns", "wall"];
const PREFETCH_AFTER_MS = 600;
let visits = 0;

/** @type {Promise<unknown> | undefined} */
let laterStyles;

/** Fetch a page together with the styles that the first page does without. @param {() => Promise<any>} load */
async function fetchPage(load) {
  laterStyles ??= new Promise((onload, onerror) => {
    const href = new URL("styles/later.css", import.meta.url).href;
    const link = Object.assign(document.createElement("link"), {
      rel: "stylesheet",
      href,
      onload,
      onerror,
    });
    document.head.append(link);
  }).catch((error) => {
    laterStyles = undefined;
    throw error;
  });
  return (await Promise.all([load(), laterStyles]))[0];
}

async function currentPage() {
  const [section, name, number] = here().pathname.split("/").filter(Boolean);
  /** @type {Record<string, string | undefined>} */
  const inner = { game: number && "replay", match: number && "review", learn: name && "lesson" };
  inner.collections = name && "collection";
  const load = LAZY_PAGES[inner[section] ?? section];
  const failure = (/** @type {string} */ code) => html`<${LoadingOrError} error=${say(code)} />`;
  if (!hasServer && NEED_A_SERVER.includes(section)) return failure("web.needs_a_server");
  if (!load) return html`<${HomePage} />`;
  const page = await fetchPage(load).catch(console.error);
  if (!page) return failure("web.page_not_loaded");
  return html`<${page} ...${{ key: visits, id: name, number }} />`;
}

/** @param {Element} app */
async function show(app) {
  document.documentElement.dataset.theme = settings.theme;
  const wanted = [settings.language, ...navigator.languages];
  const language = firstKnown(wanted, Object.keys(options.languages));
  if (language !== loadedLanguage) {
    setLanguage(language, await request("GET /words/{language}", { language }));
    loadedLanguage = language;
  }
  const [visit, page] = [visits, await currentPage()];
  if (visit !== visits) return;
  render(
    html`<${OptionsContext.Provider} value=${options}
      ><${BackToTable} />${page}<${IdentityNotice} /><${StartProgress}
    /><//>`,
    app,
  );
}

const app = document.getElementById("app"); // device/check.js removes it from too old a browser
if (app) {
  addEventListener("popstate", () => visits++);
  for (const change of ["popstate", "settings", "languagechange"])
    addEventListener(change, () => show(app));
  await show(app);
  afterFirstPage();
  if (options.url) setTimeout(shareNotes, PREFETCH_AFTER_MS);
  setTimeout(() => fetchPage(LAZY_PAGES.game).catch(() => {}), PREFETCH_AFTER_MS);
}
