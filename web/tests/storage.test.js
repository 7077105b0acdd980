import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import * as support from "./support.js";

const { PROJECT, SMALL, Tab, codeOfLevel, folderWith, until } = support;
const world = support.useChromium(test);
const smallLevel = () => `${world.site.address}#${codeOfLevel(SMALL.keys)}`;

/** Drops a file or folder on the page. */
async function drop(tab, file) {
  const session = await tab.page.createCDPSession();
  const data = { items: [], files: [file], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}

/** Installs a pack of one small level. */
async function installSmall(tab, name) {
  const folder = folderWith({ [`${name}/one.lua`]: `return { ${SMALL.keys} }` });
  await drop(tab, path.join(folder, name));
  await until(async () => `/home/mods/${name}.zip` in (await tab.stored()));
}

/** Wins the level of such a pack, which must be the first by name. A game from a link would be only practice. */
async function winInstalled(tab, name) {
  await tab.tap("menu.mods");
    await tab.tap("menu.play");
  await tab.tap(`${name}/one`);
  await tab.start();
  await tab.winSmall();
}

const storedProgress = async (tab) => (await tab.stored())["/home/progress.ron"] ?? "";

test("a game, a setting and a pack survive a tab that is closed at once", async () => {
  const first = await Tab.open(world.profile, world.site.address);
  await installSmall(first, "garden");
  await first.page.keyboard.type("m");
  await first.page.evaluate((link) => (location.href = link), smallLevel());
  await first.start();
  await first.tapCells(SMALL.size, [1, 1], [1, 2]);
  await first.page.close();

  const second = await Tab.open(world.profile, world.site.address);
  await second.page.keyboard.type("m");
  await second.shows("Sound on");
  await second.tap("menu.continue");
  await second.start();
  await second.tapCells(SMALL.size, [1, 3], [1, 4]);
  await second.reaches("won");
  await second.leave();
  await second.tap("menu.mods");
  await second.shows("garden");
});

for (const [how, prepare] of [
  ["hear from each other", undefined],
  ["do not hear from each other", () => (BroadcastChannel.prototype.postMessage = () => {})],
]) {
  test(`two tabs keep each other's wins when they ${how}`, async () => {
    const tabs = {};
    for (const name of ["south", "north"]) tabs[name] = await Tab.open(world.profile, world.site.address, { prepare });
    for (const [name, tab] of Object.entries(tabs)) {
      await tab.page.bringToFront();
      await installSmall(tab, name);
      await winInstalled(tab, name);
    }
    await until(async () => /north\/one.*south\/one/s.test(await storedProgress(tabs.north)));
    assert.equal(Object.keys(await tabs.north.stored()).filter((name) => name.includes("/replays/")).length, 2);
  });
}

test("a setting that is changed in one tab is taken up by another", async () => {
  const first = await Tab.open(world.profile, world.site.address);
  const second = await Tab.open(world.profile, world.site.address);
  await second.tap("menu.settings");
  await second.tap("settings.language");
  await second.shows("设置");
  await first.page.bringToFront();
  await first.shows("设置");
});

for (const [words, prepare] of [
  ["refuses to save", () => Object.defineProperty(window, "indexedDB", { get: () => { throw new DOMException("no", "SecurityError"); } })],
  ["Storage is full", () => (IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError"); })],
]) {
  test(`the game says "${words}" and plays on`, async () => {
    // The clock stands until the words have been seen, so that they cannot fade first.
    const tab = await Tab.open(world.profile, world.site.address, { prepare: `(${prepare})(); performance.now = () => 0;` });
    await tab.tap("menu.settings");
    await tab.tap("settings.mute");
    await tab.shows(words);
    await tab.page.evaluate((link) => delete performance.now && (location.href = link), smallLevel());
    await tab.start();
    await tab.winSmall();
  });
}

test("a player's data goes from one browser to another, and is a folder that the desktop reads", async () => {
  const first = await Tab.open(world.profile, world.site.address);
  await installSmall(first, "garden");
  await winInstalled(first, "garden");
  await first.leave();
  await first.tap("menu.settings");
  await first.tap("backup.export");
  const zip = await support.downloaded(world.downloads, ".zip");

  const otherProfile = await world.browser.createBrowserContext();
  const second = await Tab.open(otherProfile, world.site.address);
  await second.tap("menu.settings");
  await second.pickWith("backup.import", zip);
  await until(async () => (await storedProgress(second)).includes("garden/one"));
  const [theirs, ours] = [await first.stored(), await second.stored()];
  await otherProfile.close();
  assert.deepEqual(Object.keys(ours), Object.keys(theirs));

  const home = support.newFolder();
  support.desktop(["install", zip], { home });
  assert.match(support.desktop(["list"], { home }), /garden\/one/);
  assert.match(support.desktop(["verify", path.join(home, "replays")]), /^ok .*won/);
  assert.match(fs.readFileSync(path.join(home, "progress.ron"), "utf8"), /garden\/one/);
});

test("a replay opens through the file picker, and a file that is none says why", async () => {
  const tab = await Tab.open(world.profile, world.site.address);
  await tab.tap("menu.replays");
  await tab.pickWith("library.open", path.join(PROJECT, "tests/data/corpus/gomoku_renju.ron"));
  await tab.reaches("viewer");
  await drop(tab, path.join(folderWith({ "notes.ron": "hello" }), "notes.ron"));
  await tab.shows("this is not a replay");
  assert.deepEqual(Object.keys(await tab.stored()), []);
});
