// Whose data a site has, and whether it lasts: after an upgrade, beside other sites, and in frames.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import * as support from "./support.js";

const { PROJECT, SMALL, Tab, codeOfLevel, until } = support;
const world = support.useChromium(test);
const WITH_ID = path.join(support.assemble(["--id=north", "--site=https://example.org/north/?ref=1"]).output, "site");

/** What version 0.1.0 stored for a player. A failure with it means that players would lose something. */
const RELEASED = JSON.parse(fs.readFileSync(path.join(PROJECT, "tests/data/released_browser.json"), "utf8"));

async function storeAsReleased() {
  world.site.publish(support.folderWith({ "index.html": "" }), "blank");
  const page = await world.profile.newPage();
  await page.goto(new URL("/blank/", world.site.address).href);
  await page.evaluate(async (files) => {
    const opening = indexedDB.open("lianlian");
    opening.onupgradeneeded = () => {
      const table = opening.result.createObjectStore("files", { keyPath: "path" });
      for (const file of files) table.put({ ...file, bytes: Uint8Array.from(atob(file.bytes), (byte) => byte.charCodeAt(0)) });
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
  }, RELEASED);
  await page.close();
}

for (const [which, folder] of [["the site", undefined], ["a site that now has an id", WITH_ID]]) {
  test(`${which} opens all that version 0.1.0 stored`, async () => {
    await storeAsReleased();
    if (folder) world.site.publish(folder);
    const tab = await Tab.open(world.profile, world.site.address);
    await tab.shows("Continue: 小池");
    await tab.page.keyboard.type("m");
    await tab.shows("Sound on");

    await tab.tap("menu.replays");
    await tab.shows("小池");
    await tab.tap("library.favourites");
    await until(async () => !(await tab.look()).texts.includes("小池"));
    await tab.tap("replay");
    assert.equal((await tab.reaches("viewer"), await tab.page.title()), "Pond · Lianlian");
    await tab.leave();

    await tab.tap("menu.mods");
    await tab.tap("menu.play");
    await tab.widget("garden/two");
    await tab.shows("200");
    await tab.leave();

    await tab.tap("editor.menu");
    await tab.shows("Levels: 1");
    await tab.tap("editor.draft");
    await tab.shows("2 pairs");

    await tab.reload();
    await tab.tap("menu.continue");
    await tab.start();
    await tab.tapCells([1, 6], [1, 3], [1, 4], [1, 5], [1, 6]);
    await tab.reaches("won");
  });
}

test("two sites of one origin keep their data apart, and a site keeps its own when it moves", async () => {
  const at = (place) => new URL(`/${place}/`, world.site.address).href;
  const installs = async (address, name) => {
    const tab = await Tab.open(world.profile, address);
    await tab.drop(path.join(support.folderWith({ [`${name}/one.lua`]: `return { ${SMALL.keys} }` }), name));
    await tab.shows("Installed");
  };
  const packsAt = async (address, expected) => {
    const tab = await Tab.open(world.profile, address);
    await tab.tap("menu.mods");
    await tab.shows(expected);
    return (await tab.look()).texts.filter((text) => ["garden", "meadow"].includes(text));
  };
  ["north", "moved"].forEach((place) => world.site.publish(WITH_ID, place));
  await installs(world.site.address, "garden");
  await installs(at("north"), "meadow");
  assert.deepEqual(await packsAt(at("moved"), "meadow"), ["meadow"]);
  assert.deepEqual(await packsAt(world.site.address, "garden"), ["garden"]);
});

/** Counts the requests to keep the data, and answers them so. */
function answerPersist(answer, vendor) {
  navigator.storage.persist = async () => ((window.asked = (window.asked ?? 0) + 1), answer);
  Object.defineProperty(navigator, "vendor", { value: vendor });
}

for (const [vendor, isPromised, warns] of [
  ["Apple Computer, Inc.", false, true],
  ["Apple Computer, Inc.", true, false],
  ["Google Inc.", false, false],
]) {
  test(`a browser by ${vendor} that ${isPromised ? "promises" : "declines"} to keep the data ${warns ? "gets a" : "needs no"} warning`, async () => {
    const prepare = `(${answerPersist})(${isPromised}, "${vendor}")`;
    const tab = await Tab.open(world.profile, world.site.address, { prepare });
    await tab.reaches("menu");
    assert.equal(await tab.page.evaluate(() => window.asked), undefined);
    await tab.page.evaluate((code) => (location.hash = code), codeOfLevel(SMALL.keys));
    await tab.start();
    await tab.winSmall();
    await tab.leave();
    assert.equal(await tab.page.evaluate(() => window.asked), 1);
    assert.equal((await tab.look()).texts.join(" ").includes("may delete"), warns);
    if (!warns) return;
    await tab.tap("saving.open");
    await tab.shows("Home Screen");
    await tab.tap("backup.export");
    await support.downloaded(world.downloads, ".zip");
  });
}

/** Opens the game in a frame that fills a page of another origin. */
async function openFramed(address) {
  const html = `<body style="margin: 0"><iframe src="${address}" style="display: block; border: 0; width: 100vw; height: 100vh"></iframe>`;
  const portal = await support.serve(support.folderWith({ "index.html": html }));
  return Tab.open(world.profile, portal.address, { isFramed: true });
}

test("in another site's frame, the game warns, offers its own tab, and links only to the address that it was built with", async () => {
  const code = codeOfLevel(SMALL.keys);
  const plain = await openFramed(`${world.site.address}#${code}`);
  await plain.start();
  await plain.winSmall();
  await plain.tap("button.share");
  assert.ok(!(await plain.reaches("share")).widgets.some(([name]) => name === "share.link"));
  await plain.leave();
  await plain.tap("saving.open");
  await plain.tap("saving.own_tab");
  await world.profile.waitForTarget((target) => target.type() === "page" && target.url() === world.site.address);

  const host = await support.serve(WITH_ID);
  const built = await openFramed(`${host.address}#${codeOfLevel(SMALL.keys, ["match 1 1 1 2"])}`);
  await built.tap("button.share");
  assert.equal((await built.copyWith("share.link")).split("#")[0], "https://example.org/north/");
});

test("a site's address that is none is refused", () => {
  const { status, stderr } = support.assemble(["--site=example"]);
  assert.deepEqual([status, /--site needs an address/.test(stderr)], [1, true]);
});
