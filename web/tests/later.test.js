// The first screen comes before the site's later/ folder. A player may be faster than that, or lose the connection.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import * as support from "./support.js";
import { giveName, startServer } from "./together.js";

const { PHONE, SMALL, TARGET, Tab, codeOfLevel, gzippedSize, movesSaved, startPlaying, until } = support;
const world = support.useChromium(test);
const LIMIT = 2e6;

const isWhole = (tab) => tab.page.evaluate(() => performance.getEntriesByName("whole game").length > 0);
const panelText = (page) => page.$eval("#waiting", (panel) => (panel.open ? panel.innerText : ""));
const panelSays = (page, words) => until(async () => (await panelText(page)).includes(words), () => panelText(page));

async function reconnect(page) {
  world.site.failLater(null);
  await page.evaluate(() => window.dispatchEvent(new Event("online")));
}

/** A level that cannot be shown without the decoder of its PNG. */
function linkWithPhoto() {
  const icon = fs.readdirSync(path.join(TARGET, "site")).find((name) => name.endsWith(".png"));
  const folder = support.folderWith({
    "pack/pack.ron": '(format: 1, name: "Photos")',
    "pack/photo.png": fs.readFileSync(path.join(TARGET, "site", icon)),
    "pack/level.lua": `return { api = 2, ${SMALL.keys}, faces = { { picture = "photo.png" }, "b" } }`,
  });
  return `${world.site.address}#${support.recordedCode([path.join(folder, "pack/level.lua"), "--seed", "1"])}`;
}

test("less than 2 MB comes before the first screen, and nothing of it from later/", async () => {
  const site = path.join(TARGET, "site");
  const outside = fs.readdirSync(site).filter((name) => name !== "later");
  const stored = gzippedSize(outside.map((name) => fs.readFileSync(path.join(site, name))));
  assert.ok(stored > 1e6 && stored < LIMIT, `${stored} bytes`);

  const tab = await Tab.open(world.profile, world.site.address, { isHasty: true });
  await until(() => isWhole(tab));
  const early = await tab.page.evaluate(() => {
    const [{ startTime }] = performance.getEntriesByName("first frame");
    return performance.getEntriesByType("resource").filter((fetch) => fetch.startTime < startTime).map(({ name }) => name);
  });
  assert.ok(early.some((name) => name.endsWith(".bin")) && !early.some((name) => name.includes("/later/")), String(early));
});

test("with no connection after the first screen, a game is played, and it goes on in the whole module", async () => {
  world.site.failLater("cut");
  const tab = await startPlaying(world.profile, `${world.site.address}#${codeOfLevel(SMALL.keys)}`, { isHasty: true });
  await tab.tapCells(SMALL.size, ...SMALL.cells.slice(0, 2));
  await until(async () => Object.keys(await tab.stored()).some((name) => name.includes("/replays/")));
  assert.ok(gzippedSize(world.site.requests.map(({ body }) => body)) < LIMIT);
  assert.equal(await isWhole(tab), false);

  await reconnect(tab.page);
  await until(() => isWhole(tab));
  await tab.tapCells(SMALL.size, ...SMALL.cells.slice(2));
  await tab.reaches("won");
});

test("a screen that has not arrived waits, can be left, and opens when the connection is back", async () => {
  world.site.failLater("cut");
  const tab = await Tab.open(world.profile, world.site.address, { isHasty: true, viewport: PHONE });
  await tab.tap("editor.menu");
  await panelSays(tab.page, "as soon as there is a connection");
  await tab.shoot("later-panel");
  await tab.page.click("#waitingBack");
  await tab.tap("menu.settings");
  await tab.reaches("settings");
  await tab.leave();

  await tab.tap("menu.mods");
  await panelSays(tab.page, "as soon as there is a connection");
  await reconnect(tab.page);
  await tab.reaches("mods");
  assert.equal(await panelText(tab.page), "");

  await until(() => tab.page.evaluate(() => navigator.serviceWorker.controller !== null));
  world.site.close();
  await tab.reload();
  await tab.tap("menu.mods");
  await tab.reaches("mods");
});

