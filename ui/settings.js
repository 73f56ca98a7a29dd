// The settings, which each browser keeps in its localStorage. Games are stored by the host.

const KEY = "triktrak.settings";
const VERSION = 1;

/** The values of each setting that has a list of them, the default first. */
export const CHOICES = {
  theme: ["auto", "light", "dark"],
  felt: ["wood", "green", "slate"],
  direction: ["anticlockwise", "clockwise"],
  numbers: ["auto", "lines", "points", "none"],
  speed: ["normal", "slow", "fast", "instant"],
  taps: ["die", "point"],
  forced: ["auto", "self"],
};

const DEFAULTS = {
  theme: CHOICES.theme[0],
  felt: CHOICES.felt[0],
  direction: CHOICES.direction[0],
  numbers: CHOICES.numbers[0],
  speed: CHOICES.speed[0],
  taps: CHOICES.taps[0],
  forced: CHOICES.forced[0],
  language: "auto",
  name: "",
  pips: true,
  sound: true,
  tutor: false,
  lessonsDone: /** @type {string[]} */ ([]),
  me: /** @type {string[]} */ ([]),
  newGame: /** @type {Record<string, string>} */ ({}),
  // The site notes these two for itself.
  hadOpenGame: false,
  persistence: /** @type {"" | "refused" | "told"} */ (""),
};

/** @typedef {typeof DEFAULTS} Settings */

export let settings = stored();

function stored() {
  try {
    return parsed(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return DEFAULTS;
  }
}

/** @param {string} text @returns {Settings} with the default in place of any invalid value */
function parsed(text) {
  try {
    const saved = JSON.parse(text);
    const valid = Object.entries(DEFAULTS).map(([name, usual]) => {
      const listed = /** @type {Record<string, string[]>} */ (CHOICES)[name];
      const fits = listed?.includes(saved[name]) ?? saved[name]?.constructor === usual.constructor;
      return [name, fits ? saved[name] : usual];
    });
    return Object.fromEntries(valid);
  } catch {
    return DEFAULTS;
  }
}

export const savedSettings = () => JSON.stringify({ version: VERSION, ...settings });

/** Take in a backup's settings: join the lists, and keep whatever has been chosen here. @param {string} text */
export function mergeSettings(text) {
  const { hadOpenGame, persistence, ...theirs } = parsed(text);
  const merged = Object.entries(theirs).map(([name, value]) => {
    const [own, usual] = [settings, DEFAULTS].map((it) => it[/** @type {keyof Settings} */ (name)]);
    if (Array.isArray(own)) return [name, [...new Set([own, value].flat().map(String))]];
    return [name, JSON.stringify(own) === JSON.stringify(usual) ? value : own];
  });
  changeSettings(Object.fromEntries(merged));
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  settings = { ...settings, ...changes };
  try {
    localStorage.setItem(KEY, savedSettings());
  } catch {
    // Where storage is forbidden, the change lasts as long as the page.
  }
  dispatchEvent(new Event("settings"));
}

addEventListener("storage", () => {
  settings = stored();
  dispatchEvent(new Event("settings"));
});

/** @returns {number} the factor by which the speed setting stretches every animation */
export const slowness = () => ({ slow: 1.7, fast: 0.5, instant: 0 })[settings.speed] ?? 1;

/** @param {Rules} rules @returns {boolean} whether points are named as Arabic and Roman lines */
export const inLines = (rules) => !rules.is_parallel && (linesSetting() ?? rules.numbered_in_lines);

/** Return the API's `in_lines`. It is undefined where the server should follow the rules. */
export const linesSetting = () => ({ lines: true, points: false })[settings.numbers];
