// The page's script: it loads the game and starts it.

/** @import { Bytes } from "./messages.js" */
import { contents } from "./contents.js";
import { decode, encode } from "./game.js";
import { openGraphics } from "./graphics.js";
import { Modules, download } from "./modules.js";
import { element, showFailure, showProgress } from "./notice.js";
import { Shell } from "./shell.js";
import { fetchOtherVersion, workOffline } from "./updates.js";

let loaded = 0;

function moveProgressBar(/** @type {number} */ arrivedBytes) {
  loaded += arrivedBytes;
  showProgress(loaded / contents.bytes);
}

async function fetchPacks() {
  /** @type {Map<string, Bytes>} */
  const packs = new Map();
  for (const { id, address } of contents.packs) {
    packs.set(id, new Uint8Array(await new Response(await download(address, moveProgressBar)).arrayBuffer()));
  }
  return packs;
}

async function main() {
  showProgress(0);
  /** @type {Shell | undefined} */
  let shell = undefined;
  const graphics = openGraphics(element("game", HTMLCanvasElement), () => shell?.notify({ type: "contextRestored" }));
  if (!graphics) return showFailure("unsupported", "WebGL is not available");

  const loading = Promise.all([Modules.fetchCore(moveProgressBar), fetchPacks()]);
  // The parts of an outdated page may be gone from the host, and then their failure does not matter.
  loading.catch(() => {});
  if (contents.offline && (await fetchOtherVersion(contents.version))) return location.reload();
  const [modules, packs] = await loading;
  shell = new Shell(modules, contents);
  await shell.start(graphics, packs);
  performance.mark("first frame");
  Object.assign(window, { lianlian: driverOf(shell) });

  // The first frame reaches the screen before anything more is fetched.
  if (!document.hidden) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await shell.becomeWhole();
  performance.mark("whole game");
  if (contents.offline) void workOffline(contents.offline);
}

/** For programs that drive the page, as docs/code/browser.md describes. */
function driverOf(/** @type {Shell} */ shell) {
  const parse = (/** @type {Bytes} */ answer) => JSON.parse(decode(answer));
  return {
    describe: () => parse(shell.tell({ type: "describe" })),
    /** It gives a promise if the replay needs the rest of the game, and that has not arrived. */
    verify(/** @type {string} */ text) {
      const ask = () => shell.tell({ type: "verify" }, encode(text));
      const answer = ask();
      return answer.length > 0 ? parse(answer) : shell.becomeWhole().then(() => parse(ask()));
    },
  };
}

main().catch((error) => showFailure(error instanceof WebAssembly.CompileError ? "unsupported" : "cannotLoad", error));
