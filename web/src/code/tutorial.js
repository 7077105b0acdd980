// Leads through a tutorial, above the code.

/** @import { Step } from "./steps.js" */
/** @import { Words } from "./words.js" */
import boardGames from "../../../docs/making/board-games.md" with { type: "text" };
import boardGamesInChinese from "../../../docs/making/board-games.zh.md" with { type: "text" };
import modding from "../../../docs/making/modding.md" with { type: "text" };
import moddingInChinese from "../../../docs/making/modding.zh.md" with { type: "text" };
import { recall, remember } from "../tab_storage.js";
import { button, make, prose, setAvailable } from "./dom.js";
import { stepsOf } from "./steps.js";

/** By the names in src/app/screens/editor/home.rs, and then by language. @type {Record<string, Record<string, string> | undefined>} */
const PAGES = {
  modding: { en: modding, zh: moddingInChinese },
  "board-games": { en: boardGames, zh: boardGamesInChinese },
};
const PROGRESS = "tutorial";

export class Tutorial {
  element = make("details", { id: "tutorial", open: "" });
  /** @type {Step[]} */
  #steps;
  /** `own` is the reader's own version of each file that has been put aside. */
  #progress = { step: 0, own: /** @type {Record<string, string>} */ ({}) };
  /** The level's code, as the game has it. */
  #code = "";
  #title = make("summary");
  #text = make("div", { tabindex: "0", role: "group", "aria-live": "polite" });
  #isIn = make("span");
  #buttons;
  #words;
  #setCode;

  /**
   * @param {string} name
   * @param {Words} words
   * @param {(code: string) => void} setCode It is one step of undo.
   */
  constructor(name, words, setCode) {
    this.#steps = stepsOf(PAGES[name]?.[words.language] ?? "");
    this.#words = words;
    this.#setCode = setCode;
    this.#buttons = {
      back: button("earlierStep", words.back, () => this.#goBy(-1)),
      use: button("useStep", words.useStep, () => this.#use()),
      next: button("nextStep", words.next, () => this.#goBy(1)),
    };
    this.#buttons.next.className = "main";
    this.#text.setAttribute("aria-label", words.tutorial);
    this.element.append(this.#title, this.#text, make("div", { class: "row" }, this.#buttons.back, this.#buttons.use, this.#isIn, this.#buttons.next));
    this.element.hidden = this.#steps.length === 0;
  }

  /** A new tutorial begins with no code. Otherwise the page was reloaded, and it goes on from where it was. */
  begin(/** @type {string} */ code) {
    if (this.element.hidden) return;
    this.#code = code;
    if (code) this.#progress = recall(PROGRESS) ?? this.#progress;
    this.#progress.step = Math.min(this.#progress.step, this.#steps.length - 1);
    if (!code) this.#setCode(this.#step.code);
    this.#draw();
  }

  follow(/** @type {string} */ code) {
    this.#code = code;
    if (this.element.hidden) return;
    const { hasCode } = this.#step;
    this.#buttons.use.hidden = this.#hasStep() || (!hasCode && this.#steps[this.#progress.step - 1]?.file === this.#step.file);
    this.#isIn.textContent = hasCode && this.#hasStep() ? this.#words.stepIsIn : "";
  }

  get #step() {
    return this.#steps[this.#progress.step];
  }

  #hasStep() {
    const { addition, code, file } = this.#step;
    return addition ? this.#code.includes(addition) : [code, this.#progress.own[file]].includes(this.#code);
  }

  /** Code that the reader has changed is never replaced unasked. */
  #goBy(/** @type {number} */ count) {
    const [left, step] = [this.#step, this.#steps[this.#progress.step + count]];
    if (!step) return;
    this.#progress.step += count;
    const own = step.file === left.file ? undefined : this.#progress.own[step.file];
    if (this.#code === left.code) this.#setCode(own ?? step.code);
    this.#draw();
  }

  #use() {
    const { addition, code, file } = this.#step;
    const [earlier, end] = [this.#steps[this.#progress.step - 1], this.#code.lastIndexOf("}")];
    if (earlier && earlier.file !== file) this.#progress.own[earlier.file] ??= this.#code;
    const added = addition && end >= 0 ? this.#code.slice(0, end) + addition + this.#code.slice(end) : undefined;
    this.#setCode(added ?? (earlier?.file === file ? undefined : this.#progress.own[file]) ?? code);
    this.#draw();
    this.#buttons.next.focus();
  }

  #draw() {
    const [{ title, paragraphs, addition }, { step }] = [this.#step, this.#progress];
    const heading = `${this.#words.step(step + 1, this.#steps.length)} ${title}`;
    this.#title.textContent = heading;
    const sentences = paragraphs.map((paragraph) => make("p", {}, ...prose(paragraph)));
    this.#text.replaceChildren(make("p", { class: "unseen" }, heading), ...sentences, addition ? make("pre", {}, addition) : "");
    this.#text.scrollTop = 0;
    setAvailable(this.#buttons.back, step > 0);
    setAvailable(this.#buttons.next, step < this.#steps.length - 1);
    this.follow(this.#code);
    remember(PROGRESS, this.#progress);
  }
}
