import { useLayoutEffect } from "preact/hooks";

/**
 * Let the arrow keys, Home and End step through a list, unless a field or a dialog has the focus.
 * @param {number} at
 * @param {number} first
 * @param {number} last
 * @param {(wanted: number) => void} goTo
 */
export function useStepKeys(at, first, last, goTo) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey({ key, target, altKey }) {
      const wanted = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: first, End: last }[key];
      const isForOthers = altKey || /** @type {Element} */ (target).closest("input, dialog");
      if (wanted !== undefined && !isForOthers) goTo(wanted);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [at]);
}
