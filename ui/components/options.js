import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { gameOf } from "../i18n.js";

export const OptionsContext = createContext(/** @type {Options} */ ({}));

/** Return what the server offers: rules, levels, languages and lessons. */
export const useOptions = () => useContext(OptionsContext);

/** Return the rules of a name. Its house rules are ignored, since they do not affect the drawing. @param {string} name */
export function useRules(name) {
  const { rules } = useOptions();
  return { ...(rules.find((each) => each.name === gameOf(name)) ?? rules[0]), name };
}
