// What a tab has yet to store when it is hidden or closed. IndexedDB answers too late for a closing page,
// so the changes go into localStorage, which answers at once. The next tab that starts takes them over.

/** @import { SavedFile } from "./messages.js" */

/**
 * @typedef {object} PartingChange
 * @property {string} path
 * @property {SavedFile} [file] With none, the file is removed.
 * @property {boolean} displaces The stored version was removed or moved away.
 * @property {number} [base] When the stored version that it replaces was saved.
 * @property {string} tab
 */

/** Browsers give an origin about five million characters, and Base64 takes four for three bytes. */
const MAX_BYTES = 1_500_000;

const toText = (/** @type {Uint8Array} */ bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const toBytes = (/** @type {string} */ text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

export class PartingNotes {
  #prefix;
  #ownKey;

  constructor(/** @type {string} */ database, /** @type {string} */ tab) {
    this.#prefix = `${database}/unsaved/`;
    this.#ownKey = this.#prefix + tab;
  }

  /** Replaces this tab's note. Returns whether it holds all the changes. */
  leave(/** @type {PartingChange[]} */ changes) {
    let room = MAX_BYTES;
    let fitting = changes.filter(({ file }) => !file || (file.bytes.length <= room && (room -= file.bytes.length) >= 0));
    const holdsAll = fitting.length === changes.length;
    // A file that was left out may be the copy of one that is displaced.
    if (!holdsAll) fitting = fitting.filter(({ displaces }) => !displaces);
    try {
      const text = JSON.stringify(fitting, (key, value) => (key === "bytes" ? toText(value) : value));
      if (fitting.length > 0) localStorage.setItem(this.#ownKey, text);
      else localStorage.removeItem(this.#ownKey);
      return holdsAll;
    } catch {
      return changes.length === 0;
    }
  }

  /** The other tabs' changes, oldest first, and a way to throw their notes away. */
  collect() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      /** @type {PartingChange[]} */
      const changes = keys.flatMap((key) =>
        JSON.parse(localStorage[key], (name, value) => (name === "bytes" ? toBytes(value) : value)),
      );
      changes.sort((one, other) => (one.file?.modified ?? Infinity) - (other.file?.modified ?? Infinity) || 0);
      return { changes, discard: () => keys.forEach((key) => localStorage.removeItem(key)) };
    } catch {
      return { changes: [], discard: () => {} };
    }
  }
}
