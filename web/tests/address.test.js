// The address bar, the Back button, and handing things to the player in browsers that make that hard.

import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

import * as support from "./support.js";

const { PHONE, SMALL, TARGET, Tab, codeOfLevel, startPlaying, until } = support;
const world = support.useChromium(test);
const replayCode = () => codeOfLevel(SMALL.keys, ["match 1 1 1 2"]);
const depthOf = (tab) => tab.page.evaluate(() => history.state.depth);
const panelText = (tab) => tab.page.$eval("#handover", (panel) => panel.open && panel.innerText);

async function goBack(tab, screen) {
  await tab.page.evaluate(() => history.back());
  await tab.reaches(screen);
}

test("a link's code leaves the address, so a reload starts nothing and the link opens again", async () => {
  const link = `${world.site.address}#${codeOfLevel(SMALL.keys)}`;
  const tab = await startPlaying(world.profile, link);
  await tab.tapCells(SMALL.size, [1, 1], [1, 2]);
  assert.equal(await tab.page.evaluate(() => location.href), world.site.address);
  await tab.reload();
  await tab.widget("menu.continue");
  for (let time = 0; time < 2; time++) {
    await until(async () => (await depthOf(tab)) === 0);
    await tab.page.evaluate((link) => (location.href = link), link);
    await tab.start();
    await goBack(tab, "menu");
  }
});

test("Back goes up one screen, and leaves the site only from the menu", async () => {
  const tab = await startPlaying(world.profile, `${world.site.address}#${codeOfLevel(SMALL.keys)}`, { viewport: PHONE });
  await tab.tap("button.pause");
  await tab.tap("menu.settings");
  await tab.reaches("settings");
  await goBack(tab, "pause");
  await goBack(tab, "menu");

  // A screen that the game itself closes leaves no entry behind, and Forward leads nowhere.
  await tab.tap("menu.settings");
  await tab.tap("button.back");
  await until(async () => (await depthOf(tab)) === 0);
  await tab.page.evaluate(() => new Promise((resolve) => {
    window.addEventListener("popstate", () => history.state.depth === 0 && resolve());
    history.forward();
  }));
  await tab.reaches("menu");
  await tab.page.goBack();
  assert.equal(tab.page.url(), "about:blank");
});

test("a copied link has no query", async () => {
  const tab = await Tab.open(world.profile, `${world.site.address}?fbclid=private#${replayCode()}`);
  await tab.tap("button.share");
  assert.equal((await tab.copyWith("share.link")).split("#")[0], world.site.address);
});

test("the single file makes links to the site that Settings names", async () => {
  const tab = await Tab.open(world.profile, pathToFileURL(path.join(TARGET, "lianlian.html")).href);
  await tab.tap("menu.settings");
  await tab.tap("settings.site");
  await tab.page.keyboard.type("example.org/game/?fbclid=private");
  await tab.page.evaluate((code) => (location.hash = code), replayCode());
  await tab.tap("button.share");
  assert.match(await tab.copyWith("share.link"), /^https:\/\/example\.org\/game\/#lianlian2:/);
});

test("Copy works without navigator.clipboard, and where nothing works it shows the text", async () => {
  const prepare = () => delete Navigator.prototype.clipboard;
  const tab = await Tab.open(world.profile, `${world.site.address}#${replayCode()}`, { prepare });
  await tab.tap("button.share");
  const link = await tab.copyWith("share.link");
  assert.equal(await panelText(tab), false);

  await tab.page.evaluate(() => (document.execCommand = () => false));
  await tab.tap("share.link");
  assert.match(await until(() => panelText(tab)), /does not let the game copy/);
  assert.equal(await tab.page.$eval("#handoverText", (field) => field.value.slice(field.selectionStart, field.selectionEnd)), link);
  assert.ok(!(await tab.look()).texts.join().includes("Copied"));
  await tab.page.keyboard.press("Escape");
  assert.deepEqual([await panelText(tab), (await tab.look()).screen], [false, "share"]);
});

/** As in a chat program. If it can share, it refuses the first time, as when the tap is too long ago. */
function pretendWebView(canShare) {
  Object.defineProperty(navigator, "userAgent", { value: "Mozilla/5.0 (iPhone) Mobile/15E148 MicroMessenger/8.0" });
  let tries = 0;
  navigator.canShare = () => canShare;
  navigator.share = async ({ files }) => {
    if (tries++ === 0) throw new DOMException("", "NotAllowedError");
    window.shared = [files[0].name, (await files[0].text()).slice(0, 2)];
  };
}

test("in a chat program, an export is shared as a file, or else the player is told to use a browser", async () => {
  for (const canShare of [true, false]) {
    const tab = await Tab.open(world.profile, world.site.address, { prepare: `(${pretendWebView})(${canShare})` });
    await tab.tap("menu.settings");
    await tab.tap("backup.export");
    assert.match(await until(() => panelText(tab)), canShare ? /Save or send/ : /open the page in a browser/);
    assert.ok(!(await tab.look()).texts.join().includes("Saved"));
    if (!canShare) continue;
    await tab.page.click("#handoverShare");
    assert.match(String(await until(() => tab.page.evaluate(() => window.shared))), /^lianlian-data-.*\.zip,PK$/);
  }
});
