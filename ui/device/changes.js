// The event `device` announces each change in the start, the downloads or the storage.

import { useLayoutEffect, useReducer } from "preact/hooks";

export const announceChange = () => void dispatchEvent(new Event("device"));

/** Draw a component again after each change. */
export function useDeviceChanges() {
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  useLayoutEffect(() => {
    addEventListener("device", redraw);
    return () => removeEventListener("device", redraw);
  }, []);
}
