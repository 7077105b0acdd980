// The page's game. It starts on the module's core, and moves to the whole module when that has arrived.
//
// The core traps when it comes to code that it lacks. So until the move, each command is a transaction:
// the memory is saved before it, and its requests are passed on only after it. A command that traps is
// undone, and waits for the whole module with all the commands that follow it. Background work waits alone.

/** @import { Graphics, Instance } from "./game.js" */
/** @import { Bytes, Command, Request } from "./messages.js" */
/** @import { Modules } from "./modules.js" */
import { contents } from "./contents.js";
import { NO_BYTES, startGame } from "./game.js";
import { hideWaiting, showWaiting, showWaitingInBackground } from "./waiting.js";

/**
 * @typedef {object} Listener
 * @property {(request: Request, bytes: Bytes) => void} requested It must not call the game.
 * @property {() => void} stalled A command has begun to wait.
 * @property {(cause: unknown) => void} crashed
 */

/** @typedef {{ command: Command, bytes: Bytes }} Message */

const PAGE_BYTES = 65536;
/** These only answer, and change nothing. */
const QUESTIONS = ["describe", "verify"];

export class StagedGame {
  /** The first of them has trapped. @type {Message[]} */
  #waiting = [];
  /** Background work that has trapped. @type {Message[]} */
  #putOff = [];
  /** Those of the transaction that is under way. @type {[Request, Bytes][] | null} */
  #requests = null;
  #saved = NO_BYTES;
  #hasChangedSinceSaving = true;
  #isWhole = false;
  /** @type {Promise<void> | undefined} */
  #moving;
  #onFlowing = () => {};
  /** @type {Instance | undefined} */
  #game;
  #modules;
  #graphics;
  #listener;

  constructor(/** @type {Modules} */ modules, /** @type {Graphics} */ graphics, /** @type {Listener} */ listener) {
    this.#modules = modules;
    this.#graphics = graphics;
    this.#listener = listener;
  }

  async start() {
    this.#game = await this.#instantiate(this.#modules.core);
  }

  /** The answer is empty if the core cannot give it. */
  tell(/** @type {Command} */ command, /** @type {Bytes} */ bytes = NO_BYTES) {
    const game = this.#game;
    if (!game) return NO_BYTES;
    if (this.#isWhole) return game.tell(command, bytes);
    if (QUESTIONS.includes(command.type)) return this.#attempt(game, command, bytes) ?? NO_BYTES;
    if (this.#waiting.length > 0) {
      this.#waiting.push({ command, bytes });
      return NO_BYTES;
    }
    // Taking in a file never traps, and at the start there may be thousands.
    const answer = command.type === "file" ? game.tell(command, bytes) : this.#attempt(game, command, bytes);
    this.#hasChangedSinceSaving = true;
    if (!answer) this.#stall({ command, bytes });
    return answer ?? NO_BYTES;
  }

  /** Resolves once no command waits. */
  async flowing() {
    while (this.#waiting.length > 0) await new Promise((resolve) => (this.#onFlowing = () => resolve(undefined)));
  }

  /** The first call starts the move to the whole module. */
  becomeWhole() {
    return (this.#moving ??= this.#move().catch(this.#listener.crashed));
  }

  /** Tells the player that work in the background waits for the whole module. */
  explainWait() {
    if (this.#waiting.length === 0) showWaitingInBackground();
    void this.becomeWhole();
  }

  #instantiate(/** @type {WebAssembly.Module} */ module) {
    /** @type {Listener["requested"]} */
    const listen = (request, bytes) => {
      if (this.#requests) this.#requests.push([request, bytes]);
      else this.#listener.requested(request, bytes);
    };
    return startGame(module, listen, this.#graphics);
  }

  /** Returns null if the command trapped. A real fault does that too, and then comes again in the whole module. */
  #attempt(/** @type {Instance} */ game, /** @type {Command} */ command, /** @type {Bytes} */ bytes) {
    if (this.#hasChangedSinceSaving) this.#save(game);
    const stackTop = game.stackPointer.value;
    /** @type {[Request, Bytes][]} */
    const requests = (this.#requests = []);
    let answer;
    try {
      answer = game.tell(command, bytes);
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      stateOf(game).set(this.#saved);
      game.stackPointer.value = stackTop;
      // The textures are no longer as the game remembers them.
      if (command.type === "frame") game.tell({ type: "contextRestored" });
      return null;
    } finally {
      this.#requests = null;
    }
    for (const [request, attached] of requests) this.#listener.requested(request, attached);
    return answer;
  }

  #save(/** @type {Instance} */ game) {
    const state = stateOf(game);
    if (state.length === this.#saved.length) this.#saved.set(state);
    else this.#saved = state.slice();
    this.#hasChangedSinceSaving = false;
  }

  #stall(/** @type {Message} */ message) {
    if (message.command.type === "idle") {
      this.#putOff.push(message);
      return this.explainWait();
    }
    this.#waiting.push(message);
    this.#listener.stalled();
    showWaiting(canDoWithout(message.command) ? () => this.#goBack() : null);
    void this.becomeWhole();
  }

  /** Goes on without the command that trapped, and without the clicks and keys that were meant to follow it. */
  #goBack() {
    const [first] = this.#waiting;
    if (first.command.type !== "frame") this.#waiting.shift();
    for (const { command } of this.#waiting) if (command.type === "frame") command.inputs = ["FocusLost"];
    this.#catchUp(this.#waiting.splice(0));
    if (this.#putOff.length > 0) this.explainWait();
  }

  async #move() {
    const whole = await this.#instantiate(await this.#modules.fetchWhole());
    const core = /** @type {Instance} */ (this.#game);
    whole.memory.grow((core.memory.buffer.byteLength - whole.memory.buffer.byteLength) / PAGE_BYTES);
    stateOf(whole).set(stateOf(core));
    [this.#game, this.#isWhole, this.#saved] = [whole, true, NO_BYTES];
    hideWaiting();
    this.#catchUp([...this.#waiting.splice(0), ...this.#putOff.splice(0)]);
  }

  #catchUp(/** @type {Message[]} */ messages) {
    try {
      for (const { command, bytes } of messages) this.tell(command, bytes);
    } catch (error) {
      this.#listener.crashed(error);
    }
    if (messages.length > 0) this.#listener.requested({ type: "wake" }, NO_BYTES);
    this.#onFlowing();
  }
}

/** The part of the memory that changes. Between two commands the stack is empty. */
function stateOf(/** @type {Instance} */ game) {
  return new Uint8Array(game.memory.buffer, contents.stateAddress);
}

function canDoWithout(/** @type {Command} */ command) {
  if (command.type === "frame") return command.inputs.some((input) => input !== "FocusLost");
  return ["openLink", "openFile"].includes(command.type);
}
