// The address bar and the Back button. The history has an entry for each screen that lies on the menu,
// and a link's code leaves the address as soon as the game has it. An entry remembers the room that the
// player is in, so that a reload goes back to it.

/** A browser may drop a step through the history without a word, if the player starts another. */
const PATIENCE_MILLIS = 2000;

export function isInForeignFrame() {
  try {
    return window.top?.location.origin !== location.origin;
  } catch {
    return true;
  }
}

/** The address for links to this page, with no query. A file has none, and a frame's may be temporary. */
export function ownSite() {
  return location.protocol.startsWith("http") && !isInForeignFrame() ? location.origin + location.pathname : null;
}

/** `lianlian serve` writes its own address into the page that it serves. */
export function ownServer() {
  const address = document.querySelector("meta[name=lianlian-server]")?.getAttribute("content");
  return address ? new URL(address, location.href).href : null;
}

export class Address {
  /** How deep the history's current entry is. @type {number} */
  #depth = history.state?.depth ?? 0;
  /** How deep the game is. */
  #wanted = 0;
  /** The link of the room that the game is in. @type {string | null} */
  #room = null;
  /** A timer that runs while the history makes a step that we asked for. */
  #stepping = 0;
  /** The last link that was opened, until the game has drawn a frame. @type {string | null} */
  #unshownLink = null;
  #openLink;
  #goBack;

  /**
   * @param {(link: string) => void} openLink
   * @param {(screens: number) => void} goBack
   */
  constructor(openLink, goBack) {
    this.#openLink = openLink;
    this.#goBack = goBack;
  }

  /** The link in the address, or else that of the room in which this page was left. */
  linkToOpen() {
    return location.hash || String(history.state?.room ?? "");
  }

  /** Opens the link that the page was opened with, and later ones. */
  listen() {
    this.#takeLink();
    window.addEventListener("popstate", () => this.#noticeStep());
  }

  /** Makes the history as deep as the game's stack of screens. */
  follow(/** @type {number} */ depth, room = this.#room) {
    this.#unshownLink = null;
    this.#wanted = depth;
    this.#room = room;
    if (this.#stepping) return;
    while (this.#depth < depth) history.pushState({ depth: ++this.#depth }, "");
    if (this.#depth > depth) {
      this.#stepping = window.setTimeout(() => (this.#stepping = 0), PATIENCE_MILLIS);
      history.go(depth - this.#depth);
    } else if ((history.state?.room ?? null) !== room) {
      history.replaceState({ depth, room }, "");
    }
  }

  /** The game must wait before it can show a link. A reload meanwhile opens that link again. */
  keepLink() {
    if (this.#unshownLink) history.replaceState({ depth: this.#depth, room: this.#unshownLink }, "");
  }

  #takeLink() {
    const link = (this.#unshownLink = this.linkToOpen());
    history.replaceState({ depth: this.#depth }, "", location.href.split("#")[0]);
    if (link) this.#openLink(link);
  }

  #noticeStep() {
    // An entry that we did not make is a link that was opened on top of the last one.
    if (history.state?.depth === undefined) {
      this.#depth += 1;
      return this.#takeLink();
    }
    const wasOurs = this.#stepping !== 0;
    window.clearTimeout(this.#stepping);
    this.#stepping = 0;
    this.#depth = history.state.depth;
    if (!wasOurs && this.#depth < this.#wanted) this.#goBack(this.#wanted - this.#depth);
    else this.follow(this.#wanted);
  }
}
