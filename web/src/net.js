// The game's requests to a server, and its sockets. The game's side is in src/host/browser/net.rs.

/** @import { Bytes, Command, FetchRequest } from "./messages.js" */
import { NO_BYTES, decode, encode } from "./game.js";
import { WORDS } from "./notice.js";

/** The game asks for a message far more often than this. */
const LONGEST_SILENCE_MILLIS = 40_000;

export class Net {
  /** Each with the way to end it, and for a socket, to send on it. @type {Map<number, { end: () => void, send?: (text: string) => void }>} */
  #exchanges = new Map();
  #tell;

  /** @param {(command: Command, bytes: Bytes) => void} tell It is never called while the game runs. */
  constructor(tell) {
    this.#tell = tell;
  }

  async fetch(/** @type {FetchRequest} */ { id, method, url, key }, /** @type {Bytes} */ body) {
    const control = new AbortController();
    this.#exchanges.set(id, { end: () => control.abort() });
    try {
      const response = await fetch(url, {
        method,
        body: method === "POST" ? body : null,
        headers: key === null ? {} : { Authorization: `Bearer ${key}` },
        credentials: "omit",
        signal: control.signal,
      });
      this.#tell({ type: "received", id, status: response.status }, new Uint8Array(await response.arrayBuffer()));
    } catch {
      this.#fail(id, url);
    }
  }

  openSocket(/** @type {number} */ id, /** @type {string} */ url) {
    /** @type {WebSocket} */
    let socket;
    try {
      socket = new WebSocket(url);
    } catch {
      return this.#fail(id, url);
    }
    /** @type {string[]} */
    const waiting = [];
    const send = (/** @type {string} */ text) => void (socket.readyState === socket.CONNECTING ? waiting.push(text) : socket.send(text));
    socket.onopen = () => waiting.splice(0).forEach(send);
    let heardAt = Date.now();
    socket.onmessage = ({ data }) => {
      heardAt = Date.now();
      this.#tell({ type: "received", id, status: 0 }, encode(String(data)));
    };
    socket.onclose = () => this.#fail(id, url);
    // A phone that has slept may not know that its socket is dead, and the game's own clock slept with it.
    const doubt = () => !document.hidden && Date.now() - heardAt > LONGEST_SILENCE_MILLIS && this.#fail(id, url);
    document.addEventListener("visibilitychange", doubt);
    const end = () => {
      document.removeEventListener("visibilitychange", doubt);
      socket.close();
    };
    this.#exchanges.set(id, { send, end });
  }

  send(/** @type {number} */ id, /** @type {Bytes} */ text) {
    this.#exchanges.get(id)?.send?.(decode(text));
  }

  end(/** @type {number} */ id) {
    this.#exchanges.get(id)?.end();
    this.#exchanges.delete(id);
  }

  /** A browser keeps the cause from the page. One cause can be told from the two addresses. */
  #fail(/** @type {number} */ id, /** @type {string} */ url) {
    const isForbidden = location.protocol === "https:" && /^(http|ws):/.test(url);
    queueMicrotask(() => this.#tell({ type: "exchangeFailed", id, text: isForbidden ? WORDS.notSecure : WORDS.noAnswer }, NO_BYTES));
  }
}
