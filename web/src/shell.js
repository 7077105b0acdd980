// Joins the running game to the page: its requests go to the browser, and the browser's events to it.

/** @import { Graphics, Tell } from "./game.js" */
/** @import { Bytes, Command, Drawn, Request, SavedFile } from "./messages.js" */
/** @import { Modules } from "./modules.js" */
import { Address, ownServer, ownSite } from "./address.js";
import { CodePane } from "./code_pane.js";
import { Frames } from "./frames.js";
import { NO_BYTES } from "./game.js";
import { copyText, deliverFile, shareLink } from "./handover.js";
import { Jobs } from "./jobs.js";
import { listenToKeyboard, placeTextField } from "./keyboard.js";
import { askToKeepData, isWorthKeeping } from "./lasting.js";
import { Mirror } from "./mirror.js";
import { Net } from "./net.js";
import { MODS_OFF, WORDS, element, hideNotice, showFailure } from "./notice.js";
import { listenToPointers } from "./pointer.js";
import { allowSound, playSound, setMusic, setMusicVolume } from "./sound.js";
import { StagedGame } from "./staged.js";
import { Store } from "./store.js";
import { listenToFiles, pickFiles, readClipboard } from "./transfer.js";
import { TypingNotes } from "./typing_notes.js";

export class Shell {
  /** @type {StagedGame | undefined} */
  #game;
  #hasStarted = false;
  #hasCrashed = false;
  #hasDataToKeep = false;
  #hasAskedToKeep = false;
  #wantedFullscreen = false;
  #canvas = element("game", HTMLCanvasElement);
  #field = element("text", HTMLTextAreaElement);
  #picker = element("picker", HTMLInputElement);
  #mirror = new Mirror(this.#canvas, this.#field);
  #frames = new Frames(this.#canvas, (command) => this.tell(command));
  #address = new Address(
    (link) => this.notify({ type: "openLink", text: link }),
    (screens) => {
      this.#code.flush();
      this.#frames.queue(...Array(screens).fill("Back"));
      this.#frames.drawNow();
    },
  );
  #net = new Net((command, bytes) => {
    this.tell(command, bytes);
    // A hidden tab's timers may wait for a minute, and the news may be that it is the player's turn.
    if (document.hidden) this.#frames.drawNow();
    else this.#frames.drawSoon();
  });
  #code = new CodePane({
    order: (order, bytes) => {
      if (order.order === "type") this.#typing.handOver();
      this.notify({ type: "code", order }, bytes);
    },
    note: (typing) => this.#typing.write(typing),
    pause: () => this.#frames.queue("FocusLost"),
    focus: () => this.#frames.drawSoon(),
  });
  #modules;
  #site;
  #server;
  #store;
  #typing;
  #jobs;

  /**
   * @param {Modules} modules
   * @param {{ worker: string, id: string | null, site: string | null, server: string | null }} contents
   */
  constructor(modules, { worker: workerSource, id, site, server }) {
    this.#modules = modules;
    this.#site = site ?? ownSite();
    this.#server = ownServer() ?? server;
    this.#store = new Store(id, {
      changed: (path, file) => {
        this.#load(path, file);
        this.#hasDataToKeep ||= isWorthKeeping(path);
        if (this.#hasStarted) this.notify({ type: "filesChanged", text: path });
      },
      clashed: (path, ours) => this.notify({ type: "merge", text: path }, ours.bytes),
      tried: (error) => void this.#afterStoring(error),
    });
    this.#typing = new TypingNotes(this.#store.name);
    this.#jobs = new Jobs(modules, workerSource, {
      finished: (id, output) => this.notify({ type: "jobFinished", id }, output),
      requested: (id, request, bytes) => this.#serveJob(id, request, bytes),
      stalled: () => this.#game?.explainWait(),
      crashed: (cause) => this.#crash(cause),
    });
  }

  /**
   * @param {Graphics} graphics
   * @param {Map<string, Bytes>} packs Those that were built into this page, by id. The first one opens.
   */
  async start(graphics, packs) {
    this.#game = new StagedGame(this.#modules, graphics, {
      requested: (request, bytes) => this.#serve(request, bytes),
      stalled: () => this.#address.keepLink(),
      crashed: (cause) => this.#crash(cause),
    });
    await this.#game.start();
    const beginSaving = await this.#store.open();
    for (const [id, bytes] of packs) this.#load(`/home/mods/${id}.zip`, { bytes, modified: 0 });

    const modsOff = location.search === MODS_OFF;
    if (modsOff) history.replaceState(null, "", location.pathname);
    const [bookmark, startsAfresh] = [this.#code.takeBookmark(), !this.#address.linkToOpen() && !modsOff];
    const [pack = null] = startsAfresh && !bookmark ? packs.keys() : [];
    const surroundings = { locale: navigator.language, site: this.#site, server: this.#server, canShare: "share" in navigator };
    this.tell({ type: "start", ...surroundings, pack, modsOff });
    this.#hasStarted = true;
    beginSaving();
    const notes = this.#typing.left();
    for (const [, typing] of notes) this.tell({ type: "rescueTyping", typing });
    if (startsAfresh && bookmark) this.tell({ type: "returnToCode", bookmark });
    this.#address.listen();
    this.#listen();
    this.#frames.begin();
    await this.#game?.flowing();
    if (this.#hasCrashed) return;
    hideNotice();
    for (const [key] of notes) this.#typing.handOver(key);
    if (notes.length > 0) this.#store.flush();
  }

  /** Fetches the rest of the game, if that has not begun, and resolves once it runs. */
  async becomeWhole() {
    await this.#game?.becomeWhole();
  }

  /** @type {Tell} */
  tell(command, bytes) {
    try {
      return this.#game?.tell(command, bytes) ?? NO_BYTES;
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
    listenToKeyboard(this.#field, queue, drawNow, (isBackwards) => this.#mirror.leaveAtEnd(isBackwards));
    this.#mirror.listen(queue, drawNow);
    listenToFiles(
      this.#picker,
      (name, files) => this.#openFiles(name, files),
      (name) => this.notify({ type: "unreadable", text: name }),
    );
    allowSound();
    window.addEventListener("paste", (event) => {
      event.preventDefault();
      this.#paste(event.clipboardData?.getData("text/plain") ?? "");
    });
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) this.notify({ type: "leftFullscreen" });
    });

    // A hidden page gets no frames, so it pauses and saves at once.
    const pause = () => {
      this.#code.flush();
      queue("FocusLost");
      drawNow();
    };
    window.addEventListener("blur", pause);
    const leave = () => {
      pause();
      this.#store.prepareToClose();
    };
    window.addEventListener("pagehide", leave);
    document.addEventListener("visibilitychange", () => (document.hidden ? leave() : drawNow()));
    window.addEventListener("beforeunload", (event) => {
      this.#code.flush();
      if (!this.#store.prepareToClose()) event.preventDefault();
    });
  }

  async #afterStoring(/** @type {string | null} */ error) {
    if (!error && !this.#hasCrashed) this.#typing.noticeStored();
    this.notify({ type: "stored", error });
    if (this.#hasAskedToKeep || !(this.#hasDataToKeep || error)) return;
    this.#hasAskedToKeep = true;
    const risk = await askToKeepData();
    if (risk) this.notify({ type: "dataAtRisk", risk });
  }

  #afterHandingOver(/** @type {boolean} */ hasWorked) {
    if (!hasWorked) this.notify({ type: "notHandedOver" });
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
      case "mirrored":
        return this.#mirror.update(request);
      case "code":
        return queueMicrotask(() => this.#code.show(request, bytes));
      case "wake":
        return this.#frames.drawSoon();
      case "wantIdle":
        return void window.setTimeout(() => this.notify({ type: "idle", id: request.id }));
      case "saved": {
        const file = request.modified === null ? undefined : { bytes, modified: request.modified };
        this.#jobs.noticeFile(request.path, file);
        this.#hasDataToKeep ||= isWorthKeeping(request.path);
        return this.#store.save(request.path, file);
      }
      case "retrySaving":
        return this.#store.flush();
      case "startJob":
        return this.#jobs.start({ id: request.id, entry: request.entry, bytes });
      case "cancelJob":
        return this.#jobs.cancel(request.id);
      case "fetch":
        return void this.#net.fetch(request, bytes);
      case "openSocket":
        return this.#net.openSocket(request.id, request.url);
      case "sendOnSocket":
        return this.#net.send(request.id, bytes);
      case "endExchange":
        return this.#net.end(request.id);
      case "sound":
        return playSound(bytes, request.rate, request.volume, request.isAlert);
      case "music":
        return setMusic(bytes, request.rate);
      case "musicVolume":
        return setMusicVolume(request.volume);
      // The next six make the browser send events at once, so they wait until the game has returned.
      case "copy":
        return queueMicrotask(async () => this.#afterHandingOver(await copyText(request.text)));
      case "share":
        return queueMicrotask(() => shareLink(request.text));
      case "download":
        return queueMicrotask(() => this.#afterHandingOver(deliverFile(request.text, bytes)));
      case "openOwnTab":
        return queueMicrotask(() => window.open(location.href, "_blank", "noopener"));
      case "pickFile":
        return queueMicrotask(() => pickFiles(this.#picker, request.onlyPhotos));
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
    if (drawn.changesIn !== null) this.#frames.drawIn(drawn.changesIn, drawn.room !== null);
    queueMicrotask(() => this.#address.follow(drawn.depth, drawn.room));
    if (document.title !== drawn.title) document.title = drawn.title;
    if (document.documentElement.lang !== drawn.language) document.documentElement.lang = drawn.language;
    queueMicrotask(() => placeTextField(this.#field, this.#code.hasFocus() || this.#mirror.isLeft ? null : drawn.textField));
    queueMicrotask(() => this.#mirror.followFocus());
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
