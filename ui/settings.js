// What this browser remembers. Games are not among it: the server keeps those.

const KEY = "triktrak.settings";
const VERSION = 1;

/** The values of each setting that has a list of them, the usual one first. */
export const CHOICES = {
  theme: ["auto", "light", "dark"],
  felt: ["wood", "green", "slate"],
  direction: ["anticlockwise", "clockwise"],
  numbers: ["auto", "lines", "points", "none"],
  speed: ["normal", "slow", "fast", "instant"],
};

const USUAL = {
  theme: CHOICES.theme[0],
  felt: CHOICES.felt[0],
  direction: CHOICES.direction[0],
  numbers: CHOICES.numbers[0],
  speed: CHOICES.speed[0],
  language: "auto",
  name: "",
  pips: true,
  sound: true,
  tutor: false,
  lessonsDone: /** @type {string[]} */ ([]),
  me: /** @type {string[]} */ ([]),
  newGame: /** @type {Record<string, string>} */ ({}),
};

/** @typedef {typeof USUAL} Settings */

export let settings = stored();

/** @returns {Settings} with the usual value in place of any that makes no sense */
function stored() {
  try {
    const saved = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    const sound = Object.entries(USUAL).map(([name, usual]) => {
      const listed = /** @type {Record<string, string[]>} */ (CHOICES)[name];
      const fits = listed?.includes(saved[name]) ?? saved[name]?.constructor === usual.constructor;
      return [name, fits ? saved[name] : usual];
    });
    return Object.fromEntries(sound);
  } catch {
    return USUAL;
  }
}

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  settings = { ...settings, ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...settings }));
  } catch {
    // Where storage is forbidden, the change lasts as long as the page.
  }
  dispatchEvent(new Event("settings"));
}

addEventListener("storage", () => {
  settings = stored();
  dispatchEvent(new Event("settings"));
});

/** @returns {number} how many times longer than usual things take */
export const pace = () => ({ slow: 1.7, fast: 0.5, instant: 0 })[settings.speed] ?? 1;

/** @param {Rules} rules @returns {boolean} whether points are named as Arabic and Roman lines */
export const inLines = (rules) =>
  !rules.is_parallel &&
  ({ lines: true, points: false }[settings.numbers] ?? rules.numbered_in_lines);

/** The same, for the server to follow where the rules are not yet known. */
export const linesQuery = () =>
  ({ lines: "?in_lines=1", points: "?in_lines=0" })[settings.numbers] ?? "";
