// One running copy of the WebAssembly module. The page has one, and so has each worker.

/** @import { Bytes, Command, Request } from "./messages.js" */
import { glyphAdvance, glyphCoverage } from "./glyphs.js";

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {WebAssembly.Global} __stack_pointer
 * @property {() => void} __wasm_call_ctors Starts the C library.
 * @property {(length: number) => number} allocate
 * @property {(text: number, textLength: number, bytes: number, length: number) => void} receive
 */

/** @typedef {(view: (address: number, length: number) => Bytes) => WebAssembly.ModuleImports} Graphics */

export const NO_BYTES = new Uint8Array();
export const encode = (/** @type {string} */ text) => /** @type {Bytes} */ (new TextEncoder().encode(text));
export const decode = (/** @type {Bytes} */ bytes) => new TextDecoder().decode(bytes);

/** @typedef {(command: Command, bytes?: Bytes) => Bytes} Tell Returns the game's answer, which is mostly empty. */

/** @typedef {{ tell: Tell, memory: WebAssembly.Memory, stackPointer: WebAssembly.Global }} Instance */

/**
 * @param {WebAssembly.Module} module
 * @param {(request: Request, bytes: Bytes) => void} listen It is called while the game runs, so it must not call it.
 * @param {Graphics} [graphics]
 * @returns {Promise<Instance>}
 */
export async function startGame(module, listen, graphics) {
  /** @type {(address: number, length: number) => Bytes} */
  const view = (address, length) => new Uint8Array(game.memory.buffer, address >>> 0, length);
  let answer = NO_BYTES;

  /** @type {Record<string, (...numbers: number[]) => number | void>} */
  const page = {
    send: (text, textLength, bytes, length) =>
      listen(JSON.parse(decode(view(text, textLength))), view(bytes, length).slice()),
    answer: (bytes, length) => void (answer = view(bytes, length).slice()),
    elapsed_millis: () => performance.now(),
    unix_millis: () => Date.now(),
    minutes_behind_utc: (millis) => new Date(millis).getTimezoneOffset(),
    random_bits: () => crypto.getRandomValues(new Int32Array(1))[0],
    glyph_advance: glyphAdvance,
    glyph_coverage: (code, size, stroke, x, y, side, out) =>
      view(out, side * side).set(glyphCoverage(code, size, stroke, x, y, side)),
  };

  const imports = { ...unusedImports(module), page, ...(graphics && { graphics: graphics(view) }) };
  const game = /** @type {Exports} */ ((await WebAssembly.instantiate(module, imports)).exports);
  game.__wasm_call_ctors();

  /** The game frees what is copied in. */
  const copyIn = (/** @type {Bytes} */ bytes) => {
    const address = game.allocate(bytes.length);
    view(address, bytes.length).set(bytes);
    return address;
  };
  /** @type {Tell} */
  const tell = (command, bytes = NO_BYTES) => {
    const text = encode(JSON.stringify(command));
    answer = NO_BYTES;
    game.receive(copyIn(text), text.length, copyIn(bytes), bytes.length);
    return answer;
  };
  return { tell, memory: game.memory, stackPointer: game.__stack_pointer };
}

/**
 * Lua's C library asks for files and a clock, which no script can reach. Each such call gets WASI's
 * "bad file descriptor".
 * @param {WebAssembly.Module} module
 */
function unusedImports(module) {
  const BAD_FILE = 8;
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const wanted of WebAssembly.Module.imports(module)) {
    imports[wanted.module] ??= {};
    imports[wanted.module][wanted.name] = () => BAD_FILE;
  }
  return imports;
}
