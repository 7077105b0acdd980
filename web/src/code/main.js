// The code pane: beside the game, or on a phone, a second tab. The game's side is in src/app/code_pane.rs.

/** @import { Game } from "../code_pane.js" */
/** @import { Bytes, CodeRequest, CodeView } from "../messages.js" */
import { Desk } from "./desk.js";
import { button, make } from "./dom.js";
import style from "./style.css" with { type: "text" };
import { CHINESE, ENGLISH } from "./words.js";

/** As in style.css. */
const HAS_TABS = window.matchMedia("(max-width: 859px)");
/** With less height than this, as above a phone's keyboard, the text gets nearly all of it. */
const SHORT_PIXELS = 440;

export class Pane {
  #section = make("section", { id: "code", hidden: "" });
  #tabs = make("nav", { id: "codeTabs", hidden: "" });
  #codeTab = button("codeTab", "", () => this.#showCode());
  #gameTab = button("gameTab", "", () => this.#showGame());
  /** @type {Desk | undefined} */
  #desk;
  /** @type {CodeView | null} */
  #view = null;
  #game;

  constructor(/** @type {Game} */ game) {
    this.#game = game;
    this.#tabs.append(this.#codeTab, this.#gameTab);
    document.head.append(make("style", {}, style));
    document.getElementById("notice")?.before(this.#section, this.#tabs);
    this.#listen();
  }

  show(/** @type {CodeRequest} */ { view, printed }, /** @type {Bytes} */ contents) {
    const old = this.#view;
    this.#view = view;
    const isAnother = view?.bookmark.drafts[0] !== old?.bookmark.drafts[0];
    if (isAnother || view?.language !== old?.language) {
      if (!isAnother) this.flush();
      this.#desk?.close();
      this.#desk = undefined;
    }
    document.body.classList.toggle("coding", view !== null);
    this.#section.hidden = this.#tabs.hidden = view === null;
    if (!view) return this.#showGame();

    const words = view.language === "zh" ? CHINESE : ENGLISH;
    if (!this.#desk) {
      this.#desk = new Desk(words, this.#game, () => this.#showGame());
      this.#section.append(this.#desk.element);
      this.#section.setAttribute("aria-label", words.code);
      this.#tabs.setAttribute("aria-label", words.tabs);
    }
    this.#desk.show(view, contents, printed);
    this.#codeTab.textContent = view.marks.some(({ isError }) => isError) ? words.codeWithError : words.code;
    this.#gameTab.textContent = words.game;
    if (isAnother) this.#showCode(!HAS_TABS.matches);
    if (view.isCovered && !old?.isCovered) this.#showGame();
    else if (view.isPlaying && view.run !== old?.run && this.#isInUse()) this.#game.pause();
  }

  flush() {
    this.#desk?.flush();
  }

  #isInUse() {
    return HAS_TABS.matches ? !this.#section.classList.contains("behind") : this.#section.contains(document.activeElement);
  }

  /** A phone's keyboard would cover the code, so there the text gets the focus only when it is tapped. */
  #showCode(takesFocus = false) {
    this.#setTab(true);
    this.#game.pause();
    if (takesFocus) this.#desk?.focus();
    else this.#codeTab.focus();
  }

  #showGame() {
    this.flush();
    this.#setTab(false);
    if (document.activeElement instanceof HTMLElement && document.activeElement.closest("#code, #codeTabs")) document.activeElement.blur();
    this.#game.focus();
  }

  #setTab(/** @type {boolean} */ isCode) {
    this.#section.classList.toggle("behind", !isCode);
    document.body.classList.toggle("codeInFront", isCode);
    this.#codeTab.setAttribute("aria-pressed", String(isCode));
    this.#gameTab.setAttribute("aria-pressed", String(!isCode));
  }

  #listen() {
    const section = this.#section;
    // The game listens to the whole window for these.
    for (const type of ["keydown", "paste", "drop"]) section.addEventListener(type, (event) => event.stopPropagation());
    section.addEventListener("drop", (event) => {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length > 0) event.preventDefault();
      void this.#desk?.addFiles(files);
    });
    section.addEventListener("focusin", () => {
      this.#setTab(true);
      this.#game.pause();
    });
    section.addEventListener("focusout", () => queueMicrotask(() => this.flush()));
    document.getElementById("game")?.addEventListener("pointerdown", () => this.#view && this.#isInUse() && this.#showGame(), { capture: true });
    const switchSides = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "F6" || !this.#view) return;
      event.preventDefault();
      if (this.#isInUse()) this.#showGame();
      else this.#showCode(true);
    };
    window.addEventListener("keydown", switchSides, { capture: true });
    window.addEventListener("pagehide", () => this.#desk?.rememberPlace());
    // A phone's keyboard lies over the page without making it smaller.
    const fit = () => {
      const { height = innerHeight, scale = 1 } = window.visualViewport ?? {};
      section.style.maxHeight = `${height * scale}px`;
      section.classList.toggle("short", height * scale < SHORT_PIXELS);
    };
    window.visualViewport?.addEventListener("resize", fit);
    fit();
  }
}
