// The screen for a screen reader: invisible elements that lie over the canvas and stand for its widgets, texts and
// cells. The game says what they are, in src/app/mirror.rs. All of its words are set as text, never as markup.

/** @import { Cell, Input, Mirrored, MirroredCell, MirroredNode, Pixels } from "./messages.js" */
import { element } from "./notice.js";

/** This many announcements stay in the log, for the player to read again. */
const KEPT_NEWS = 60;
/** Elements with these roles are named by their text, and the rest by a label. */
const NAMED_BY_TEXT = ["button", "switch", "heading", "paragraph"];

export class Mirror {
  /** Whether Tab has taken the focus out of the game, and it has not come back. */
  isLeft = false;
  #root = element("mirror", HTMLDivElement);
  #log = element("news", HTMLDivElement);
  #nodes = new Keyed();
  #rows = new Keyed();
  #cells = new Keyed();
  /** @type {HTMLElement[]} */
  #boardRows = [];
  /** What each element sends to the game. @type {WeakMap<EventTarget, { focus: Input, press?: Input }>} */
  #inputs = new WeakMap();
  /** The element that stands for the game's focus. @type {HTMLElement | undefined} */
  #focused;
  /** That one, or for a cell, its board. @type {HTMLElement | undefined} */
  #widget;
  /** @type {HTMLElement | undefined} */
  #cursor;
  #canvas;
  #field;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLTextAreaElement} field It has the page's focus while one of the game's text fields is typed in.
   */
  constructor(canvas, field) {
    this.#canvas = canvas;
    this.#field = field;
  }

