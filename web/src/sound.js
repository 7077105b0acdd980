// The speakers. A browser keeps a page silent until the player has touched it.

/** @import { Bytes } from "./messages.js" */

/** An open device costs processor time, so it rests this long after the last sound has ended. */
const REST_MILLIS = 2000;

/** @type {AudioContext | undefined} */
let device;
let playing = 0;
let restTimer = 0;

/** Opens the device at each tap or key, since a phone allows that at no other time. */
export function allowSound() {
  const wake = () => {
    device ??= new AudioContext();
    void device.resume();
    restWhenSilent();
  };
  window.addEventListener("pointerup", wake, { capture: true });
  window.addEventListener("keydown", wake, { capture: true });
}

/**
 * @param {Bytes} bytes One channel of 32-bit samples.
 * @param {number} rate
 * @param {number} volume
 */
export function playSound(bytes, rate, volume) {
  if (!device || document.hidden || bytes.length === 0) return;
  const samples = new Float32Array(bytes.buffer);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(device, { buffer });
  source.connect(new GainNode(device, { gain: volume })).connect(device.destination);
  source.addEventListener("ended", () => {
    playing -= 1;
    restWhenSilent();
  });
  playing += 1;
  void device.resume();
  source.start();
}

function restWhenSilent() {
  window.clearTimeout(restTimer);
  restTimer = window.setTimeout(() => playing === 0 && device?.suspend(), REST_MILLIS);
}
