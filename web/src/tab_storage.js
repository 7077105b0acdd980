// What a tab remembers through a reload. A browser may refuse to keep it, so nothing that is here must be the only copy.

/** With null, it forgets. */
export function remember(/** @type {string} */ key, /** @type {unknown} */ value) {
  try {
    if (value === null) sessionStorage.removeItem(`lianlian/${key}`);
    else sessionStorage.setItem(`lianlian/${key}`, JSON.stringify(value));
  } catch {
    // A reload then starts afresh.
  }
}

/** Null if nothing is remembered. */
export function recall(/** @type {string} */ key) {
  try {
    return JSON.parse(sessionStorage.getItem(`lianlian/${key}`) ?? "null");
  } catch {
    return null;
  }
}
