// Opens the code pane when the game asks for it. The pane itself is in code/, and is fetched then.

/** @import { Bookmark, Bytes, CodeOrder, CodeRequest, Typing } from "./messages.js" */
import { importLater } from "./later.js";
import { WORDS, element } from "./notice.js";
import { recall, remember } from "./tab_storage.js";

/** In the tab's own storage, so that two tabs each come back to their own code. */
const BOOKMARK = "code";

/**
 * @typedef {object} Game What the pane may ask of the game.
 * @property {(order: CodeOrder, bytes?: Bytes) => void} order
 * @property {(typing: Typing) => void} note Keeps it safe until it has been sent as an order, and stored.
 * @property {() => void} pause Stops the clock, and leaves the board in view.
 * @property {() => void} focus
 */

export class CodePane {
  /** @type {import("./code/main.js").Pane | undefined} */
  #pane;
  /** What has come while the pane is being fetched. @type {[CodeRequest, Bytes][]} */
  #waiting = [];
  #isFetching = false;
  #game;

  constructor(/** @type {Game} */ game) {
    this.#game = game;
  }

  /** The code that was open when this tab was reloaded. @returns {Bookmark | null} */
  takeBookmark() {
    const bookmark = recall(BOOKMARK);
    remember(BOOKMARK, null);
    return bookmark;
  }

  show(/** @type {CodeRequest} */ request, /** @type {Bytes} */ contents) {
    remember(BOOKMARK, request.view?.bookmark ?? null);
    if (this.#pane) return this.#pane.show(request, contents);
    this.#waiting = request.view ? [...this.#waiting, [request, contents]] : [];
    if (!request.view) element("noCode", HTMLElement).hidden = true;
    else if (!this.#isFetching && element("noCode", HTMLElement).hidden) void this.#fetch();
  }

  /** Hands the game what has been typed in the last moment. */
  flush() {
    this.#pane?.flush();
  }

  hasFocus() {
    return Boolean(document.activeElement?.closest("#code, #codeTabs"));
  }

  async #fetch() {
    const failure = element("noCode", HTMLButtonElement);
    [this.#isFetching, failure.hidden] = [true, true];
    const code = await importLater("code").catch(() => null);
    this.#isFetching = false;
    if (!code) {
      Object.assign(failure, { hidden: this.#waiting.length === 0, textContent: WORDS.noCode, onclick: () => this.#fetch() });
      return failure.focus();
    }
    this.#pane = new (/** @type {typeof import("./code/main.js")} */ (code).Pane)(this.#game);
    for (const [request, contents] of this.#waiting.splice(0)) this.#pane.show(request, contents);
  }
}
