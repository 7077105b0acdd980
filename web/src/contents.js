// What web/build has written into the page.

import { element } from "./notice.js";

/**
 * Each address is a file of the site, or in the single file, a `data:` URL.
 * @typedef {object} Contents
 * @property {string} module The WebAssembly, packed with xz.
 * @property {{ id: string, address: string }[]} packs
 * @property {number} bytes The size of all of those.
 * @property {Record<string, string>} later The addresses of what the first screen does without, by name.
 * @property {string} worker The worker's JavaScript.
 * @property {string | null} offline The service worker.
 * @property {string} version It changes with any file of the site.
 * @property {string | null} id Sites of one origin keep their data apart by it.
 * @property {string | null} site Where links lead, if not to this page.
 * @property {string | null} server The server for rooms and short links, unless one has served this page.
 */

/** @type {Contents} */
export const contents = JSON.parse(element("contents", HTMLScriptElement).text);
