import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import * as support from "./support.js";

const { PROJECT, SMALL, Tab, codeOfLevel, folderWith, until } = support;
const world = support.useChromium(test);
const smallLevel = () => `${world.site.address}#${codeOfLevel(SMALL.keys)}`;

/** Installs a pack of one small level. */
async function installSmall(tab, name) {
  const folder = folderWith({ [`${name}/one.lua`]: `return { ${SMALL.keys} }` });
  await tab.drop(path.join(folder, name));
  await until(async () => `/home/mods/${name}.zip` in (await tab.stored()));
}

/** Wins the level of such a pack, which must be the first by name. A game from a link would be only practice. */
async function winInstalled(tab, name) {
  await tab.tap("menu.mods");
  await tab.reaches("mods");
  await tab.shows(name);
  await tab.tap("menu.play");
  await tab.tap(`${name}/one`);
  await tab.start();
  await tab.winSmall();
}

const DEAF = () => (BroadcastChannel.prototype.postMessage = () => {});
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
  ["do not hear from each other", DEAF],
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

/** How each stored game ends, as in "won 2". */
async function storedGames(tab) {
  const replays = Object.entries(await tab.stored()).filter(([name]) => name.startsWith("/home/replays/"));
  const verify = (texts) => texts.map((text) => lianlian.verify(text)).map(({ status, moves }) => `${status} ${moves}`);
  return (await tab.page.evaluate(verify, replays.map(([, text]) => text))).sort();
}

for (const [how, prepare] of [["hears", undefined], ["does not hear", DEAF]]) {
  for (const [deed, act] of [
    ["is closed", (tab) => tab.page.close()],
    ["plays on", async (tab) => {
      await tab.page.bringToFront();
      if ((await tab.look()).screen === "pause") await tab.tap("button.resume");
      if ((await tab.look()).screen === "play") await tab.tapCells([1, 6], [1, 5], [1, 6]);
      await tab.leave();
    }],
  ]) {
    test(`a game that was won in a second tab stays won when the first, which ${how} of it, ${deed}`, async () => {
      const link = `${world.site.address}#${codeOfLevel("layout = '112233'")}`;
      const old = await support.startPlaying(world.profile, link, { prepare });
      await old.tapCells([1, 6], [1, 1], [1, 2]);
      await until(async () => String(await storedGames(old)) === "playing 1");

      const second = await Tab.open(world.profile, world.site.address, { prepare });
      await second.tap("menu.continue");
      await second.start();
      await second.tapCells([1, 6], [1, 3], [1, 4], [1, 5], [1, 6]);
      await until(async () => String(await storedGames(second)) === "won 3");
      const [won] = Object.entries(await second.stored()).filter(([name]) => name.includes("/replays/"));
      await second.page.close();

      await act(old);
      const last = await Tab.open(world.profile, world.site.address);
      await last.tap("menu.replays");
      await last.shows("Won");
      assert.equal((await last.stored())[won[0]], won[1]);
      if (deed === "is closed") assert.deepEqual(await storedGames(last), ["won 3"]);
    });
  }

  test(`edits to one draft in two tabs are both kept when each ${how} of the other`, async () => {
    const tileCounts = async (tab) => {
      await tab.tap("editor.menu");
      const { widgets } = await tab.reaches("editor_home");
      const counts = [];
      for (const [, x, y, width, height] of widgets.filter(([name]) => name === "editor.draft")) {
        await tab.tapAt(x + width / 2, y + height / 2);
        counts.push(await until(async () => (await tab.look()).texts.join(" ").match(/(\d) pairs?/)?.[1]));
        await tab.reload();
        await tab.tap("editor.menu");
        await tab.reaches("editor_home");
      }
      return counts.sort();
    };
    const first = await Tab.open(world.profile, world.site.address, { prepare });
    await first.tap("editor.menu");
    await first.tap("editor.start_link");
    await first.tapCells([8, 10], [1, 1], [1, 2]);
    await first.shows("1 pair");

    const second = await Tab.open(world.profile, world.site.address, { prepare });
    await second.tap("editor.menu");
    await second.tap("editor.draft");
    await second.tapCells([8, 10], [3, 1], [3, 2]);
    await second.shows("2 pairs");
    await first.page.bringToFront();
    await first.tapCells([8, 10], [5, 1], [5, 2], [7, 1], [7, 2]);
    await first.shows("3 pairs");
    await Promise.all([first.page.close(), second.page.close()]);
    const counts = await tileCounts(await Tab.open(world.profile, world.site.address));
    assert.deepEqual(counts, ["2", "3"]);
  });
}

