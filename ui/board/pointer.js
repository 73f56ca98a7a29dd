// Taps, drags, right-clicks and long presses.

import { useRef, useState } from "preact/hooks";
import { settings } from "../settings.js";

const LONG_PRESS_MS = 450;
const CLICK_AFTER_POINTER_MS = 600;
const DRAG_PIXELS = 12;
const LONGEST_TAP_MS = 250;

/** The dice take pointer events as if they were a place with this name. */
export const DICE = "dice";

/**
 * A checker that is held. It has no spot until it is moved.
 * @typedef {{place: Place, spot: import("./geometry.js").Spot | null}} HeldChecker
 */

/**
 * @param {import("./geometry.js").Geometry} geometry
 * @param {import("../play/use-turn.js").Control | null} control
 * @param {boolean} mayPick whether a tap may pick a checker up, if the settings say so
 */
export function usePointer(geometry, control, mayPick) {
  const [pick, setPick] = useState({ place: "", moment: "" });
  const moment = control?.moment ?? "";
  const picked = pick.moment === moment ? pick.place : "";
  const [held, setHeld] = useState(/** @type {HeldChecker | null} */ (null));
  const press = useRef({
    id: NaN,
    x: 0,
    y: 0,
    timer: 0,
    isDrag: false,
    start: 0,
    end: -Infinity,
  }).current;
  const latest = useRef(control);
  latest.current = control;

  /** @param {Place} place @param {boolean} isSecondary */
  function tap(place, isSecondary) {
    const now = latest.current;
    if (place !== DICE) now?.tap(place, isSecondary);
    else if (now?.isWhole) now.confirm();
    else now?.swap();
  }

  /** With that setting, one tap picks a checker up and the next puts it down. @param {Place} place @param {boolean} isSecondary */
  function touch(place, isSecondary) {
    setPick({ place: "", moment });
    const picks = mayPick && settings.taps === "point" && !isSecondary && place !== DICE;
    if (!picks || !control) return tap(place, isSecondary);
    if (place === picked) return;
    const isMovable = control.movable.includes(place);
    if (picked && (place in control.landings(picked) || !isMovable)) control.drop(picked, place);
    else if (isMovable) setPick({ place, moment });
    else tap(place, false);
  }

  /** @param {PointerEvent} event */
  function spotOf({ clientX, clientY, currentTarget }) {
    const board = /** @type {Element} */ (currentTarget).parentElement?.getBoundingClientRect();
    return { x: clientX - (board?.x ?? 0), y: clientY - (board?.y ?? 0) };
  }

  function release() {
    clearTimeout(press.timer);
    press.id = NaN;
    setHeld(null);
  }

  /** @param {Place} place */
  function longPress(place) {
    release();
    tap(place, true);
  }

  /** @param {Place} place */
  const handlersFor = (place) => ({
    /** @param {PointerEvent} event */
    onPointerDown(event) {
      if (!event.isPrimary || !control) return;
      release();
      // Ctrl-click is the right-click of a Mac.
      if (event.button === 2 || event.ctrlKey) return tap(place, true);
      if (event.button !== 0) return;
      Object.assign(press, {
        id: event.pointerId,
        isDrag: false,
        start: event.timeStamp,
        ...spotOf(event),
      });
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      if (control.holds(place)) setHeld({ place, spot: null });
      else press.timer = setTimeout(longPress, LONG_PRESS_MS, place);
    },
    /** @param {PointerEvent} event */
    onPointerMove(event) {
      if (event.pointerId !== press.id) return;
      const spot = spotOf(event);
      press.isDrag ||= Math.hypot(spot.x - press.x, spot.y - press.y) > DRAG_PIXELS;
      if (!press.isDrag) return;
      clearTimeout(press.timer);
      if (held) setHeld({ place, spot });
    },
    /** @param {PointerEvent} event */
    onPointerUp(event) {
      press.end = event.timeStamp;
      if (event.pointerId !== press.id) return;
      const target = geometry.placeAt(spotOf(event));
      const isQuickTap = target === place && press.end - press.start < LONGEST_TAP_MS;
      if (!press.isDrag || isQuickTap) touch(place, event.shiftKey);
      else if (held) control?.drop(place, target);
      release();
    },
    onPointerCancel: release,
    /** A quick drag would count as a fling, and the browser swallows the tap after one. */
    onTouchMove: (/** @type {Event} */ event) => event.cancelable && event.preventDefault(),
    /** Keys and screen readers click without a pointer. @param {MouseEvent} event */
    onClick(event) {
      if (!event.detail || event.timeStamp - press.end > CLICK_AFTER_POINTER_MS)
        touch(place, event.shiftKey);
    },
  });

  const inHand = picked && !held?.spot ? { place: picked, spot: null } : held;
  return { held: control && inHand, handlersFor };
}
