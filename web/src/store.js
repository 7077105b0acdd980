// Keeps the player's files in IndexedDB, and keeps every open tab's copy of them up to date.
// A change waits here until it is stored, and never replaces a version that this tab has not seen.

/** @import { StoredFile } from "./database.js" */
/** @import { SavedFile } from "./messages.js" */
/** @import { PartingChange } from "./parting.js" */
import { Database, resultOf } from "./database.js";
import { PartingNotes } from "./parting.js";

/**
 * @typedef {object} Listener
 * @property {(path: string, file: SavedFile | undefined) => void} changed Another tab saved or removed a file.
 * @property {(path: string, ours: SavedFile) => void} clashed Another tab's version stays. Ours is to be merged into it.
 * @property {(error: string | null) => void} tried Every change has been tried, and this is why some are left.
 */

/**
 * @typedef {object} Change
 * @property {string} path
 * @property {SavedFile | undefined} file With none, the file is removed.
 * @property {boolean} displaces The stored version was removed or moved away, so another change may be its copy.
 */

/** Exports are downloaded, and a file that was opened is read once, so neither is kept. */
const isKept = (/** @type {string} */ path) => path.startsWith("/home/") && !path.startsWith("/home/exports/");

export class Store {
  #tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  /** When the stored version that the game has, or has changed, was saved. @type {Map<string, number | undefined>} */
  #seen = new Map();
  /** By path, oldest first. @type {Map<string, Change>} */
  #waiting = new Map();
  /** Which tab had written each file when this one started. @type {Map<string, string | undefined>} */
  #writers = new Map();
  /** Nothing is written until the stored files have been read. */
  #hasRead = false;
  #isFlushing = false;
  #hasUntried = false;
  #hasFailed = false;
  #hasLeftNote = false;
  #database;
  #notes;
  #otherTabs;
  #listener;

  constructor(/** @type {string | null} */ siteId, /** @type {Listener} */ listener) {
    this.#database = new Database(siteId);
    this.#notes = new PartingNotes(this.#database.name, this.#tab);
    this.#otherTabs = new BroadcastChannel(this.#database.name);
    this.#listener = listener;
  }

  /** It tells this site's data from that of others on the same host. */
  get name() {
    return this.#database.name;
  }

