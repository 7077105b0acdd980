// The speakers. A browser keeps a page silent until the player has touched it.

/** @import { Bytes } from "./messages.js" */

/** An open device costs processor time, so it rests this long after the last sound has ended. */
const REST_MILLIS = 2000;

/** @type {AudioContext | undefined} */
let device;
let soundsPlaying = 0;
let restTimer = 0;
/** @type {{ piece?: AudioBuffer, volume: number, playing?: { source: AudioBufferSourceNode, gain: GainNode } }} */
const music = { volume: 0 };

/** Opens the device at each tap or key, since a phone allows that at no other time. */
export function allowSound() {
  const wake = () => {
    device ??= new AudioContext();
    update();
  };
  window.addEventListener("pointerup", wake, { capture: true });
  window.addEventListener("keydown", wake, { capture: true });
  document.addEventListener("visibilitychange", update);
}

/**
 * @param {Bytes} bytes One channel of 32-bit samples.
 * @param {number} rate
 * @param {number} volume
 * @param {boolean} isAlert It calls the player back, so a hidden tab plays it too.
 */
export function playSound(bytes, rate, volume, isAlert) {
  if (!device || (document.hidden && !isAlert) || bytes.length === 0) return;
  const { source } = start(device, bufferOf(bytes, rate), volume);
  soundsPlaying += 1;
  source.addEventListener("ended", () => {
    soundsPlaying -= 1;
    update();
  });
  update();
}

/** Most themes share one piece, which plays on when it is sent again. */
export function setMusic(/** @type {Bytes} */ bytes, /** @type {number} */ rate) {
  const [before, samples] = [music.piece?.getChannelData(0), new Float32Array(bytes.buffer)];
  if (before?.length === samples.length && before.every((sample, index) => sample === samples[index])) return;
  stopMusic();
  music.piece = samples.length > 0 ? bufferOf(bytes, rate) : undefined;
  update();
}

export function setMusicVolume(/** @type {number} */ volume) {
  music.volume = volume;
  if (volume === 0) stopMusic();
  update();
}

function stopMusic() {
  music.playing?.source.stop();
  music.playing = undefined;
}

/** Starts the music if it is due, and keeps the device running only while there is something to hear. */
function update() {
  if (!device) return;
  window.clearTimeout(restTimer);
  if (music.playing) music.playing.gain.gain.value = document.hidden ? 0 : music.volume;
  if (document.hidden) return void (soundsPlaying > 0 ? device.resume() : device.suspend());
  void device.resume();
  if (music.piece && music.volume > 0 && !music.playing) {
    music.playing = start(device, music.piece, music.volume);
    music.playing.source.loop = true;
  }
  if (soundsPlaying === 0 && !music.playing) restTimer = window.setTimeout(() => device?.suspend(), REST_MILLIS);
}

function bufferOf(/** @type {Bytes} */ bytes, /** @type {number} */ sampleRate) {
  const samples = new Float32Array(bytes.buffer);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

function start(/** @type {AudioContext} */ device, /** @type {AudioBuffer} */ buffer, /** @type {number} */ volume) {
  const source = new AudioBufferSourceNode(device, { buffer });
  const gain = new GainNode(device, { gain: volume });
  source.connect(gain).connect(device.destination);
  source.start();
  return { source, gain };
}
