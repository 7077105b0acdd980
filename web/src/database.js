// The IndexedDB database that holds one site's files.

/** @import { SavedFile } from "./messages.js" */

/** @typedef {SavedFile & { path: string, tab?: string }} StoredFile `tab` wrote it. Version 0.1.0 left that out. */

/** The database of a site with no id. In version 0.1.0, every site of an origin used it. */
const SHARED = "lianlian";
const TABLE = "files";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  constructor(/** @type {string | null} */ siteId) {
    this.name = siteId === null ? SHARED : `${SHARED}:${siteId}`;
  }

  /**
   * Runs `work` in a transaction, and waits until that is stored. Browsers close a background tab's
   * connection without a word, so after a failure it runs once more on a new one.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(table: IDBObjectStore) => Promise<T>} work
   */
  async transact(mode, work) {
    const connection = this.#connect();
    try {
      return await transact(await connection, mode, work);
    } catch {
      if (this.#connection === connection) this.#connection = undefined;
      connection.then((old) => old.close()).catch(() => {});
      return transact(await this.#connect(), mode, work);
    }
  }

  #connect() {
    this.#connection ??= this.name === SHARED ? create(SHARED, []) : openOwn(this.name);
    return this.#connection;
  }
}

/**
 * @template T
 * @param {IDBDatabase} connection
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => Promise<T>} work
 */
async function transact(connection, mode, work) {
  const transaction = connection.transaction(TABLE, mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
  });
  const working = work(transaction.objectStore(TABLE));
  // This throws if the transaction has ended already, which is as good.
  working.catch(() => transaction.abort()).catch(() => {});
  const [result] = await Promise.all([working, ended]);
  return result;
}

/** A site with an id starts with a copy of what its players stored while all sites shared one database. */
async function openOwn(/** @type {string} */ name) {
  const own = await openExisting(name);
  if (own) return own;
  const shared = await openExisting(SHARED);
  /** @type {StoredFile[]} */
  const files = shared ? await transact(shared, "readonly", (table) => resultOf(table.getAll())) : [];
  shared?.close();
  return create(name, files.some((file) => file.tab === undefined) ? files : []);
}

/** Opens a database. If it is new, it gets these files. */
function create(/** @type {string} */ name, /** @type {StoredFile[]} */ files) {
  return open(name, (opening) => {
    const table = opening.result.createObjectStore(TABLE, { keyPath: "path" });
    for (const file of files) table.put(file);
  });
}

async function openExisting(/** @type {string} */ name) {
  let isMissing = false;
  try {
    return await open(name, (opening) => {
      isMissing = true;
      opening.transaction?.abort();
    });
  } catch (error) {
    if (isMissing) return undefined;
    throw error;
  }
}

async function open(/** @type {string} */ name, /** @type {(opening: IDBOpenDBRequest) => void} */ setUp) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => setUp(opening);
  const connection = await resultOf(opening);
  // Whoever deletes or upgrades the database would otherwise wait for this tab.
  connection.onversionchange = () => connection.close();
  return connection;
}