test("a pack that is dropped too early is not lost", async () => {
  world.site.failLater("cut");
  const tab = await Tab.open(world.profile, world.site.address, { isHasty: true });
  const folder = support.folderWith({ "trip/a.lua": "return { name = 'By the lake', layout = '11' }" });
  support.desktop(["pack", path.join(folder, "trip"), "-o", path.join(folder, "trip.zip")]);
  await tab.drop(path.join(folder, "trip.zip"));
  await panelSays(tab.page, "has not arrived");
  await reconnect(tab.page);
  await tab.shows("trip");
});

test("a player with a zip pack continues a game with no connection, and waits only for the editor", async () => {
  const prepare = () => {
    Object.defineProperty(navigator, "language", { value: "zh-CN" });
    // Nothing is kept for use offline then, as on plain HTTP.
    delete Navigator.prototype.serviceWorker;
  };
  const tab = await startPlaying(world.profile, `${world.site.address}#${codeOfLevel(SMALL.keys)}`, { prepare, viewport: PHONE });
  await tab.tapCells(SMALL.size, ...SMALL.cells.slice(0, 2));
  await tab.leave();
  const folder = support.folderWith({ "trip/a.lua": "return { layout = '11' }" });
  support.desktop(["pack", path.join(folder, "trip"), "-o", path.join(folder, "trip.zip")]);
  await tab.drop(path.join(folder, "trip.zip"));
  await until(async () => "/home/mods/trip.zip" in (await tab.stored()));

  world.site.failLater("cut");
  await Object.assign(tab, { isHasty: true }).reload();
  await tab.tap("menu.continue");
  await tab.start();
  await tab.tapCells(SMALL.size, ...SMALL.cells.slice(2));
  await tab.reaches("won");
  await tab.leave();
  await tab.tap("menu.play");
  await tab.start();
  await tab.leave();
  assert.equal(await panelText(tab.page), "");
  await tab.tap("editor.menu");
  await panelSays(tab.page, "没有下载");
  await tab.shoot("later-panel-zh");
  await reconnect(tab.page);
  await tab.widget("pictures.title");
  assert.equal(await panelText(tab.page), "");
});

test("an invitation asks for a name before the rest has come, and then goes on to the room", async (t) => {
  const server = await startServer(t, { site: null });
  const [room] = /http\S+/.exec(support.desktop(["room", "gomoku", "--server", server.url]));
  world.site.failLater("cut");
  const tab = await Tab.open(world.profile, `${world.site.address}#link=${room}`, { isHasty: true, viewport: PHONE });
  await tab.shows("You are invited");
  assert.ok(gzippedSize(world.site.requests.map(({ body }) => body)) < LIMIT);
  await giveName(tab, "Bo");
  await panelSays(tab.page, "has not arrived");
  await reconnect(tab.page);
  await tab.reaches("lobby");
});

test("a link that needs the rest waits for it, even through a reload", async () => {
  world.site.failLater("missing");
  const page = await world.profile.newPage();
  await page.goto(linkWithPhoto());
  await panelSays(page, "may have a new version");
  await Promise.all([page.waitForNavigation(), page.click("#waitingReload")]);
  await panelSays(page, "may have a new version");
  await reconnect(page);
  await until(() => page.evaluate(() => ["goal", "play"].includes(window.lianlian?.describe().screen)));
});

test("a computer that has not arrived makes its move once it has, and the game takes clicks meanwhile", async () => {
  world.site.failLater("cut");
  const seatComputer = (replay) => replay.replace("origin: Played,", "$& players: (Human, Computer(1)),");
  const code = support.recordedCode(["games/reversi", "--seed", "1"], [], seatComputer);
  const tab = await startPlaying(world.profile, `${world.site.address}#${code}`, { isHasty: true });
  await tab.tapCells([8, 8], [3, 4]);
  await panelSays(tab.page, "has not arrived");
  await tab.shoot("later-strip");
  await tab.tap("button.pause");
  await tab.tap("button.resume");
  await reconnect(tab.page);
  await until(async () => (await movesSaved(tab)) === 2);
  assert.equal(await panelText(tab.page), "");
});
