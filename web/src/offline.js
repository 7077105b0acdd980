// The service worker. It keeps a copy of the site, so that the game opens with no connection.

/**
 * web/build puts this in.
 * @type {{ version: string, files: string[] }}
 */
// @ts-expect-error It is defined when this file is bundled.
const site = SITE;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** One host may have several copies of the game, each in a folder of its own. */
const PREFIX = `lianlian ${worker.registration.scope} `;
const CACHE = PREFIX + site.version;
const PATIENCE_MILLIS = 3000;

worker.addEventListener("install", (event) => event.waitUntil(keepSite()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOlderSites()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});

async function keepSite() {
  const cache = await caches.open(CACHE);
  await cache.addAll(site.files.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function forgetOlderSites() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** The page is asked for afresh, since a new link may need a newer game. Its parts are named after their contents. */
async function respond(/** @type {Request} */ request) {
  const cache = await caches.open(CACHE);
  const address = new URL(request.url);
  if (address.pathname.endsWith("/")) address.pathname += "index.html";
  const kept = await cache.match(address, { ignoreSearch: true });
  if (!kept) return fetch(request);
  if (request.mode !== "navigate") return kept;
  /** @type {Promise<null>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLIS, null));
  const fresh = await Promise.race([fetch(request).catch(() => null), tooLate]);
  return fresh?.ok ? fresh : kept;
}
