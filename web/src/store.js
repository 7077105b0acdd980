// Keeps the player's files in IndexedDB, and keeps every open tab's copy of them up to date.

/** @import { SavedFile } from "./messages.js" */

const NAME = "lianlian";
const TABLE = "files";

/**
 * @typedef {object} Listener
 * @property {(path: string, file: SavedFile | undefined) => void} changed Another tab saved or removed a file.
 * @property {(path: string, theirs: SavedFile) => void} clashed This tab replaced a file that it had not seen yet.
 * @property {(full: boolean) => void} failed A file could not be kept.
 */

/** Exports are downloaded, and a file that was opened is read once, so neither is kept. */
const isKept = (/** @type {string} */ path) => path.startsWith("/home/") && !path.startsWith("/home/exports/");

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Store {
  /** @type {IDBDatabase | undefined} */
  #database;
  /** When each stored file was saved, as far as this tab knows. @type {Map<string, number | undefined>} */
  #seen = new Map();
  #otherTabs = new BroadcastChannel(NAME);
  #listener;

  constructor(/** @type {Listener} */ listener) {
    this.#listener = listener;
  }

  /** Reports every stored file as changed. Returns false if the browser refuses storage. */
  async open() {
    try {
      const opening = indexedDB.open(NAME);
      opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "path" });
      this.#database = await resultOf(opening);
      this.#otherTabs.onmessage = (event) => this.#read(event.data);
      await this.#read();
      return true;
    } catch {
      // Nothing is written over what could not be read.
      this.#database = undefined;
      return false;
    }
  }

  /** Reads one file again, or with no `path`, all of them. */
  async #read(/** @type {string | undefined} */ path = undefined) {
    if (!this.#database) return;
    const seenBefore = this.#seen.get(path ?? "");
    const files = await resultOf(this.#database.transaction(TABLE).objectStore(TABLE).getAll(path));
    // What this tab has saved in the meantime is newer.
    if (path && this.#seen.get(path) !== seenBefore) return;
    if (path && files.length === 0) this.#notice(path, undefined);
    for (const file of files) this.#notice(file.path, file);
  }

  #notice(/** @type {string} */ path, /** @type {SavedFile | undefined} */ file) {
    this.#seen.set(path, file?.modified);
    this.#listener.changed(path, file);
  }

  /** Stores a file, or with none, removes it. */
  save(/** @type {string} */ path, /** @type {SavedFile | undefined} */ file) {
    if (!this.#database || !isKept(path)) return;
    const expected = this.#seen.get(path);
    this.#seen.set(path, file?.modified);
    try {
      const transaction = this.#database.transaction(TABLE, "readwrite");
      const table = transaction.objectStore(TABLE);
      const replaced = table.get(path);
      if (file) table.put({ path, ...file });
      else table.delete(path);
      transaction.oncomplete = () => {
        this.#otherTabs.postMessage(path);
        const theirs = replaced.result;
        if (file && theirs && theirs.modified !== expected) this.#listener.clashed(path, theirs);
      };
      transaction.onabort = () => this.#fail(transaction.error);
      // Without this, the write would wait for the page, which may be closing.
      transaction.commit();
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(/** @type {unknown} */ error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    queueMicrotask(() => this.#listener.failed(full));
  }
}
