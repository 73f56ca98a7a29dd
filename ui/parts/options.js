import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { gameOf } from "../words.js";

export const OptionsContext = createContext(/** @type {Options} */ ({}));

/** What the server offers: rules, levels, languages and lessons. */
export const useOptions = () => useContext(OptionsContext);

/** House rules change nothing that is drawn of a position. @param {string} name */
export function useRules(name) {
  const { rules } = useOptions();
  return { ...(rules.find((each) => each.name === gameOf(name)) ?? rules[0]), name };
}
