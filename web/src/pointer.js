// The mouse and fingers. One finger acts as the left button, and two pinch.

/** @import { Button, Input, Point } from "./messages.js" */

/** @type {Button[]} */
const BUTTONS = ["Left", "Middle", "Right"];
/** A finger's press is held back this long, in case a second finger follows to pinch. */
const SECOND_FINGER_MILLIS = 90;
/** A trackpad sends many small turns of the wheel. This many pixels make one notch. */
const NOTCH_PIXELS = 50;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(...inputs: Input[]) => void} queue Takes input for the next frame.
 * @param {() => void} drawNow A browser allows copying and picking files only while it handles a click.
 */
export function listenToPointers(canvas, queue, drawNow) {
  /** @returns {Point} */
  const pointOf = (/** @type {MouseEvent} */ event) => {
    const box = canvas.getBoundingClientRect();
    const across = (event.clientX - box.left) / box.width;
    const down = (event.clientY - box.top) / box.height;
    return [across * canvas.width, down * canvas.height];
  };
  const fingers = new Fingers(queue);

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") fingers.land(event.pointerId, pointOf(event));
    else if (BUTTONS[event.button]) queue({ Press: [BUTTONS[event.button], pointOf(event)] });
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch") fingers.move(event.pointerId, pointOf(event));
    else queue({ Move: pointOf(event) });
  });
  canvas.addEventListener("pointerup", (event) => {
    if (event.pointerType === "touch") fingers.lift(event.pointerId);
    else if (BUTTONS[event.button]) queue({ Release: [BUTTONS[event.button], pointOf(event)] });
    drawNow();
  });
  canvas.addEventListener("pointercancel", (event) => fingers.cancel(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") queue("PointerGone");
  });
  // The first opens a menu, and the second takes the keyboard's focus from a text field.
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (!document.hasFocus()) window.focus();
  });

  let turned = 0;
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    turned -= event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * NOTCH_PIXELS;
    if (Math.abs(turned) < NOTCH_PIXELS) return;
    queue({ Wheel: Math.sign(turned) });
    turned = 0;
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

class Fingers {
  /** @type {Map<number, Point>} */
  #down = new Map();
  /** @type {"held back" | "pressed" | "pinching"} */
  #gesture = "held back";
  #timer = 0;
  #queue;

  constructor(/** @type {(...inputs: Input[]) => void} */ queue) {
    this.#queue = queue;
  }

  land(/** @type {number} */ id, /** @type {Point} */ point) {
    this.#down.set(id, point);
    if (this.#down.size > 1) return this.#giveUpPress();
    this.#gesture = "held back";
    this.#timer = window.setTimeout(() => this.#press(point), SECOND_FINGER_MILLIS);
  }

  move(/** @type {number} */ id, /** @type {Point} */ point) {
    const earlier = this.#down.get(id);
    if (!earlier) return;
    const before = this.#span();
    this.#down.set(id, point);
    const after = this.#span();
    if (before && after) {
      /** @type {Point} */
      const shift = [after.center[0] - before.center[0], after.center[1] - before.center[1]];
      this.#queue({ Pinch: { center: after.center, shift, scale: after.length / before.length } });
    } else if (this.#gesture !== "pinching") {
      this.#press(earlier);
      this.#queue({ Move: point });
    }
  }

  lift(/** @type {number} */ id) {
    const point = this.#down.get(id);
    this.#down.delete(id);
    if (!point || this.#gesture === "pinching") return;
    this.#press(point);
    this.#queue({ Release: ["Left", point] }, "PointerGone");
  }

  cancel(/** @type {number} */ id) {
    this.#down.delete(id);
    this.#giveUpPress();
  }

  #press(/** @type {Point} */ point) {
    window.clearTimeout(this.#timer);
    if (this.#gesture !== "held back") return;
    this.#gesture = "pressed";
    this.#queue({ Touch: point });
  }

  #giveUpPress() {
    window.clearTimeout(this.#timer);
    this.#gesture = "pinching";
    this.#queue("PointerGone");
  }

  /** The line between the first two fingers. */
  #span() {
    if (this.#down.size < 2) return null;
    const [[x1, y1], [x2, y2]] = this.#down.values();
    /** @type {Point} */
    const center = [(x1 + x2) / 2, (y1 + y2) / 2];
    return { center, length: Math.max(1, Math.hypot(x2 - x1, y2 - y1)) };
  }
}
