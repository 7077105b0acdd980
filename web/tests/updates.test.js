// A site is replaced by a new version, on hosts with the cache headers that real ones send.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import * as support from "./support.js";

const { PROJECT, TARGET, Tab, until } = support;
const world = support.useChromium(test);
const FIRST = path.join(TARGET, "site");
const SECOND = buildSecondVersion();

const HOSTS = { "max-age": { maxAge: 600 }, "Last-Modified": { isDated: true } };

/** The same game, with an empty custom section at the end of its module, so that its core has a new name. */
function buildSecondVersion() {
  const module = path.join(support.newFolder(), "game.wasm");
  fs.writeFileSync(module, Buffer.concat([fs.readFileSync(support.MODULE), Buffer.from([0, 2, 1, 50])]));
  return path.join(support.assemble([], module).output, "site");
}

const versionOf = (folder) => fs.readFileSync(path.join(folder, "index.html"), "utf8").match(/"version":"(\w+)"/)[1];

/** Visits the site in a new tab, and returns the version that runs there in the end. */
async function visit(address, options) {
  const tab = await Tab.open(world.profile, address, options);
  await tab.reaches("menu");
  const version = await tab.page.$eval("#contents", (contents) => JSON.parse(contents.text).version);
  await until(() => tab.page.evaluate(() => navigator.serviceWorker?.controller !== null));
  await tab.page.close();
  return version;
}

for (const [name, headers] of Object.entries(HOSTS)) {
  test(`behind ${name}, the next visit has the new version, and so has one with no connection`, async () => {
    const host = await support.serve(FIRST, headers);
    assert.equal(await visit(host.address), versionOf(FIRST));
    assert.equal(await visit(host.address), versionOf(FIRST));
    host.publish(SECOND);
    assert.equal(await visit(host.address), versionOf(SECOND));
    host.close();
    assert.equal(await visit(host.address), versionOf(SECOND));
  });

  test(`behind ${name}, the new version arrives where there are no service workers`, async () => {
    const prepare = () => delete Navigator.prototype.serviceWorker;
    const host = await support.serve(FIRST, headers);
    assert.equal(await visit(host.address, { prepare }), versionOf(FIRST));
    host.publish(SECOND);
    assert.equal(await visit(host.address, { prepare }), versionOf(SECOND));
  });

  test(`behind ${name}, the new version takes over from the service worker of 0.1.0`, async () => {
    // The worker is the released one. The page and its parts only stand in for theirs.
    const worker = fs.readFileSync(path.join(PROJECT, "tests/data/released_offline.js"), "utf8");
    const files = Object.fromEntries(worker.match(/\w+-\w{12}\.\w+|manifest\.json/g).map((file) => [file, ""]));
    const script = '<script id="contents" type="application/json">{}</script><script>navigator.serviceWorker.register("offline.js")</script>';
    const host = await support.serve(support.folderWith({ ...files, "offline.js": worker, "index.html": script }), headers);
    const page = await world.profile.newPage();
    await page.goto(host.address);
    await until(() => page.evaluate(() => navigator.serviceWorker.controller?.state === "activated"));

    host.publish(FIRST);
    await page.goto("about:blank");
    await page.goto(host.address);
    await until(() => page.evaluate(async () => (await caches.keys()).length === 2 && !(await navigator.serviceWorker.ready).installing));
    await page.close();
    host.close();
    assert.equal(await visit(host.address), versionOf(FIRST));
  });
}

test("a link that is followed during an update opens in the new version", async () => {
  const host = await support.serve(FIRST, HOSTS["max-age"]);
  await visit(host.address);
  host.publish(SECOND);
  const tab = await support.startPlaying(world.profile, `${host.address}#${support.codeOfLevel(support.SMALL.keys)}`);
  assert.ok((await tab.page.content()).includes(versionOf(SECOND)));
});

test("while a new version is half uploaded, the old one loads whole", async () => {
  const host = await support.serve(FIRST, HOSTS["max-age"]);
  await visit(host.address);
  const module = fs.readdirSync(SECOND).find((name) => name.endsWith(".bin"));
  const spoilers = [
    (folder) => fs.rmSync(path.join(folder, module)),
    (folder) => fs.truncateSync(path.join(folder, module), 1000),
    (folder) => fs.copyFileSync(path.join(FIRST, "index.html"), path.join(folder, "index.html")),
  ];
  for (const spoil of spoilers) {
    const half = support.newFolder();
    fs.cpSync(SECOND, half, { recursive: true });
    spoil(half);
    host.publish(half);
    assert.equal(await visit(host.address), versionOf(FIRST));
  }
  host.publish(SECOND);
  assert.equal(await visit(host.address), versionOf(SECOND));
});

test("a site on a host that redirects index.html works offline by either address", async () => {
  const host = await support.serve(FIRST, { redirects: true });
  await visit(`${host.address}index.html`);
  host.close();
  for (const end of ["", "index.html", "?from=chat"]) assert.equal(await visit(host.address + end), versionOf(FIRST));
});

test("another page that takes the game's place is shown", async () => {
  await visit(world.site.address);
  world.site.publish(support.folderWith({ "index.html": "<title>Moved</title>" }));
  const page = await world.profile.newPage();
  await page.goto(world.site.address);
  await until(async () => (await page.title().catch(() => "")) === "Moved");
});
