// Code as of its last keystroke. A draft is stored a moment later, and a tab may crash in between. So the text goes
// into localStorage, which answers at once, and stays there until a draft has it.

/** @import { Typing } from "./messages.js" */

export class TypingNotes {
  #prefix;
  #ownKey;
  /** The notes that are to go once the game's files are stored. @type {Set<string>} */
  #handedOver = new Set();

  constructor(/** @type {string} */ database) {
    this.#prefix = `${database}/typing/`;
    this.#ownKey = this.#prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
  }

  write(/** @type {Typing} */ typing) {
    this.#handedOver.delete(this.#ownKey);
    unlessRefused(() => localStorage.setItem(this.#ownKey, JSON.stringify(typing)));
  }

  /** Those that other tabs have left, by their keys. @returns {[string, Typing][]} */
  left() {
    const keys = unlessRefused(() => Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix)));
    return keys?.flatMap((key) => unlessRefused(() => [/** @type {[string, Typing]} */ ([key, JSON.parse(localStorage[key])])]) ?? []) ?? [];
  }

  /** The game has the text of this note. */
  handOver(key = this.#ownKey) {
    this.#handedOver.add(key);
  }

  /** All that the game has saved is stored. */
  noticeStored() {
    for (const key of this.#handedOver) unlessRefused(() => localStorage.removeItem(key));
    this.#handedOver.clear();
  }
}

/**
 * A browser may forbid localStorage, or it may be full. The draft follows all the same.
 * @template T
 * @param {() => T} use
 */
function unlessRefused(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
