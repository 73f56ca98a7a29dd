import { render } from "preact";
import { request } from "./api.js";
import { html } from "./html.js";
import { GamePage } from "./pages/game.js";
import { HistoryPage } from "./pages/history.js";
import { HomePage } from "./pages/home.js";
import { LearnPage } from "./pages/learn.js";
import { LessonPage } from "./pages/lesson.js";
import { ReplayPage } from "./pages/replay.js";
import { OptionsContext } from "./parts/options.js";
import { settings } from "./settings.js";
import { firstKnown, speak } from "./words.js";

/** @type {Options} */
const options = await request("/options");
let spoken = "";

function currentPage() {
  const [section, name, number] = location.pathname.split("/").filter(Boolean);
  const key = location.pathname;
  if (section === "game" && number) return html`<${ReplayPage} ...${{ key, id: name, number }} />`;
  if (section === "game") return html`<${GamePage} key=${key} id=${name} />`;
  if (section === "learn" && name) return html`<${LessonPage} key=${key} name=${name} />`;
  if (section === "learn") return html`<${LearnPage} />`;
  return html`<${section === "history" ? HistoryPage : HomePage} />`;
}

async function show() {
  Object.assign(document.documentElement.dataset, { theme: settings.theme, felt: settings.felt });
  const wanted = [settings.language, ...navigator.languages];
  const language = firstKnown(wanted, Object.keys(options.languages));
  if (language !== spoken) {
    speak(language, await request(`/words/${language}`));
    spoken = language;
  }
  render(
    html`<${OptionsContext.Provider} value=${options}>${currentPage()}<//>`,
    /** @type {Element} */ (document.getElementById("app")),
  );
}

for (const change of ["popstate", "settings", "languagechange"]) addEventListener(change, show);
await show();
