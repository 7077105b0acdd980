// Decides when a frame is drawn: after input, when the game asks for one, and at no other time.

/** @import { Command, Input } from "./messages.js" */

export class Frames {
  /** @type {Input[]} */
  #inputs = [];
  #request = 0;
  #timer = 0;
  /** The canvas's size in device pixels, where the browser tells it exactly. */
  #exact = { inlineSize: 0, blockSize: 0 };
  #canvas;
  #tell;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(command: Command) => void} tell
   */
  constructor(canvas, tell) {
    this.#canvas = canvas;
    this.#tell = tell;
  }

  /** Draws the first frame, and from then on follows the canvas's size and the pixel ratio. */
  begin() {
    const observer = new ResizeObserver(([entry]) => {
      this.#exact = entry.devicePixelContentBoxSize?.[0] ?? this.#exact;
      this.drawNow();
    });
    const isExact = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    observer.observe(this.#canvas, { box: isExact ? "device-pixel-content-box" : "content-box" });
    this.drawNow();
  }

  queue = (/** @type {Input[]} */ ...inputs) => {
    const isMove = (/** @type {Input | undefined} */ input) => typeof input === "object" && "Move" in input;
    if (isMove(inputs[0]) && isMove(this.#inputs.at(-1))) this.#inputs.pop();
    this.#inputs.push(...inputs);
    this.drawSoon();
  };

  drawSoon = () => {
    this.#request ||= requestAnimationFrame(this.drawNow);
  };

  /** A hidden tab gets no animation frames. In a room it goes on at a slow pace, so that it stays connected. */
  drawIn(/** @type {number} */ seconds, /** @type {boolean} */ isInRoom) {
    if (document.hidden && isInRoom) this.#timer = window.setTimeout(this.drawNow, Math.min(Math.max(seconds, 1), 3600) * 1000);
    else if (seconds <= 0) this.drawSoon();
    else this.#timer = window.setTimeout(this.drawSoon, Math.min(seconds, 3600) * 1000);
  }

  drawNow = () => {
    cancelAnimationFrame(this.#request);
    window.clearTimeout(this.#timer);
    this.#request = 0;
    const canvas = this.#canvas;
    const width = inDevicePixels(canvas.clientWidth, this.#exact.inlineSize);
    const height = inDevicePixels(canvas.clientHeight, this.#exact.blockSize);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#tell({ type: "frame", width, height, ratio: devicePixelRatio, inputs: this.#inputs.splice(0) });
  };
}

/** The exact length is out of date just after a resize, and wrong where a phone is only emulated. */
function inDevicePixels(/** @type {number} */ length, /** @type {number} */ exact) {
  const estimate = Math.max(1, Math.round(length * devicePixelRatio));
  return exact > 0 && Math.abs(exact - estimate) <= devicePixelRatio ? exact : estimate;
}