  /** Reports every stored file as changed. Returns what to call once the game has started. */
  async open() {
    // If that fails, this tab finds the newer version when it next saves that file.
    this.#otherTabs.onmessage = (event) => this.#read(event.data).catch(() => {});
    await this.#readAll().catch(() => {});
    const { changes, discard } = this.#notes.collect();
    const clashing = changes.filter((change) => !this.#takeOver(change));
    return () => {
      for (const { path, file } of clashing) if (file) this.#listener.clashed(path, file);
      if (changes.length > 0) {
        discard();
        this.#leaveNote();
      }
      this.flush();
    };
  }

  /** Stores a file, or with none, removes it. */
  save(/** @type {string} */ path, /** @type {SavedFile | undefined} */ file) {
    // A migration has not seen the stored files if they could not be read, so it is not done.
    if (isKept(path) && (this.#hasRead || !path.startsWith("/home/migrations/"))) {
      const displaces = !file || (this.#waiting.get(path)?.displaces ?? false);
      this.#waiting.delete(path);
      this.#waiting.set(path, { path, file, displaces });
    }
    this.flush();
  }

  /** Tries every change that waits, once the game has returned, so that a frame's changes go together. */
  flush() {
    this.#hasUntried = true;
    if (this.#isFlushing) return;
    this.#isFlushing = true;
    queueMicrotask(async () => {
      let error = null;
      while (this.#hasUntried) {
        this.#hasUntried = false;
        error = await this.#storeWaiting();
      }
      this.#isFlushing = false;
      this.#hasFailed = error !== null;
      if (this.#hasLeftNote || document.hidden) this.#leaveNote();
      this.#listener.tried(error);
    });
  }

  /** The page may be about to end. Returns false if that would lose changes which could not be stored. */
  prepareToClose() {
    return this.#leaveNote() || !this.#hasFailed;
  }

  #leaveNote() {
    const parting = (/** @type {Change} */ change) => ({ ...change, base: this.#seen.get(change.path), tab: this.#tab });
    this.#hasLeftNote = this.#waiting.size > 0;
    return this.#notes.leave([...this.#waiting.values()].map(parting));
  }

  /** Makes a closed tab's change our own. Returns false if a third tab has changed the file since. */
  #takeOver(/** @type {PartingChange} */ { path, file, displaces, base, tab }) {
    if (this.#waiting.has(path)) return false;
    if (!this.#hasRead) this.#seen.set(path, base);
    const stored = this.#seen.get(path);
    // The tab may have stored this version, or one before or after it, without living to hear of that.
    const isItsOwn = this.#writers.get(path) === tab;
    if (isItsOwn && file && stored !== undefined && stored >= file.modified) return true;
    if (!isItsOwn && stored !== undefined && stored !== base) return false;
    this.#waiting.set(path, { path, file, displaces });
    this.#listener.changed(path, file);
    return true;
  }

  async #readAll() {
    /** @type {StoredFile[]} */
    const files = await this.#database.transact("readonly", (table) => resultOf(table.getAll()));
    this.#hasRead = true;
    this.#writers = new Map(files.map(({ path, tab }) => [path, tab]));
    for (const file of files) if (!this.#waiting.has(file.path)) this.#notice(file.path, file);
  }

  async #read(/** @type {string} */ path) {
    const file = await this.#database.transact("readonly", (table) => resultOf(table.get(path)));
    if (!this.#waiting.has(path) && file?.modified !== this.#seen.get(path)) this.#notice(path, file);
  }

  #notice(/** @type {string} */ path, /** @type {SavedFile | undefined} */ file) {
    this.#seen.set(path, file?.modified);
    this.#listener.changed(path, file);
  }

  /** Returns the name of the error, if any change is left. */
  async #storeWaiting() {
    const nameOfFailure = (/** @type {Promise<void>} */ attempt) =>
      attempt.then(
        () => null,
        (error) => String(error?.name),
      );
    const unreadable = this.#hasRead ? null : await nameOfFailure(this.#readAll());
    const changes = [...this.#waiting.values()];
    if (unreadable !== null || changes.length === 0) return unreadable;
    let error = await nameOfFailure(this.#store(changes));
    const writes = changes.filter(({ displaces }) => !displaces);
    if (error === null || changes.length === 1 || writes.length === 0) return error;

    // One large pack must not keep a win from being stored. What displaces a file waits for all the rest.
    error = null;
    for (const write of writes) error = (await nameOfFailure(this.#store([write]))) ?? error;
    return error ?? nameOfFailure(this.#store(changes.filter(({ displaces }) => displaces)));
  }

  /** Stores all of these changes or none, apart from those that clash. */
  async #store(/** @type {Change[]} */ changes) {
    const clashes = await this.#database.transact("readwrite", async (table) => {
      /** @type {(StoredFile | undefined)[]} */
      const stored = await Promise.all(changes.map(({ path }) => resultOf(table.get(path))));
      return changes.map(({ path, file }, index) => {
        const theirs = stored[index];
        if (theirs && theirs.modified !== this.#seen.get(path)) return theirs;
        if (file) table.put({ path, bytes: file.bytes, modified: file.modified, tab: this.#tab });
        else table.delete(path);
        return undefined;
      });
    });
    changes.forEach((change, index) => {
      if (clashes[index]) return;
      this.#seen.set(change.path, change.file?.modified);
      if (this.#waiting.get(change.path) === change) this.#waiting.delete(change.path);
      this.#otherTabs.postMessage(change.path);
    });
    for (const theirs of clashes) if (theirs) this.#giveWay(theirs);
  }

  #giveWay(/** @type {StoredFile} */ theirs) {
    const ours = this.#waiting.get(theirs.path)?.file;
    this.#waiting.delete(theirs.path);
    this.#notice(theirs.path, theirs);
    if (ours) this.#listener.clashed(theirs.path, ours);
  }
}
