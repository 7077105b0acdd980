// Runs the game's long work in workers. A job is cancelled by ending its worker. One that traps in
// the module's core is run again once the whole module has arrived.

/** @import { Bytes, Request, SavedFile } from "./messages.js" */
/** @import { Modules } from "./modules.js" */

/** @typedef {{ id: number, entry: number, bytes: Bytes }} Job */

/**
 * @typedef {object} Listener
 * @property {(id: number, output: Bytes) => void} finished
 * @property {(id: number, request: Request, bytes: Bytes) => void} requested
 * @property {() => void} stalled A job has begun to wait for the whole module.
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
  /** The workers that have only the core. @type {WeakSet<Worker>} */
  #onCore = new WeakSet();
  /** The jobs that the core could not do. @type {WeakSet<Job>} */
  #needWhole = new WeakSet();
  #modules;
  #script;
  #listener;

  /**
   * @param {Modules} modules
   * @param {string} source The worker's JavaScript. It is not a file, since a page on disk could not load one.
   * @param {Listener} listener
   */
  constructor(modules, source, listener) {
    this.#modules = modules;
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
      const next = this.#waiting.findIndex((job) => this.#modules.whole || !this.#needWhole.has(job));
      if (next < 0) return;
      this.#run(this.#waiting.splice(next, 1)[0]);
    }
  }

  #run(/** @type {Job} */ job) {
    const worker = this.#takeWorker();
    this.#running.set(job.id, worker);
    worker.onerror = (event) => this.#listener.crashed(event.message);
    worker.onmessage = ({ data }) => {
      if (!this.#running.has(job.id)) return;
      if (data.request?.type === "panicked" && this.#onCore.has(worker)) return this.#runOnWhole(job);
      if (data.request) return this.#listener.requested(job.id, data.request, data.bytes);
      this.#running.delete(job.id);
      this.#spare?.terminate();
      this.#spare = worker;
      this.#listener.finished(job.id, data.bytes);
      this.#startWaiting();
    };
    worker.postMessage({ ...job, module: this.#modules.whole ?? this.#modules.core, files: this.#newsFor(worker) });
  }

  #takeWorker() {
    const [spare, hasWhole] = [this.#spare, this.#modules.whole !== undefined];
    this.#spare = undefined;
    if (spare && !(hasWhole && this.#onCore.has(spare))) return spare;
    spare?.terminate();
    const worker = new Worker(this.#script);
    if (!hasWhole) this.#onCore.add(worker);
    return worker;
  }

  #runOnWhole(/** @type {Job} */ job) {
    this.#needWhole.add(job);
    this.cancel(job.id);
    this.start(job);
    if (this.#modules.whole) return;
    this.#listener.stalled();
    void this.#modules.fetchWhole().then(() => this.#startWaiting());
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
