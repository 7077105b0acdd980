// Fetches the WebAssembly: its core before the first screen, and the rest afterwards. Both are stored
// packed, so that they are small whatever the host compresses. xz is a quarter smaller than gzip.

/** @import { Bytes } from "./messages.js" */
import { XzReadableStream } from "xz-decompress";

import { contents } from "./contents.js";
import { applyPatch } from "./patch.js";
import { showRestFailure, showRestProgress } from "./waiting.js";

/** A connection that is lost may never say so. A download that brings nothing for this long starts again. */
const SILENCE_MILLIS = 20_000;
const FIRST_RETRY_MILLIS = 1000;
const LAST_RETRY_MILLIS = 10_000;

/** The host has answered, and not with the file. */
class Refusal extends Error {}

/**
 * @param {string} address
 * @param {(bytes: number) => void} onArrival It is told the length of each piece.
 * @param {AbortSignal} [signal]
 */
export async function download(address, onArrival, signal) {
  const response = await fetch(address, { signal });
  if (!response.ok || !response.body) throw new Refusal(`${address}: ${response.status} ${response.statusText}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      onArrival(chunk.length);
      next.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(counter);
}

export class Modules {
  /** Once the rest has arrived. @type {WebAssembly.Module | undefined} */
  whole;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #fetching;
  #coreBytes;

  /** @param {(bytes: number) => void} onArrival */
  static async fetchCore(onArrival) {
    const unpacked = new XzReadableStream(await download(contents.module, onArrival));
    const response = new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
    const [bytes, core] = await Promise.all([response.clone().arrayBuffer(), WebAssembly.compileStreaming(response)]);
    return new Modules(core, new Uint8Array(bytes));
  }

  constructor(/** @type {WebAssembly.Module} */ core, /** @type {Bytes} */ coreBytes) {
    this.core = core;
    this.#coreBytes = coreBytes;
  }

  /** The first call starts to fetch the rest, which is tried until it has arrived. */
  fetchWhole() {
    return (this.#fetching ??= this.#compileWhole());
  }

  async #compileWhole() {
    const whole = applyPatch(this.#coreBytes, await keepTrying(fetchPatch));
    this.#coreBytes = new Uint8Array();
    return (this.whole = await WebAssembly.compile(whole));
  }
}

async function fetchPatch() {
  const stop = new AbortController();
  let [loaded, timer] = [0, 0];
  const onArrival = (/** @type {number} */ length) => {
    window.clearTimeout(timer);
    timer = window.setTimeout(() => stop.abort(), SILENCE_MILLIS);
    loaded += length;
    if (length > 0) showRestProgress(loaded / contents.rest.bytes);
  };
  onArrival(0);
  try {
    const packed = await new Response(await download(contents.rest.address, onArrival, stop.signal)).blob();
    return await new Response(new XzReadableStream(packed.stream())).arrayBuffer();
  } finally {
    window.clearTimeout(timer);
  }
}

async function keepTrying(/** @type {() => Promise<ArrayBuffer>} */ attempt) {
  for (let pause = FIRST_RETRY_MILLIS; ; pause = Math.min(2 * pause, LAST_RETRY_MILLIS)) {
    try {
      return await attempt();
    } catch (error) {
      showRestFailure(error instanceof Refusal ? "restIsGone" : "restIsOffline");
    }
    await new Promise((resolve) => {
      window.setTimeout(resolve, pause);
      window.addEventListener("online", resolve, { once: true });
    });
  }
}
