// Translated text, from the catalogues that the terminal uses too, and local numbers and dates.

/** @type {Record<string, string | Record<string, string>>} */
let catalogue = {};
export let language = "en";

/** @param {string} name @param {Record<string, any>} entries */
export function setLanguage(name, entries) {
  [language, catalogue] = [name, entries];
  document.documentElement.lang = name;
}

/** @param {string[]} wanted tags like "ru-RU", the most wanted first @param {string[]} known */
export const firstKnown = (wanted, known) =>
  wanted.map((tag) => tag.toLowerCase().split("-")[0]).find((name) => known.includes(name)) ?? "en";

/** @param {string} code @param {Record<string, string | number>} values @returns {string} */
export function say(code, values = {}) {
  const entry = catalogue[code];
  if (entry === undefined) console.error(`No text for ${code}`);
  const text =
    typeof entry === "object"
      ? entry[new Intl.PluralRules(language).select(Number(values.count))]
      : (entry ?? code);
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    if (values[name] === undefined) console.error(`No ${name} for ${code}`);
    return String(values[name]);
  });
}

/** @param {string} code */
export const hasText = (code) => code in catalogue;

/** @param {string} text */
export const capitalised = (text) => text.slice(0, 1).toLocaleUpperCase(language) + text.slice(1);

/** @param {Colour} colour */
export const colourName = (colour) => say(`colour.${colour}`);

/** @param {string} level */
export const botName = (level) => say("web.bot", { level: say(`level.${level}`) });

/** @param {string} rules a game's name, and any house rules after it */
export const gameOf = (rules) => rules.split("+")[0];

/** @param {string} rules */
export function rulesName(rules) {
  const [game, ...house] = rules.split("+");
  const words = house.map((word) => say(`house.${word}`)).join(", ");
  return say(`rules.${game}`) + (words && ` (${words})`);
}

/** @param {(string | number)[]} items @param {"conjunction" | "disjunction"} type */
export const list = (items, type = "conjunction") =>
  new Intl.ListFormat(language === "en" ? "en-GB" : language, { type }).format(items.map(String));

/** @param {number} chance shown to a tenth where it is near 0 or 1 */
export function percent(chance) {
  const isExtreme = Math.min(chance, 1 - chance) < 0.01;
  const format = { style: /** @type {const} */ ("percent"), maximumFractionDigits: +isExtreme };
  return chance.toLocaleString(language, format);
}

/** @param {number} points @param {boolean} signed */
export const decimal = (points, signed = false, digits = 2) =>
  points.toLocaleString(language, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: signed ? "exceptZero" : "auto",
  });

const regional = () => navigator.languages.find((tag) => tag.startsWith(language)) ?? language;

/** @param {string} time */
export const formatTime = (time) =>
  new Date(time).toLocaleString(regional(), { dateStyle: "medium", timeStyle: "short" });

/** @param {string} time */
export const formatHour = (time) =>
  new Date(time).toLocaleTimeString(regional(), { timeStyle: "short" });

/** Name the day of a time: today, yesterday, or its date. @param {string} time */
export function formatDay(time) {
  const midnight = (/** @type {Date} */ date) => date.setHours(0, 0, 0, 0);
  const days = Math.round((midnight(new Date(time)) - midnight(new Date())) / 86_400_000);
  return capitalised(
    days === 0 || days === -1
      ? new Intl.RelativeTimeFormat(language, { numeric: "auto" }).format(days, "day")
      : new Date(time).toLocaleDateString(regional(), { dateStyle: "full" }),
  );
}

/** @param {string} date in ISO 8601, with a time or without; any other text stays as it is */
export function formatDate(date) {
  const time = new Date(date.includes("T") ? date : `${date}T12:00`);
  const isIso = /^\d{4}-\d\d-\d\d/.test(date) && !isNaN(+time); // browsers guess at other text
  return !isIso ? date : time.toLocaleDateString(regional(), { dateStyle: "medium" });
}
