// Fetches the files in the site's later/ folder, which the first screen does without.

import { contents } from "./contents.js";

/** @type {Map<string, Promise<unknown>>} */
const imported = new Map();

/** It fails when there is no connection, unless the service worker has the file by then. */
export async function fetchLater(/** @type {string} */ name) {
  const response = await fetch(contents.later[name]);
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response;
}

/**
 * Runs `web/src/FOLDER/main.js` once, and gives its exports. After a failure, the next call tries again.
 * That script is bundled alone, so it has its own copy of each module that it imports.
 */
export function importLater(/** @type {string} */ folder) {
  const exports = imported.get(folder) ?? runScript(`${folder}.js`);
  imported.set(folder, exports);
  exports.catch(() => imported.delete(folder));
  return exports;
}

/** A browser never tries a failed `import()` of one address again, so the script is fetched first. */
async function runScript(/** @type {string} */ name) {
  const source = await (await fetchLater(name)).arrayBuffer();
  return import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
}
