// Animations that the compositor runs by itself, so that a busy page drops no frame of them.

import { useLayoutEffect, useRef } from "preact/hooks";
import { slowness } from "../settings.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const GLIDE_MS = 280;

/** Return how long an animation lasts at the chosen speed; 0 if there is to be none. @param {number} ms */
export const lasting = (ms) => (reducedMotion.matches ? 0 : ms * slowness());

/** Return how long a checker takes to land. */
export const glideTime = () => lasting(GLIDE_MS);

/**
 * Lift an element to each new spot. It jumps when the geometry changes, or while it is carried.
 * @param {string} transform
 * @param {object} geometry
 * @param {{isCarried?: boolean, wasHit?: boolean}} [how] a hit checker waits for the hitter
 */
export function useGlide(transform, geometry, { isCarried, wasHit } = {}) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const before = useRef({ transform, geometry, gliding: /** @type {Animation | null} */ (null) });
  useLayoutEffect(() => {
    const node = /** @type {HTMLElement} */ (element.current);
    const last = before.current;
    const isGliding = last.gliding?.playState === "running";
    const from = isGliding ? getComputedStyle(node).transform : last.transform;
    last.gliding?.cancel();
    before.current = { transform, geometry, gliding: null };
    if (last.geometry !== geometry || from === transform || isCarried || !glideTime()) return;
    const timing = { duration: glideTime(), easing: "cubic-bezier(0.3, 0.2, 0.2, 1)" };
    const knock = { duration: 1.4 * glideTime(), delay: 0.7 * glideTime(), easing: "ease-out" };
    before.current.gliding = node.animate(
      { transform: [from, transform] },
      wasHit ? { ...knock, fill: "backwards" } : timing,
    );
    node.firstElementChild?.animate({ scale: [1, 1.16, 1] }, wasHit ? knock : timing.duration);
  }, [transform, geometry]);
  return element;
}
