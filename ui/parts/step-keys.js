import { useLayoutEffect } from "preact/hooks";

/**
 * The arrows, Home and End step through something, unless a field or a dialog has the focus.
 * @param {number} at
 * @param {number} first
 * @param {number} last
 * @param {(wanted: number) => void} goTo
 */
export function useStepKeys(at, first, last, goTo) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function obey({ key, target, altKey }) {
      const wanted = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: first, End: last }[key];
      const isForOthers = altKey || /** @type {Element} */ (target).closest("input, dialog");
      if (wanted !== undefined && !isForOthers) goTo(wanted);
    }
    addEventListener("keydown", obey);
    return () => removeEventListener("keydown", obey);
  }, [at]);
}
