// Taps, drags, right-clicks and long presses.

import { useRef, useState } from "preact/hooks";

const LONG_PRESS_MS = 450;
const DRAG_PIXELS = 9;

/** @typedef {{place: Place, spot: import("./geometry.js").Spot | null}} Grip with no spot until moved */

/**
 * @param {import("./geometry.js").Geometry} geometry
 * @param {import("../play/use-turn.js").Control | null} control
 */
export function usePointer(geometry, control) {
  const [grip, setGrip] = useState(/** @type {Grip | null} */ (null));
  const press = useRef({ id: NaN, x: 0, y: 0, timer: 0, isDrag: false, isSpent: false }).current;
  const latest = useRef(control);
  latest.current = control;

  /** @param {PointerEvent} event */
  function spotOf({ clientX, clientY, currentTarget }) {
    const board = /** @type {Element} */ (currentTarget).parentElement?.getBoundingClientRect();
    return { x: clientX - (board?.x ?? 0), y: clientY - (board?.y ?? 0) };
  }

  function release() {
    clearTimeout(press.timer);
    press.id = NaN;
    setGrip(null);
  }

  /** @param {Place} place */
  const handlersFor = (place) => ({
    /** @param {PointerEvent} event */
    onPointerDown(event) {
      if (!event.isPrimary) return;
      release();
      // Ctrl-click is the right-click of a Mac.
      const isSecondary = event.button === 2 || (event.button === 0 && event.ctrlKey);
      Object.assign(press, { isDrag: false, isSpent: isSecondary });
      if (isSecondary) control?.tap(place, true);
      if (!control || event.button !== 0 || isSecondary) return;
      Object.assign(press, { id: event.pointerId, ...spotOf(event) });
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      if (control.holds(place)) return setGrip({ place, spot: null });
      press.timer = setTimeout(() => {
        press.isSpent = true;
        latest.current?.tap(place, true);
      }, LONG_PRESS_MS);
    },
    /** @param {PointerEvent} event */
    onPointerMove(event) {
      if (event.pointerId !== press.id) return;
      const spot = spotOf(event);
      press.isDrag ||= Math.hypot(spot.x - press.x, spot.y - press.y) > DRAG_PIXELS;
      if (!press.isDrag) return;
      clearTimeout(press.timer);
      if (grip) setGrip({ place, spot });
    },
    /** @param {PointerEvent} event */
    onPointerUp(event) {
      if (event.pointerId !== press.id) return;
      press.isSpent ||= press.isDrag;
      if (press.isDrag && grip) control?.drop(place, geometry.placeAt(spotOf(event)));
      release();
    },
    onPointerCancel: release,
    /** A tap is a click, so that keys and screen readers tap too. @param {MouseEvent} event */
    onClick(event) {
      if (!press.isSpent || !event.detail) control?.tap(place, event.shiftKey);
      press.isSpent = false;
    },
  });

  return { grip: control && grip, handlersFor };
}
