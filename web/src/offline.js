// The service worker. It serves one whole version of the site, with or without a connection. A new
// version has a new worker, which takes over only once it has all of that version.

/**
 * web/build puts this in. Each file but the page comes with its hash.
 * @type {{ version: string, files: { name: string, integrity: string }[] }}
 */
// @ts-expect-error It is defined when this file is bundled.
const site = SITE;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PAGE = `${scope}index.html`;
/** One host may have several copies of the game, each in a folder of its own. */
const PREFIX = `lianlian ${scope} `;
const CACHE = PREFIX + site.version;

worker.addEventListener("install", (event) => event.waitUntil(keepSite()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOlderSites()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.method !== "GET") return;
  // Whatever else is at this host, such as a server's rooms and links, is left to the browser.
  if (isOfSite(address)) event.respondWith(respond(request, address));
  // When the page fetches itself, it is asking the host for its version.
  else if ((address === scope || address === PAGE) && request.mode === "navigate") event.respondWith(respond(request, PAGE));
});

/** The page's parts are named after their contents, so any version's copy of one is right. */
const isPart = (/** @type {string} */ address) => /-[0-9a-f]{12}\.\w+$/.test(address);

function isOfSite(/** @type {string} */ address) {
  return address.startsWith(scope) && (isPart(address) || site.files.some(({ name }) => address === scope + name));
}

/** It fails while the host has only a part of this version, and the browser tries again at the next visit. */
async function keepSite() {
  const page = await download(`${PAGE}?${site.version}`, { cache: "no-store" });
  if (!(await page.clone().text()).includes(site.version)) throw new Error("the host has another version's page");
  const files = await Promise.all(site.files.map(({ name, integrity }) => download(name, { cache: "no-cache", integrity })));
  const cache = await caches.open(CACHE);
  await Promise.all([cache.put(PAGE, page), ...files.map((file, index) => cache.put(site.files[index].name, file))]);
  await worker.skipWaiting();
}

/** The answer is a copy, because a browser refuses to show a page whose response was once redirected. */
async function download(/** @type {string} */ address, /** @type {RequestInit} */ options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return new Response(await response.blob(), { headers: response.headers });
}

/** The version before this one stays, since a page of it may be loading just now. */
async function forgetOlderSites() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  for (const name of older.slice(0, -1)) await caches.delete(name);
  await worker.clients.claim();
}

async function respond(/** @type {Request} */ request, /** @type {string} */ address) {
  const own = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  if (own) return own;
  return (isPart(address) && (await caches.match(address, { ignoreVary: true }))) || fetch(request);
}
