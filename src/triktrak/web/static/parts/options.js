import { createContext } from "preact";
import { useContext } from "preact/hooks";

export const OptionsContext = createContext(/** @type {Options} */ ({}));

/** What the server offers: rules, levels, languages and lessons. */
export const useOptions = () => useContext(OptionsContext);
