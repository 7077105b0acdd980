// What web/build has written into the page.

import { element } from "./notice.js";

/**
 * Each address is a file of the site, or in the single file, a `data:` URL.
 * @typedef {object} Contents
 * @property {string} module The WebAssembly's core, packed with xz.
 * @property {{ id: string, address: string }[]} packs
 * @property {number} bytes The size of all of those.
 * @property {{ address: string, bytes: number }} rest The patch that makes the module whole, packed with xz.
 * @property {number} stateAddress The module's memory holds only its stack and its constants before this.
 * @property {Record<string, string>} later The addresses of what else the first screen does without, by name.
 * @property {string} worker The worker's JavaScript.
 * @property {string | null} offline The service worker.
 * @property {string} version It changes with any file of the site.
 * @property {string | null} id Sites of one origin keep their data apart by it.
 * @property {string | null} site Where links lead, if not to this page.
 * @property {string | null} server The server for rooms and short links, unless one has served this page.
 */

/** @type {Contents} */
export const contents = JSON.parse(element("contents", HTMLScriptElement).text);
