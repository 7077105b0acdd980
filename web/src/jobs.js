// Runs the game's long work in workers. A job is cancelled by ending its worker.

/** @import { Bytes, Request, SavedFile } from "./messages.js" */

/** @typedef {{ id: number, entry: number, bytes: Bytes }} Job */

/**
 * @typedef {object} Listener
 * @property {(id: number, output: Bytes) => void} finished
 * @property {(id: number, request: Request, bytes: Bytes) => void} requested
 * @property {(cause: string) => void} crashed
 */

const MAX_WORKERS = 4;

export class Jobs {
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Map<number, Worker>} */
  #running = new Map();
  /** @type {Worker | undefined} */
  #spare;
  /** What jobs may read, such as installed themes. @type {Map<string, SavedFile>} */
  #files = new Map();
  /** The files as each worker has them. @type {WeakMap<Worker, Map<string, SavedFile>>} */
  #sent = new WeakMap();
  #module;
  #script;
  #listener;

  /**
   * @param {WebAssembly.Module} module
   * @param {string} source The worker's JavaScript. It is not a file, since a page on disk could not load one.
   * @param {Listener} listener
   */
  constructor(module, source, listener) {
    this.#module = module;
    this.#script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    this.#listener = listener;
  }

  noticeFile(/** @type {string} */ path, /** @type {SavedFile | undefined} */ file) {
    if (file) this.#files.set(path, file);
    else this.#files.delete(path);
  }

  start(/** @type {Job} */ job) {
    this.#waiting.push(job);
    this.#startWaiting();
  }

  cancel(/** @type {number} */ id) {
    this.#waiting = this.#waiting.filter((job) => job.id !== id);
    this.#running.get(id)?.terminate();
    this.#running.delete(id);
    this.#startWaiting();
  }

  #startWaiting() {
    while (this.#running.size < MAX_WORKERS) {
      const job = this.#waiting.shift();
      if (job) this.#run(job);
      else return;
    }
  }

  #run(/** @type {Job} */ job) {
    const worker = this.#spare ?? new Worker(this.#script);
    this.#spare = undefined;
    this.#running.set(job.id, worker);
    worker.onerror = (event) => this.#listener.crashed(event.message);
    worker.onmessage = ({ data }) => {
      if (!this.#running.has(job.id)) return;
      if (data.request) return this.#listener.requested(job.id, data.request, data.bytes);
      this.#running.delete(job.id);
      this.#spare?.terminate();
      this.#spare = worker;
      this.#listener.finished(job.id, data.bytes);
      this.#startWaiting();
    };
    worker.postMessage({ ...job, module: this.#module, files: this.#newsFor(worker) });
  }

  /** The files that have come, changed or gone since the worker's last job. */
  #newsFor(/** @type {Worker} */ worker) {
    const sent = this.#sent.get(worker) ?? new Map();
    this.#sent.set(worker, new Map(this.#files));
    const paths = [...new Set([...sent.keys(), ...this.#files.keys()])];
    const changed = paths.filter((path) => sent.get(path) !== this.#files.get(path));
    return changed.map((path) => [path, this.#files.get(path)]);
  }
}
