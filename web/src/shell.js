// Joins the running game to the page: its requests go to the browser, and the browser's events to it.

/** @import { Graphics, Tell } from "./game.js" */
/** @import { Bytes, Command, Drawn, Request, SavedFile } from "./messages.js" */
import { Frames } from "./frames.js";
import { NO_BYTES, startGame } from "./game.js";
import { Jobs } from "./jobs.js";
import { listenToKeyboard, placeTextField } from "./keyboard.js";
import { MODS_OFF, WORDS, element, hideNotice, showFailure } from "./notice.js";
import { listenToPointers } from "./pointer.js";
import { allowSound, playSound, setMusic, setMusicVolume } from "./sound.js";
import { Store } from "./store.js";
import { copyText, download, listenToFiles, readClipboard } from "./transfer.js";

export class Shell {
  /** @type {Tell | undefined} */
  #game;
  #hasStarted = false;
  #hasCrashed = false;
  #wantedFullscreen = false;
  #canvas = element("game", HTMLCanvasElement);
  #field = element("text", HTMLTextAreaElement);
  #picker = element("picker", HTMLInputElement);
  #frames = new Frames(this.#canvas, (command) => this.tell(command));
  #store = new Store({
    changed: (path, file) => {
      this.#load(path, file);
      if (this.#hasStarted) this.notify({ type: "filesChanged", text: path });
    },
    clashed: (path, theirs) => this.notify({ type: "merge", text: path }, theirs.bytes),
    failed: (full) => this.notify({ type: "storageFailed", full }),
  });
  #module;
  #jobs;

  constructor(/** @type {WebAssembly.Module} */ module, /** @type {string} */ workerSource) {
    this.#module = module;
    this.#jobs = new Jobs(module, workerSource, {
      finished: (id, output) => this.notify({ type: "jobFinished", id }, output),
      requested: (id, request, bytes) => this.#serveJob(id, request, bytes),
      crashed: (cause) => this.#crash(cause),
    });
  }

  /**
   * @param {Graphics} graphics
   * @param {Map<string, Bytes>} packs Those that were built into this page, by id. The first one opens.
   */
  async start(graphics, packs) {
    this.#game = await startGame(this.#module, (request, bytes) => this.#serve(request, bytes), graphics);
    const canSave = await this.#store.open();
    for (const [id, bytes] of packs) this.#load(`/home/mods/${id}.zip`, { bytes, modified: 0 });

    const modsOff = location.search === MODS_OFF;
    if (modsOff) history.replaceState(null, "", location.pathname);
    const [pack = null] = location.hash || modsOff ? [] : packs.keys();
    const site = location.protocol.startsWith("http") ? location.href.split("#")[0] : null;
    this.tell({ type: "start", locale: navigator.language, site, pack, modsOff });
    this.#hasStarted = true;
    if (!canSave) this.tell({ type: "storageFailed", full: false });
    this.#openLink();
    this.#listen();
    this.#frames.begin();
    if (!this.#hasCrashed) hideNotice();
  }

  /** @type {Tell} */
  tell(command, bytes) {
    try {
      return this.#game?.(command, bytes) ?? NO_BYTES;
    } catch (error) {
      this.#crash(error);
      return NO_BYTES;
    }
  }

  /** Tells the game something that may change the picture. */
  notify(/** @type {Command} */ command, /** @type {Bytes} */ bytes = NO_BYTES) {
    this.tell(command, bytes);
    this.#frames.drawSoon();
  }

  #crash(/** @type {unknown} */ cause) {
    if (!this.#hasCrashed) showFailure("crashed", cause);
    this.#hasCrashed = true;
    this.#game = undefined;
  }

  #listen() {
    const { queue, drawNow } = this.#frames;
    listenToPointers(this.#canvas, queue, drawNow);
    listenToKeyboard(this.#field, queue, drawNow);
    listenToFiles(
      this.#picker,
      (name, files) => this.#openFiles(name, files),
      (name) => this.notify({ type: "unreadable", text: name }),
    );
    allowSound();
    window.addEventListener("hashchange", () => this.#openLink());
    window.addEventListener("paste", (event) => {
      event.preventDefault();
      this.#paste(event.clipboardData?.getData("text/plain") ?? "");
    });
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) this.notify({ type: "leftFullscreen" });
    });

    // A hidden page gets no frames, so it pauses and saves at once.
    const pause = () => {
      queue("FocusLost");
      drawNow();
    };
    window.addEventListener("blur", pause);
    window.addEventListener("pagehide", pause);
    document.addEventListener("visibilitychange", () => (document.hidden ? pause() : drawNow()));
  }

  #openLink() {
    if (location.hash) this.notify({ type: "openLink", text: location.hash });
  }

  #openFiles(/** @type {string} */ name, /** @type {Map<string, Bytes>} */ files) {
    for (const [path, bytes] of files) this.#load(`/opened/${path}`, { bytes, modified: Date.now() });
    this.notify({ type: "openFile", text: `/opened/${name}` });
    for (const path of files.keys()) this.#load(`/opened/${path}`, undefined);
  }

  #paste(/** @type {string} */ text) {
    this.tell({ type: "clipboard", text });
    this.#frames.queue({ Command: "v" });
  }

  /** Gives the game a file, or with none, takes it away. */
  #load(/** @type {string} */ path, /** @type {SavedFile | undefined} */ file) {
    this.tell({ type: "file", path, modified: file?.modified ?? null }, file?.bytes);
    this.#jobs.noticeFile(path, file);
  }

  #serve(/** @type {Request} */ request, /** @type {Bytes} */ bytes) {
    switch (request.type) {
      case "drawn":
        return this.#afterFrame(request);
      case "wake":
        return this.#frames.drawSoon();
      case "wantIdle":
        return void window.setTimeout(() => this.notify({ type: "idle" }));
      case "saved": {
        const file = request.modified === null ? undefined : { bytes, modified: request.modified };
        this.#jobs.noticeFile(request.path, file);
        return this.#store.save(request.path, file);
      }
      case "startJob":
        return this.#jobs.start({ id: request.id, entry: request.entry, bytes });
      case "cancelJob":
        return this.#jobs.cancel(request.id);
      case "sound":
        return playSound(bytes, request.rate, request.volume);
      case "music":
        return setMusic(bytes, request.rate);
      case "musicVolume":
        return setMusicVolume(request.volume);
      // The next four make the browser send events at once, so they wait until the game has returned.
      case "copy":
        return queueMicrotask(() => copyText(request.text));
      case "download":
        return queueMicrotask(() => download(request.text, bytes));
      case "pickFile":
        return queueMicrotask(() => this.#picker.click());
      case "askToPaste":
        return queueMicrotask(async () => {
          const text = await readClipboard(WORDS.paste);
          if (text !== null) this.#paste(text);
        });
      case "panicked":
        return this.#crash(request.text);
    }
  }

  /** What a worker asks for. */
  #serveJob(/** @type {number} */ id, /** @type {Request} */ request, /** @type {Bytes} */ bytes) {
    if (request.type === "progress") this.tell({ type: "jobProgressed", id, share: request.share });
    if (request.type === "saved") this.tell({ ...request, type: "file" }, bytes);
    this.#serve(request, bytes);
  }

  #afterFrame(/** @type {Drawn} */ drawn) {
    if (drawn.changesIn !== null) this.#frames.drawIn(drawn.changesIn);
    if (document.title !== drawn.title) document.title = drawn.title;
    if (document.documentElement.lang !== drawn.language) document.documentElement.lang = drawn.language;
    queueMicrotask(() => placeTextField(this.#field, drawn.textField));
    if (this.#wantedFullscreen !== drawn.fullscreen) {
      this.#wantedFullscreen = drawn.fullscreen;
      this.#setFullscreen(drawn.fullscreen).catch(() => this.notify({ type: "leftFullscreen" }));
    }
  }

  /** It is refused unless the player has just clicked, and always on an iPhone. */
  async #setFullscreen(/** @type {boolean} */ wanted) {
    if (wanted) await document.documentElement.requestFullscreen();
    else if (document.fullscreenElement) await document.exitFullscreen();
  }
}
