// The ways into the page: the clipboard, and dropped and picked files.

/** @import { Bytes } from "./messages.js" */

/** As the largest pack. A larger file would not fit in the game's memory. */
const MAX_FILE_BYTES = 256 * 2 ** 20;

/** An iPhone gives its HEIC photos as JPEG to a page that asks for these. */
const PHOTO_TYPES = "image/jpeg,image/png,image/webp,image/gif,image/bmp,image/svg+xml";

/** @typedef {(name: string, files: Map<string, Bytes>) => void} Open `name` is one of `files`, or a folder of them. */

/** The clipboard's text. Where the browser will not tell it, the player is asked to paste into a box. */
export async function readClipboard(/** @type {string} */ question) {
  try {
    return await navigator.clipboard.readText();
  } catch {
    return window.prompt(question);
  }
}

export function pickFiles(/** @type {HTMLInputElement} */ picker, /** @type {boolean} */ onlyPhotos) {
  picker.accept = onlyPhotos ? PHOTO_TYPES : "";
  picker.click();
}

/**
 * @param {HTMLInputElement} picker
 * @param {Open} open
 * @param {(name: string) => void} refuse It is too large, or cannot be read.
 */
export function listenToFiles(picker, open, refuse) {
  /** @type {(name: string, list: () => Promise<[string, File][]>) => Promise<void>} */
  const read = async (name, list) => {
    const files = new Map();
    try {
      const listed = await list();
      if (listed.reduce((sum, [, file]) => sum + file.size, 0) > MAX_FILE_BYTES) return refuse(name);
      for (const [path, file] of listed) files.set(path, new Uint8Array(await file.arrayBuffer()));
    } catch {
      return refuse(name);
    }
    open(name, files);
  };
  const readFile = (/** @type {File} */ file) => read(file.name, async () => [[file.name, file]]);

  picker.addEventListener("change", async () => {
    for (const file of [...(picker.files ?? [])]) await readFile(file);
    picker.value = "";
  });
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", async (event) => {
    event.preventDefault();
    // The items are gone after the first wait. They are read in turn, so that photos keep their order.
    const items = [...(event.dataTransfer?.items ?? [])].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
    for (const { entry, file } of items) {
      if (entry?.isDirectory) await read(entry.name, () => filesUnder(entry));
      else if (file) await readFile(file);
    }
  });
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const found = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1), await new Promise((resolve, reject) => found.file(resolve, reject))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const child of batch) if (!child.name.startsWith(".")) files.push(...(await filesUnder(child)));
  }
}
