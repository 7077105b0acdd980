// The page's script: it loads the game and starts it.

/** @import { Bytes } from "./messages.js" */
import { XzReadableStream } from "xz-decompress";

import { contents } from "./contents.js";
import { decode, encode } from "./game.js";
import { openGraphics } from "./graphics.js";
import { element, showFailure, showProgress } from "./notice.js";
import { Shell } from "./shell.js";
import { fetchOtherVersion, workOffline } from "./updates.js";

let loaded = 0;

/** Fetches a part of the game, and moves the progress bar as it arrives. */
async function fetchPart(/** @type {string} */ address) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address}: ${response.status} ${response.statusText}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      loaded += chunk.length;
      showProgress(loaded / contents.bytes);
      next.enqueue(chunk);
    },
  });
  return response.body.pipeThrough(counter);
}

/** The module is stored packed, so that it is small whatever the host compresses. xz is a quarter smaller than gzip. */
async function fetchModule() {
  const unpacked = new XzReadableStream(await fetchPart(contents.module));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

async function fetchPacks() {
  /** @type {Map<string, Bytes>} */
  const packs = new Map();
  for (const { id, address } of contents.packs) {
    packs.set(id, new Uint8Array(await new Response(await fetchPart(address)).arrayBuffer()));
  }
  return packs;
}

async function main() {
  showProgress(0);
  /** @type {Shell | undefined} */
  let shell = undefined;
  const graphics = openGraphics(element("game", HTMLCanvasElement), () => shell?.notify({ type: "contextRestored" }));
  if (!graphics) return showFailure("unsupported", "WebGL is not available");

  const loading = Promise.all([fetchModule(), fetchPacks()]);
  // The parts of an outdated page may be gone from the host, and then their failure does not matter.
  loading.catch(() => {});
  if (contents.offline && (await fetchOtherVersion(contents.version))) return location.reload();
  const [module, packs] = await loading;
  shell = new Shell(module, contents);
  await shell.start(graphics, packs);
  performance.mark("first frame");

  // For programs that drive the page, as docs/code/browser.md describes.
  const lianlian = {
    describe: () => JSON.parse(decode(shell.tell({ type: "describe" }))),
    verify: (/** @type {string} */ text) => JSON.parse(decode(shell.tell({ type: "verify" }, encode(text)))),
  };
  Object.assign(window, { lianlian });
  if (contents.offline) void workOffline(contents.offline);
}

main().catch((error) => showFailure(error instanceof WebAssembly.CompileError ? "unsupported" : "cannotLoad", error));