test("a deleted replay is in the bin after a reload, and can be restored", async () => {
  const tab = await support.startPlaying(world.profile, smallLevel());
  await tab.winSmall();
  await tab.leave();
  await tab.tap("menu.replays");
  await tab.tap("library.delete");
  await tab.tap("library.confirm");
  await until(async () => (await storedGames(tab)).length === 0);
  await tab.reload();
  await tab.tap("menu.replays");
  await tab.tap("bin.title");
  await tab.tap("bin.restore");
  await until(async () => String(await storedGames(tab)) === "won 2");
});

const WARNING = "Your latest changes are not saved";

/** Storage fails in this way until the test sets `window.works`. */
const FAULTS = {
  "Storage is full": () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (file) {
      if (window.works) return put.call(this, file);
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  "refuses to save": () => {
    const { open } = IDBFactory.prototype;
    IDBFactory.prototype.open = function (name) {
      if (window.works) return open.call(this, name);
      throw new DOMException("no", "SecurityError");
    };
  },
};

for (const [words, prepare] of Object.entries(FAULTS)) {
  test(`while the game says "${words}", it keeps what is unsaved, exports it, and stores it once it can`, async () => {
    const tab = await Tab.open(world.profile, world.site.address, { prepare });
    await tab.drop(path.join(folderWith({ "garden/one.lua": `return { ${SMALL.keys} }` }), "garden"));
    await tab.shows(WARNING);
    assert.ok(!(await tab.look()).texts.join().includes("Installed"));
    await winInstalled(tab, "garden");
    await tab.tap("saving.open");
    await tab.shows(words);
    await tab.tap("backup.export");
    const home = support.newFolder();
    support.desktop(["install", await support.downloaded(world.downloads, ".zip")], { home });
    assert.match(support.desktop(["verify", path.join(home, "replays")]), /^ok .*won/);

    await tab.page.evaluate(() => (window.works = true));
    await until(async () => !(await tab.look()).texts.join(" ").includes(WARNING));
    assert.match(await storedProgress(tab), /garden\/one/);
    assert.deepEqual([await storedGames(tab), "/home/mods/garden.zip" in (await tab.stored())], [["won 2"], true]);
  });
}

test("a pack that is replaced stays stored while its copy cannot be put in the bin", async () => {
  const prepare = () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (file) {
      if (window.works || !file.path.startsWith("/home/bin/")) return put.call(this, file);
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const tab = await Tab.open(world.profile, world.site.address, { prepare });
  await installSmall(tab, "garden");
  const storedPacks = async () => Object.entries(await tab.stored()).filter(([name]) => name.endsWith("/garden.zip"));
  const before = await storedPacks();
  await tab.tap("menu.mods");
  await tab.tap("mods.remove");
  await tab.tap("library.confirm");
  await tab.shows(WARNING);
  await tab.drop(path.join(folderWith({ "garden/two.lua": "return { layout = '11' }" }), "garden"));
  await tab.shows("This is not saved yet");
  await tab.tap("saving.open");
  await tab.tap("saving.retry");
  await tab.look();
  assert.deepEqual(await storedPacks(), before);
  await tab.page.evaluate(() => (window.works = true));
  await until(async () => (await storedPacks()).length === 2);
});

test("a win that could not be stored before its tab was closed is stored by the next tab", async () => {
  const first = await support.startPlaying(world.profile, smallLevel(), { prepare: FAULTS["Storage is full"] });
  await first.winSmall();
  await first.shows(WARNING);
  await first.page.goto("about:blank");
  const second = await Tab.open(world.profile, world.site.address);
  await until(async () => String(await storedGames(second)) === "won 2");
  await until(() => second.page.evaluate(() => localStorage.length === 0));
});

test("a connection that the browser has closed is opened again", async () => {
  const prepare = () => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...args) {
      window.connection ??= this;
      return transaction.apply(this, args);
    };
  };
  const tab = await support.startPlaying(world.profile, smallLevel(), { prepare });
  await tab.page.evaluate(() => window.connection.close());
  await tab.winSmall();
  await until(async () => String(await storedGames(tab)) === "won 2");
  assert.ok(!(await tab.look()).texts.join(" ").includes(WARNING));
});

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
  await tab.drop(path.join(folderWith({ "notes.ron": "hello" }), "notes.ron"));
  await tab.shows("this is not a replay");
  assert.deepEqual(Object.keys(await tab.stored()).filter((name) => name.includes("notes") || name.startsWith("/opened")), []);
});
