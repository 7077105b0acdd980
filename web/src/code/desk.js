// The inside of the pane, for one level in one language: its tools, its files, the text and the report.

/** @import { Game } from "../code_pane.js" */
/** @import { Bytes, CodeOrder, CodeView, Mark } from "../messages.js" */
/** @import { Words } from "./words.js" */
import { recall, remember } from "../tab_storage.js";
import { helpAt } from "./assistance.js";
import { button, make, setAvailable } from "./dom.js";
import { Preview } from "./preview.js";
import { Report } from "./report.js";
import { TextArea } from "./text_area.js";
import { Tutorial } from "./tutorial.js";

/** The game refuses far smaller files, with their cause. This only keeps one from filling its memory first. */
const MAX_FILE_BYTES = 64 * 2 ** 20;

/** The file and the caret to come back to, after a reload or a game in a room. */
const PLACE = "place in code";

/** Half a character is not text to the game. */
const wellFormed = (/** @type {string} */ text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

export class Desk {
  element = make("div", { id: "codeDesk" });
  /** @type {CodeView | undefined} */
  #view;
  /** What to do once a file that was asked for is shown. @type {(() => void) | undefined} */
  #onceOpen;
  /** @type {Tutorial | undefined} */
  #tutorial;
  #files = make("select", { name: "file" });
  #listed = "";
  #picker = make("input", { type: "file", multiple: "", hidden: "", accept: "image/*,audio/*,.lua" });
  #menu = make("details", { id: "codeMenu" });
  #text;
  #preview;
  #report;
  #buttons;
  #words;
  #game;
  #showGame;

  /**
   * @param {Words} words
   * @param {Game} game
   * @param {() => void} showGame
   */
  constructor(words, game, showGame) {
    this.#words = words;
    this.#game = game;
    this.#showGame = showGame;
    this.#text = new TextArea(words, {
      changed: (path, text) => {
        if (this.#view) game.note({ bookmark: this.#view.bookmark, path, text: wellFormed(text) });
        this.element.classList.add("busy");
      },
      typed: (path, text, joins) => {
        game.pause();
        game.order({ order: "type", path, text: wellFormed(text), joins });
        this.#report.showHelp();
      },
      travel: (order) => this.#order({ order }),
      paths: () => this.#view?.files.map(({ path }) => path) ?? [],
    });
    this.#preview = new Preview(words, (lua) => this.#openThen(this.#ownPath, () => this.#text.insert(lua)));
    this.#report = new Report(words, (mark) => this.#goTo(mark));
    this.#buttons = {
      undo: this.#orderButton("undo", "↶"),
      redo: this.#orderButton("redo", "↷"),
      save: this.#orderButton("save"),
      remove: button("remove", words.remove, () => this.#order({ order: "remove", path: this.#view?.open ?? "" })),
    };
    const keys = make("p", { id: "codeKeys", hidden: "" }, words.keys);
    this.element.append(this.#fileRow(), this.#gameRow(), this.#text.view.dom, this.#preview.element, this.#report.element, keys);
    this.element.addEventListener("keydown", (event) => this.#readKey(event));
  }

  show(/** @type {CodeView} */ view, /** @type {Bytes} */ contents, /** @type {string[]} */ printed) {
    const [isFirst, file] = [!this.#view, view.files.find(({ path }) => path === view.open) ?? view.files[0]];
    this.#view = view;
    this.#listFiles(view);
    const text = file.sort === "text" ? new TextDecoder().decode(contents) : null;
    this.element.classList.toggle("previewing", text === null);
    if (text === null) this.#preview.show(file, contents);
    else this.#text.show(file.path, file.name, text);
    this.#text.mark(view.marks);
    this.#report.show(view, printed);
    this.element.classList.toggle("busy", !view.status || this.#text.isAhead);
    setAvailable(this.#buttons.undo, view.canUndo);
    setAvailable(this.#buttons.redo, view.canRedo);
    this.#buttons.save.textContent = view.isSaved ? this.#words.saved : this.#words.save;
    setAvailable(this.#buttons.save, !view.isSaved);
    this.#buttons.remove.hidden = !file.canRemove;
    if (file === view.files[0] && text !== null) this.#followTutorial(view, text, isFirst);
    const next = this.#onceOpen;
    this.#onceOpen = undefined;
    next?.();
    if (isFirst) this.#returnToPlace(view);
  }

  rememberPlace() {
    if (this.#view) remember(PLACE, { ...this.#view.bookmark, path: this.#view.open, caret: this.#text.caret });
  }

  flush() {
    this.#text.flush();
  }

  focus() {
    if (this.element.classList.contains("previewing")) this.#files.focus();
    else this.#text.view.focus();
  }

  close() {
    this.rememberPlace();
    this.#text.close();
    this.element.remove();
  }

  async addFiles(/** @type {File[]} */ files) {
    for (const file of files) {
      const bytes = file.size > MAX_FILE_BYTES ? null : await file.arrayBuffer().catch(() => null);
      if (!bytes) return this.#report.refuse(this.#words.unreadable(file.name));
      this.#order({ order: "add", name: wellFormed(file.name) }, new Uint8Array(bytes));
      // The game answers in a microtask. The next file would take the place of a refusal.
      await Promise.resolve();
      if (this.#view?.refusal) return;
    }
  }

  get #ownPath() {
    return this.#view?.files[0].path ?? "";
  }

  #order(/** @type {CodeOrder} */ order, /** @type {Bytes=} */ bytes = undefined) {
    this.flush();
    this.#game.order(order, bytes);
  }

  #orderButton(/** @type {Exclude<CodeOrder, { path: string } | { name: string }>["order"]} */ order, /** @type {string=} */ symbol = undefined) {
    const press = () => {
      this.#order({ order });
      if (order === "play" || order === "paint") queueMicrotask(() => this.#view?.refusal || this.#showGame());
    };
    return button(order, this.#words[order], press, symbol);
  }

  #fileRow() {
    const words = this.#words;
    this.#files.setAttribute("aria-label", words.file);
    this.#listenToFiles();
    this.#picker.onchange = () => void this.addFiles([...(this.#picker.files ?? [])]).then(() => (this.#picker.value = ""));
    const newModule = () => {
      const name = window.prompt(words.moduleName);
      if (name) this.#order({ order: "newModule", name: wellFormed(name) });
    };
    const addFile = button("addFile", words.addFile, () => this.#picker.click());
    const choices = make("div", {}, addFile, this.#orderButton("photos"), button("newModule", words.newModule, newModule), this.#buttons.remove);
    const opener = make("summary", { "aria-label": words.add, title: words.add, class: "symbol" }, "+");
    this.#menu.append(opener, choices);
    const closeMenu = () => {
      this.#menu.open = false;
      opener.focus();
    };
    choices.addEventListener("click", closeMenu, { capture: true });
    this.#menu.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
    this.element.addEventListener("focusin", ({ target }) => this.#menu.contains(/** @type {Node} */ (target)) || (this.#menu.open = false));
    const { undo, redo, save } = this.#buttons;
    const help = button("help", words.help, () => this.#showHelp(), "?");
    return make("div", { class: "row" }, this.#files, this.#menu, this.#picker, undo, redo, save, help, this.#orderButton("leave", "✕"));
  }

  /** An arrow key chooses at once. That must not leave the level, so another level takes Enter as well. */
  #listenToFiles() {
    const list = this.#files;
    const open = () => list.value === this.#view?.open || this.#order({ order: "open", path: list.value });
    let isBrowsing = false;
    list.onpointerdown = list.onkeyup = () => (isBrowsing = false);
    list.onkeydown = ({ key, altKey }) => {
      isBrowsing = !altKey && !["Enter", " "].includes(key);
      if (key === "Enter") open();
    };
    list.onchange = () => (isBrowsing && this.#view?.files.find(({ path }) => path === list.value)?.sort === "level") || void open();
    list.onblur = () => (list.value = this.#view?.open ?? "");
  }

  #gameRow() {
    const buttons = /** @type {const} */ (["play", "paint", "check", "share", "invite", "publish"]).map((order) => this.#orderButton(order));
    return make("div", { class: "row", id: "codeActions" }, ...buttons);
  }

  #listFiles(/** @type {CodeView} */ { files, open }) {
    if (JSON.stringify(files) !== this.#listed) {
      this.#listed = JSON.stringify(files);
      const options = (/** @type {string[]} */ ...sorts) =>
        files.filter(({ sort }) => sorts.includes(sort)).map(({ path, name }) => make("option", { value: path }, name));
      const { code, media, otherLevels } = this.#words;
      const groups = Object.entries({ [code]: options("text"), [media]: options("picture", "sound"), [otherLevels]: options("level") });
      this.#files.replaceChildren(...groups.filter(([, all]) => all.length > 0).map(([label, all]) => make("optgroup", { label }, ...all)));
    }
    this.#files.value = open;
  }

  #followTutorial(/** @type {CodeView} */ { bookmark }, /** @type {string} */ code, /** @type {boolean} */ isFirst) {
    if (!isFirst || !bookmark.tutorial) return this.#tutorial?.follow(code);
    this.#tutorial = new Tutorial(bookmark.tutorial, this.#words, (text) => {
      this.#order({ order: "open", path: this.#ownPath });
      this.#order({ order: "type", path: this.#ownPath, text, joins: false });
    });
    this.#text.view.dom.before(this.#tutorial.element);
    this.#tutorial.begin(code);
  }

  #returnToPlace(/** @type {CodeView} */ { bookmark, files }) {
    const place = recall(PLACE);
    const isSameLevel = bookmark.file ? place?.file === bookmark.file : bookmark.drafts.some((name) => place?.drafts.includes(name));
    if (isSameLevel && files.some(({ path, sort }) => path === place.path && sort === "text")) {
      this.#openThen(place.path, () => this.#text.placeCaret(place.caret));
    }
  }

  #openThen(/** @type {string} */ path, /** @type {() => void} */ next) {
    if (path === this.#view?.open) return next();
    this.flush();
    // The answer to the typing comes first.
    queueMicrotask(() => {
      this.#onceOpen = next;
      this.#order({ order: "open", path });
    });
  }

  #goTo(/** @type {Mark} */ { path, line }) {
    const file = this.#view?.files.find((file) => file.path === path);
    if (file) this.#openThen(file.path, () => line && this.#text.goTo(line));
  }

  #showHelp() {
    const help = helpAt(this.#text.text, this.#text.caret);
    this.#report.showHelp(help ?? make("p", {}, `${this.#words.noHelp} ${this.#words.keys}`));
  }

  #readKey(/** @type {KeyboardEvent} */ event) {
    const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key;
    if (key === "F1") this.#showHelp();
    else if (key === "Ctrl+s") this.#order({ order: "save" });
    else if (key === "Ctrl+Enter") this.#order({ order: "play" });
    else return;
    event.preventDefault();
  }
}
