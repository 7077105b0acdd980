import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { deflateSync } from "node:zlib";

import * as support from "./support.js";

const { PHONE, PROJECT, SMALL, Tab, codeOfLevel, desktop, folderWith } = support;
const world = support.useChromium(test);
const link = (code) => `${world.site.address}#${code}`;
const verifiedOnDesktop = (text) => JSON.parse(desktop(["verify", "--json", text]));

test("a modded game from the desktop is raced by touch on a phone, and goes back as a link", async () => {
  const folder = folderWith({
    "words.lua": `return { api = 2, name = "Word pond", rows = 4, cols = 4, tiles = 4, gravity = "down",
      faces = { { "猫", "cat" }, { "狗", "dog" }, { "鱼", "fish" }, { "鸟", "bird" } } }`,
  });
  const deal = [path.join(folder, "words.lua"), "--seed", "7"];
  const { lines } = JSON.parse(desktop(["solve", ...deal, "--json"]));
  const code = support.recordedCode([...deal, "--mod", "combo"], lines.flatMap((line) => ["wait 120000", line]));

  const tab = await Tab.open(world.profile, link(code), { viewport: PHONE });
  await tab.reaches("viewer");
  assert.equal(await tab.page.title(), "Word pond · Lianlian");
  await tab.tap("ghost.title");
  await tab.start();
  await tab.shows("猫");
  for (const line of lines) {
    const [row, col, otherRow, otherCol] = line.split(" ").slice(1).map(Number);
    await tab.tapCells([4, 4], [row, col], [otherRow, otherCol]);
  }
  await tab.reaches("won");
  await tab.shows("You beat the ghost");
  await tab.tap("button.share");
  const answer = await tab.copyWith("share.link");

  assert.ok(answer.startsWith(link("lianlian2:")) && answer !== link(code));
  const { ok, status, moves } = verifiedOnDesktop(answer);
  assert.deepEqual({ ok, status, moves }, { ok: true, status: "won", moves: 8 });
  assert.ok(world.site.requests.every((request) => !request.url.includes("lianlian2")));
});

test("a link to a deal starts that deal, even after a chat program has escaped and trimmed it", async () => {
  const code = support.recordedCode(["classic", "--seed", "5"], ["shuffle"]);
  const viewer = await Tab.open(world.profile, link(encodeURIComponent(code.slice(0, -1))));
  await viewer.tap("button.share");
  const deal = await viewer.copyWith("share.deal_link");
  assert.deepEqual(verifiedOnDesktop(deal).board, JSON.parse(desktop(["run", "classic", "--seed", "5", "--json"])).board);

  const player = await support.startPlaying(world.profile, deal);
  assert.match(await player.page.title(), /^Classic/);
  await player.leave();
  assert.equal(await player.page.title(), "Lianlian");
});

test("a link opens in a page that is already running, from the address bar or by pasting", async () => {
  const tab = await Tab.open(world.profile, world.site.address);
  await tab.page.evaluate((code) => (location.hash = code), codeOfLevel(SMALL.keys, ["match 1 1 1 2"]));
  await tab.reaches("viewer");
  await tab.leave();
  await tab.page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", `Beat this: ${text} if you can`);
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, link(codeOfLevel("name = 'Pasted', layout = '11'", ["match 1 1 1 2"])));
  await tab.reaches("viewer");
  assert.equal(await tab.page.title(), "Pasted · Lianlian");
});

test("a damaged code gets a clear message, and the game goes on", async () => {
  const tab = await Tab.open(world.profile, link(codeOfLevel(SMALL.keys).slice(0, -20)));
  await tab.shows("cut short or damaged");
  await tab.tap("button.close");
  await tab.reaches("menu");
});

test("a level's text stays text", async () => {
  const name = `</title><img src=x onerror="window.ran=1">`;
  const tab = await support.startPlaying(world.profile, link(codeOfLevel(`name = [[${name}]], layout = '11'`)));
  assert.equal(await tab.page.title(), `${name} · Lianlian`);
  assert.deepEqual(await tab.page.evaluate(() => [document.images.length, "ran" in window]), [1, false]);
});

test("every corpus replay verifies, and ends as it does on the desktop", async () => {
  const tab = await Tab.open(world.profile, world.site.address);
  const results = desktop(["verify", "--json", path.join(PROJECT, "tests/data/corpus")]).trim().split("\n");
  assert.ok(results.length > 30);
  for (const { file, status, score, moves } of results.map((line) => JSON.parse(line))) {
    const found = await tab.page.evaluate((text) => lianlian.verify(text), fs.readFileSync(file, "utf8"));
    assert.deepEqual({ file, ...found }, { file, ok: true, status, score, moves });
  }
});

/** On a busy machine the backstop, which goes by time, comes before the count of instructions. */
const STOPPED = /past the limit|memory is collected|stack overflow|took too long/;

/** A replay whose script runs `code` at the start, as only editing the file can make. */
function replayRunning(code) {
  const folder = folderWith({ "level.lua": 'return { layout = "11", on_start = function()\nlocal here\nend } -- "# makes the quotes around it longer' });
  desktop(["run", path.join(folder, "level.lua"), "--record", path.join(folder, "game.ron")]);
  return fs.readFileSync(path.join(folder, "game.ron"), "utf8").replace("local here", () => code);
}

test("every runaway script is stopped", async () => {
  const tab = await Tab.open(world.profile, world.site.address);
  const runaways = fs.readFileSync(path.join(PROJECT, "tests/data/runaways.txt"), "utf8").trim().split("\n");
  assert.ok(runaways.length > 30);
  for (const code of runaways) {
    const { error } = await tab.page.evaluate((text) => lianlian.verify(text), replayRunning(code));
    assert.match(`${code}: ${error}`, STOPPED);
  }
  await tab.assertRunning();
});

test("a link with a runaway script says so", async () => {
  const dictionary = fs.readFileSync(path.join(PROJECT, "src/replay/share_dictionary.txt"));
  const packed = deflateSync(replayRunning("while true do end"), { dictionary });
  const tab = await Tab.open(world.profile, link(`lianlian1:${packed.toString("base64").replaceAll("=", "")}.`));
  assert.match((await tab.reaches("trouble")).texts.join(" "), STOPPED);
  await tab.leave();
});