  /**
   * @param {(...inputs: Input[]) => void} queue
   * @param {() => void} drawNow
   */
  listen(queue, drawNow) {
    const send = (/** @type {Input | undefined} */ input) => {
      if (!input) return;
      queue(input);
      drawNow();
    };
    this.#root.addEventListener("focusin", ({ target }) => {
      const wasLeft = this.isLeft;
      this.isLeft = false;
      if (target && (wasLeft || target !== this.#focused)) send(this.#inputs.get(target)?.focus);
    });
    // No pointer reaches these elements, so a click is a screen reader's.
    this.#root.addEventListener("click", ({ target }) => {
      if (target) send(this.#inputs.get(target)?.press);
    });
    for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, () => (this.isLeft = false), { capture: true });
    window.addEventListener("focus", () => {
      this.isLeft = false;
      this.followFocus();
    });
  }

  /** If the focus is on the last widget in that direction, moves it just past the game, for the browser to go on from there. */
  leaveAtEnd(/** @type {boolean} */ isBackwards) {
    const widgets = [...this.#root.querySelectorAll("[tabindex='0']")];
    this.isLeft = widgets.at(isBackwards ? 0 : -1) === this.#widget;
    if (this.isLeft) element(isBackwards ? "beforeGame" : "afterGame", HTMLElement).focus();
    return this.isLeft;
  }

  update(/** @type {Mirrored} */ { nodes, board, focus, news, forgetsEarlierNews }) {
    if (nodes) this.#showNodes(nodes);
    if (board) this.#showBoard(board.rows);
    const grid = this.#root.querySelector("[role=grid]");
    if (!grid) this.#showBoard([]);
    else if (nodes || board) arrange(grid, this.#boardRows);

    this.#placeCursor(focus.cursor);
    const widget = (this.#widget = this.#nodes.find(`widget ${focus.key}`));
    this.#focused = (widget === grid && this.#cursor) || widget;
    if (widget?.role === "textbox") {
      setAttributes(this.#field, { "aria-label": widget.ariaLabel, "aria-description": widget.textContent });
    }

    if (forgetsEarlierNews) this.#log.replaceChildren();
    // The game reloads with each key that is typed into the code beside it.
    if (document.activeElement?.matches("[contenteditable]")) return;
    this.#log.append(...news.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
    while (this.#log.childElementCount > Math.max(KEPT_NEWS, news.length)) this.#log.firstChild?.remove();
  }

  /** Moves the page's focus to where the game's is, unless something else of the page, or another window, has it. */
  followFocus() {
    const active = document.activeElement;
    const isOurs = active === document.body || active === this.#canvas || active?.closest("#mirror, #beforeGame, #afterGame");
    if (active !== this.#focused && isOurs && !this.isLeft && document.hasFocus()) this.#focused?.focus({ preventScroll: true });
  }

  #showNodes(/** @type {MirroredNode[]} */ nodes) {
    let texts = 0;
    const shown = nodes.map((node, index) => {
      const { key, role, name, value, isOn, isDisabled } = node;
      const shown = this.#nodes.take(key === null ? `text ${texts++}` : `widget ${key}`);
      const isNamedByText = NAMED_BY_TEXT.includes(role);
      const takesInput = key !== null && !isDisabled;
      setAttributes(shown, {
        role,
        tabindex: takesInput ? 0 : null,
        "aria-label": isNamedByText ? null : name,
        "aria-level": role === "heading" ? Math.min(index + 1, 2) : null,
        "aria-valuetext": role === "slider" ? value : null,
        "aria-checked": role === "switch" ? isOn : null,
        "aria-pressed": role === "button" ? isOn : null,
        // A board that takes no input is still there to be read.
        [role === "grid" ? "aria-readonly" : "aria-disabled"]: isDisabled || null,
        style: styleOf(node.pixels),
      });
      if (role !== "grid") setText(shown, isNamedByText ? name : (value ?? ""));
      if (!takesInput) this.#inputs.delete(shown);
      else this.#inputs.set(shown, { focus: { Focus: key }, press: role === "grid" ? undefined : { Activate: key } });
      return shown;
    });
    this.#nodes.dropTheRest();
    arrange(this.#root, shown);
  }

  #showBoard(/** @type {MirroredCell[][]} */ rows) {
    this.#boardRows = rows.map((cells, rowIndex) => {
      const row = this.#rows.take(String(rowIndex));
      setAttributes(row, { role: "row" });
      arrange(row, cells.map((cell, index) => this.#showCell(cell, `at ${rowIndex} ${index}`)));
      return row;
    });
    this.#rows.dropTheRest();
    this.#cells.dropTheRest();
  }

  /** `place` is the key of a cell that has no address. */
  #showCell(/** @type {MirroredCell} */ { cell, name, isSelected }, /** @type {string} */ place) {
    const shown = this.#cells.take(cell ? String(cell) : place);
    setAttributes(shown, { role: "gridcell", tabindex: cell && -1, "aria-selected": isSelected || null });
    setText(shown, name);
    if (cell) this.#inputs.set(shown, { focus: { FocusCell: cell }, press: { ActivateCell: cell } });
    return shown;
  }

  /** Cells share the board evenly. Only the cursor's lies exactly where it is drawn, for a magnifier to follow. */
  #placeCursor(/** @type {[Cell, Pixels] | null} */ cursor) {
    const shown = cursor ? this.#cells.find(String(cursor[0])) : undefined;
    if (shown !== this.#cursor) this.#cursor?.removeAttribute("style");
    if (shown && cursor) setAttributes(shown, { style: `position: fixed; ${styleOf(cursor[1])}` });
    this.#cursor = shown;
  }
}

/** Elements that are kept from one update to the next, so that a screen reader keeps its place. */
class Keyed {
  /** @type {Map<string, HTMLElement>} */
  #kept = new Map();
  /** @type {Map<string, HTMLElement>} */
  #taken = new Map();

  take(/** @type {string} */ key) {
    const taken = this.#kept.get(key) ?? document.createElement("div");
    this.#taken.set(key, taken);
    return taken;
  }

  /** Ends an update. */
  dropTheRest() {
    [this.#kept, this.#taken] = [this.#taken, new Map()];
  }

  find(/** @type {string} */ key) {
    return this.#kept.get(key);
  }
}

/** Makes `children` those of `parent`. One that is already in its place is not touched, and so keeps the focus. */
function arrange(/** @type {Element} */ parent, /** @type {Element[]} */ children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Writes only those that have changed, since each write is an event for a screen reader.
 * @param {Element} target
 * @param {Record<string, string | number | boolean | null>} attributes
 */
function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) target.removeAttribute(name);
    else if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
  }
}

function setText(/** @type {Element} */ target, /** @type {string} */ text) {
  if (target.textContent !== text) target.textContent = text;
}

function styleOf(/** @type {Pixels} */ pixels) {
  const [left, top, width, height] = pixels.map((length) => length / devicePixelRatio);
  return `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
}
