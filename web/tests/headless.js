// Runs the module's core in Node, with no page, to see what it can do before the rest has arrived.

import fs from "node:fs";

import { decode, startGame } from "../src/game.js";
import { LATER_CODE } from "../tools/later_code.js";
import { readLinked } from "../tools/linked.js";
import { split } from "../tools/split.js";
import { MODULE } from "./support.js";

const linked = fs.readFileSync(MODULE);
export const parts = split(linked, LATER_CODE);
const core = await WebAssembly.compile(parts.core);

// Node has no fonts, so it draws no character that the built-in font lacks.
globalThis.OffscreenCanvas = class {
  getContext = () => ({ canvas: {}, clearRect() {}, fillText() {}, getImageData: () => ({ data: [] }) });
};

/** As `startGame`'s `tell`, but a trap says which function the core lacks. */
export async function startCore(listen = () => {}) {
  const { tell } = await startGame(core, listen);
  return (command, bytes) => {
    try {
      return decode(tell(command, bytes));
    } catch (trap) {
      const imported = WebAssembly.Module.imports(core).filter(({ kind }) => kind === "function").length;
      const { functions } = readLinked(linked);
      const names = [...trap.stack.matchAll(/wasm-function\[(\d+)]/g)].map(([, index]) => functions[index - imported].name);
      throw new Error(`the core trapped in ${names.slice(0, 3).join("\n  called by ")}`, { cause: trap });
    }
  };
}

/** The screens, at the size of a small phone. Workers' jobs are only collected. */
export class Player {
  jobs = [];
  #chores = [];

  static async start() {
    const player = new Player();
    player.tell = await startCore((request, bytes) => {
      if (request.type === "wantIdle") player.#chores.push(request.id);
      if (request.type === "startJob") player.jobs.push({ ...request, bytes });
    });
    player.tell({ type: "start", locale: "en", site: "http://127.0.0.1/", server: null, canShare: false, pack: null, modsOff: false });
    player.send();
    return player;
  }

  /** Returns what is shown once the page's own background work is done. */
  send(...inputs) {
    const frame = (inputs) => this.tell({ type: "frame", width: 360, height: 640, ratio: 1, inputs });
    for (frame(inputs); this.#chores.length > 0; frame([])) {
      while (this.#chores.length > 0) this.tell({ type: "idle", id: this.#chores.shift() });
    }
    return (this.shown = JSON.parse(this.tell({ type: "describe" })));
  }

  /** Clicks a widget if it is there, at these shares of its width and height. */
  click(name, across = 0.5, down = 0.5) {
    const [, x, y, width, height] = this.shown.widgets.find((widget) => widget[0] === name) ?? [];
    if (x === undefined) return this.shown;
    const at = ["Left", { x: x + across * width, y: y + down * height }];
    return this.send({ Press: at }, { Release: at });
  }

  /** Opens a link to a deal, and gets past the cards before the game. */
  play(code) {
    this.tell({ type: "openLink", text: code });
    this.send();
    for (let card = 0; card < 4 && this.shown.screen !== "play"; card++) this.send({ Key: "Enter" });
    return this.shown;
  }

  leave() {
    for (let step = 0; step < 6 && this.shown.screen !== "menu"; step++) this.send("Back");
    return this.shown;
  }
}
