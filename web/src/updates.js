// Brings in a new version of the site. The page may have come from the service worker or from the
// browser's cache, so before the game starts, it asks the host which version is there now.

import { showUpdating } from "./notice.js";

/** After this long the game starts as it is, and the new version is there at the next visit. */
const ASKING_MILLIS = 3000;
const DOWNLOAD_MILLIS = 30_000;

/** Returns true if reloading the page would now give another version. */
export async function fetchOtherVersion(/** @type {string} */ version) {
  try {
    const worker = serviceWorkers()?.controller;
    if (!worker && !mayBeStale()) return false;
    const hosted = await hostedVersion();
    if (hosted === version) return false;
    if (!worker) return true;
    const registration = await navigator.serviceWorker.ready;
    // The host has put another page here, which the service worker would hide for ever.
    if (hosted === null) return await registration.unregister();
    showUpdating();
    const tooLate = new Promise((resolve) => setTimeout(resolve, DOWNLOAD_MILLIS));
    await Promise.race([replaceWorker(registration), tooLate]);
    return registration.active !== worker;
  } catch {
    // There is no connection.
    return false;
  }
}

export async function workOffline(/** @type {string} */ script) {
  try {
    const registration = await navigator.serviceWorker.register(script);
    // A game on a phone's home screen may stay open for weeks.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) registration.update().catch(() => {});
    });
  } catch (error) {
    // It needs HTTPS and storage. The game plays without.
    console.info("The game will not work offline:", error);
  }
  // The connection may be lost before the service worker has all of the site.
  const tryAgain = () => serviceWorkers()?.controller || workOffline(script);
  window.addEventListener("online", tryAgain, { once: true });
}

/** A browser that refuses storage throws at the mere mention of them. */
function serviceWorkers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

/** Whether the page came from the browser's cache without the host being asked. */
function mayBeStale() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit !== undefined && visit.type !== "reload" && !visit.transferSize;
}

/** @returns {Promise<string | null>} `null` if the page is not the game. */
async function hostedVersion() {
  const response = await fetch(location.pathname, { cache: "no-cache", signal: AbortSignal.timeout(ASKING_MILLIS) });
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const contents = page.querySelector("script#contents")?.textContent;
  return contents ? (JSON.parse(contents).version ?? "0.1.0") : null;
}

/** Waits until the host's service worker has taken over, or has failed to. */
async function replaceWorker(/** @type {ServiceWorkerRegistration} */ registration) {
  await registration.update();
  const next = registration.installing ?? registration.waiting;
  while (next && next.state !== "activated" && next.state !== "redundant") {
    await new Promise((resolve) => next.addEventListener("statechange", resolve, { once: true }));
  }
}
