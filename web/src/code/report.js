// What is under the code: how it stands, its problems, what Check found, help, and what it has printed.

/** @import { CodeView, Mark } from "../messages.js" */
/** @import { Words } from "./words.js" */
import { button, make, prose } from "./dom.js";

const MAX_PRINTED_LINES = 500;

export class Report {
  #status = make("p", { id: "codeStatus", role: "status" });
  #refusal = make("p", { id: "codeRefusal", role: "alert" });
  #help = make("div", { id: "codeHelp", "aria-live": "polite" });
  #problems = make("ul", { id: "codeProblems" });
  #findings = make("div", { id: "codeFindings", "aria-live": "polite" });
  /** A game may print after every move, so a screen reader reads this only when asked to. */
  #output = make("pre", { id: "codeOutput", role: "log", "aria-live": "off" });
  #details = make("div", { tabindex: "0", role: "group" }, this.#help, this.#problems, this.#findings, this.#output);
  element = make("div", { id: "codeReport" }, this.#refusal, this.#status, this.#details);
  /** What each part was last drawn from. @type {Map<HTMLElement, string>} */
  #drawn = new Map();
  #run = -1;
  #words;
  #goTo;

  constructor(/** @type {Words} */ words, /** @type {(mark: Mark) => void} */ goTo) {
    this.#words = words;
    this.#goTo = goTo;
    this.#details.setAttribute("aria-label", words.report);
    this.#output.setAttribute("aria-label", words.output);
  }

  show(/** @type {CodeView} */ view, /** @type {string[]} */ printed) {
    const nameOf = (/** @type {string | null} */ path) => view.files.find((file) => file.path === path)?.name ?? path ?? "";
    const placeOf = (/** @type {Mark} */ { path, line }) => (line ? this.#words.line(path === view.open ? "" : nameOf(path), line) : nameOf(path));
    const sentence = (/** @type {Mark} */ mark) => [placeOf(mark), mark.message + (mark.help ? ` (${mark.help})` : "")].filter(Boolean).join(": ");
    const error = view.marks.find((mark) => mark.isError);
    // The last status stays while the next is found out, so that it neither flickers nor is read out again.
    if (view.status) {
      this.#status.classList.toggle("error", Boolean(error));
      this.#draw(this.#status, [view.status, error], () => [view.status, make("span", { class: "unseen" }, error ? ` ${sentence(error)}` : "")]);
    }
    this.#draw(this.#refusal, view.refusal, () => [view.refusal ?? ""]);
    const item = (/** @type {Mark} */ mark) => {
      const link = button("problem", "", () => this.#goTo(mark));
      link.append(...prose(sentence(mark)));
      return make("li", { class: mark.isError ? "error" : "warning" }, link);
    };
    this.#draw(this.#problems, [view.marks, view.open], () => view.marks.map(item));
    const findings = view.isChecking ? [...view.findings, this.#words.checking] : view.findings;
    this.#draw(this.#findings, findings, () => findings.map((line) => make("p", {}, line)));
    if (view.run !== this.#run) this.#output.replaceChildren();
    this.#run = view.run;
    this.#print(printed);
  }

  /** With nothing, it takes the help away. */
  showHelp(/** @type {Node[]} */ ...help) {
    this.#help.replaceChildren(...help);
    if (help.length > 0) this.#details.scrollTop = 0;
  }

  /** For what the page itself could not do. */
  refuse(/** @type {string} */ cause) {
    this.#draw(this.#refusal, cause, () => [cause]);
  }

  #draw(/** @type {HTMLElement} */ part, /** @type {unknown} */ from, /** @type {() => (Node | string)[]} */ children) {
    if (this.#drawn.get(part) === JSON.stringify(from)) return;
    this.#drawn.set(part, JSON.stringify(from));
    part.replaceChildren(...children().filter(Boolean));
    if (part !== this.#status) this.#details.scrollTop = 0;
  }

  #print(/** @type {string[]} */ lines) {
    this.#output.append(...lines.slice(-MAX_PRINTED_LINES).map((line) => `${line}\n`));
    while (this.#output.childNodes.length > MAX_PRINTED_LINES) this.#output.firstChild?.remove();
    if (lines.length > 0 && !this.#problems.hasChildNodes()) this.#details.scrollTop = this.#details.scrollHeight;
  }
}
