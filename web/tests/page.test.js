import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

import * as support from "./support.js";

const { PHONE, SMALL, TARGET, Tab, codeOfLevel, movesSaved, startPlaying, until } = support;
const world = support.useChromium(test);
const linkTo = (keys, lines) => `${world.site.address}#${codeOfLevel(keys, lines)}`;
const seatComputer = (replay) => replay.replace("origin: Played,", "$& players: (Human, Computer(1)),");
const againstComputer = () => codeOfLevel("game = 'gomoku', size = 11", [], seatComputer);

/** The size of the picture as a PNG. A blank page gives a few thousand bytes. */
const detail = async (tab) => (await tab.page.screenshot()).length;
const WELL_DRAWN = 50_000;

/** Counts what the page does, in `window.counts`. */
function countCalls() {
  window.counts = { frames: 0, jobs: 0, cancelled: 0, sounds: 0 };
  const count = (type, method, name) => {
    const original = type.prototype[method];
    type.prototype[method] = function (...args) {
      window.counts[name] += 1;
      return original.apply(this, args);
    };
  };
  count(WebGLRenderingContext, "viewport", "frames");
  count(Worker, "postMessage", "jobs");
  count(Worker, "terminate", "cancelled");
  count(AudioBufferSourceNode, "start", "sounds");
  window.sources = [];
  const connect = AudioNode.prototype.connect;
  AudioBufferSourceNode.prototype.connect = function (next) {
    window.sources.push(this);
    return connect.call(this, next);
  };
}
const counts = (tab) => tab.page.evaluate(() => window.counts);

test("the computer, a hint, a review and an export each run in a worker", async () => {
  const tab = await startPlaying(world.profile, `${world.site.address}#${againstComputer()}`, { prepare: countCalls });
  const inWorker = async (work) => {
    const before = (await counts(tab)).jobs;
    await work();
    assert.ok((await counts(tab)).jobs > before, String(work));
  };
  await inWorker(async () => {
    await tab.tapCells([11, 11], [6, 6]);
    await until(async () => (await movesSaved(tab)) === 2);
  });
  await inWorker(async () => {
    await tab.tap("button.hint");
    await until(async () => Object.values(await tab.stored()).some((text) => /hint/i.test(text.split("actions")[1] ?? "")));
  });
  await tab.tap("button.pause");
  await tab.tap("button.resign");
  await inWorker(async () => {
    await tab.tap("viewer.review");
    await tab.shows("Black ahead");
  });
  await tab.tap("button.share");
  await inWorker(async () => {
    await tab.tap("share.gif");
    assert.equal(fs.readFileSync(await support.downloaded(world.downloads, ".gif"), "latin1").slice(0, 6), "GIF89a");
  });
});

test("closing Share ends the worker of its export", async () => {
  // The worker never gets its job, so it is still busy however slow or fast this machine is.
  const prepare = `Worker.prototype.postMessage = () => {}; (${countCalls})();`;
  const tab = await Tab.open(world.profile, linkTo(SMALL.keys, ["match 1 1 1 2"]), { prepare });
  await tab.tap("button.share");
  await tab.tap("share.gif");
  const before = (await counts(tab)).cancelled;
  await tab.tap("button.close");
  await tab.reaches("viewer");
  assert.equal((await counts(tab)).cancelled, before + 1);
});

test("a hidden tab pauses the game", async () => {
  const tab = await startPlaying(world.profile, linkTo(`${SMALL.keys}, time_limit = 3600`));
  await world.profile.newPage();
  await until(() => tab.page.evaluate(() => document.hidden && lianlian.describe().screen === "pause"));
});

test("a page that is frozen in the middle of a script does not trip the backstop", async () => {
  const busy = "on_start = function() for i = 1, 20000 do local text = ('x'):rep(200) end end, layout = '11'";
  const tab = await Tab.open(world.profile, world.site.address);
  const { result, readings } = await tab.page.evaluate((code) => {
    const start = performance.now();
    let readings = 0;
    performance.now = () => start + (++readings > 6 ? 3_600_000 : 0);
    return { result: lianlian.verify(code), readings };
  }, codeOfLevel(busy));
  assert.ok(readings > 7, `the clock was read only ${readings} times`);
  assert.equal(result.ok, true, result.error);
});

test("a still screen draws no frames", async () => {
  const tab = await Tab.open(world.profile, world.site.address, { prepare: countCalls });
  await until(async () => {
    const before = (await counts(tab)).frames;
    await new Promise((resolve) => setTimeout(resolve, 1500));
    return before > 0 && (await counts(tab)).frames === before;
  });
});

test("a tick of the clock draws a small patch, and the picture is the same as one that is drawn whole", async () => {
  const prepare = () => {
    const { scissor } = WebGLRenderingContext.prototype;
    WebGLRenderingContext.prototype.scissor = function (...box) {
      (window.patches ??= []).push(box[2] * box[3]);
      scissor.apply(this, box);
    };
  };
  const tab = await startPlaying(world.profile, linkTo("rows = 4, cols = 6, tiles = 4"), { prepare });
  await tab.shows("0:04");
  const areas = await tab.page.evaluate(() => window.patches);
  assert.ok(areas.at(-1) < areas[0] / 50, String(areas));

  await tab.page.keyboard.press("p");
  await tab.reaches("pause");
  const picture = () => tab.page.evaluate(() => document.getElementById("game").toDataURL());
  const still = await until(async () => {
    const before = await picture();
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return before === (await picture()) && before;
  });
  await tab.page.setViewport({ width: 700, height: 500 });
  await until(async () => (await picture()) !== still);
  await tab.page.setViewport(tab.viewport);
  await until(async () => (await picture()) === still);
});

test("the picture comes back after the WebGL context is lost", async () => {
  const tab = await Tab.open(world.profile, world.site.address);
  await tab.page.evaluate(async () => {
    const canvas = document.getElementById("game");
    window.context = canvas.getContext("webgl").getExtension("WEBGL_lose_context");
    window.context.loseContext();
    await new Promise((resolve) => canvas.addEventListener("webglcontextlost", resolve));
  });
  await tab.tap("menu.settings");
  await tab.reaches("settings");
  assert.ok((await detail(tab)) < WELL_DRAWN);
  await tab.page.evaluate(() => window.context.restoreContext());
  await until(async () => (await detail(tab)) > WELL_DRAWN);
});

test("a phone is drawn at its own pixels in both orientations, and has sound and music after the first tap", async () => {
  const viewport = { ...PHONE, deviceScaleFactor: 1.75 };
  const tab = await Tab.open(world.profile, linkTo(SMALL.keys), { viewport, prepare: countCalls });
  const size = () => tab.page.$eval("#game", (canvas) => `${canvas.width}×${canvas.height}`);
  assert.deepEqual([await size(), (await counts(tab)).sounds], ["630×1120", 0]);
  await tab.start();
  await tab.tapCells(SMALL.size, [1, 1], [1, 2]);
  await tab.page.setViewport({ ...viewport, width: 640, height: 360 });
  await until(async () => (await size()) === "1120×630");
  await tab.tapCells(SMALL.size, [1, 3], [1, 4]);
  await tab.reaches("won");
  assert.ok((await counts(tab)).sounds > 0);
  await until(() => tab.page.evaluate(() => window.sources.some((source) => source.loop && source.buffer.duration > 30)));
});

/** Puts fingers down, each at its first point, and slides them to their second. */
async function slide(tab, ...fingers) {
  const session = await tab.page.createCDPSession();
  const at = (share) => fingers.map(([[x, y], [toX, toY]], id) => ({ id, x: x + (toX - x) * share, y: y + (toY - y) * share }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const share of [0.25, 0.5, 0.75, 1]) {
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("two fingers zoom the board, and not the page", async () => {
  const tab = await startPlaying(world.profile, linkTo("rows = 16, cols = 16, tiles = 20"), { viewport: PHONE });
  const before = await tab.widget("board");
  const [x, y] = [before.x + before.width / 2, before.y + before.height / 2];
  await slide(tab, [[x - 40, y], [x - 80, y]], [[x + 40, y], [x + 80, y]]);
  // The board already fills the width, and the widget is the part that shows.
  await until(async () => (await tab.widget("board")).height > 1.1 * before.height);
  assert.equal(await tab.page.evaluate(() => visualViewport.scale), 1);
});

test("a swipe makes a move", async () => {
  const code = support.recordedCode(["games/2048", "--seed", "1"]);
  const tab = await startPlaying(world.profile, `${world.site.address}#${code}`, { viewport: PHONE });
  const { x, y, width, height } = await tab.widget("board");
  const [left, right] = [0.2, 0.8].map((share) => [x + width * share, y + height / 2]);
  await slide(tab, [left, right]);
  await slide(tab, [right, left]);
  await until(async () => (await movesSaved(tab)) > 0);
});

test("a Chinese browser gets Chinese, and a field takes composed text", async () => {
  const prepare = () => Object.defineProperty(navigator, "language", { value: "zh-CN" });
  const tab = await Tab.open(world.profile, world.site.address, { prepare });
  await tab.shows("设置");
  await tab.tap("menu.replays");
  await tab.tap("library.search");
  await until(() => tab.page.evaluate(() => document.activeElement.id === "text"));
  const session = await tab.page.createCDPSession();
  await session.send("Input.imeSetComposition", { text: "xiongmao", selectionStart: 8, selectionEnd: 8 });
  await session.send("Input.insertText", { text: "熊猫" });
  const { texts } = await tab.look();
  assert.ok(texts.includes("熊猫"), String(texts));
});

test("a site that was visited works offline, and can be added to the home screen", async () => {
  const tab = await Tab.open(world.profile, world.site.address);
  await until(() => tab.page.evaluate(() => navigator.serviceWorker.controller !== null));
  const { installabilityErrors } = await (await tab.page.createCDPSession()).send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter((error) => error.errorId !== "in-incognito"), []);
  const link = linkTo(SMALL.keys);
  await tab.page.close();
  world.site.close();
  await (await startPlaying(world.profile, link)).winSmall();
});

test("a site whose game is missing says so", async () => {
  const folder = support.folderWith({ "index.html": fs.readFileSync(path.join(TARGET, "site/index.html")) });
  const page = await world.profile.newPage();
  await page.goto((await support.serve(folder)).address);
  await until(async () => /could not be loaded.*404/s.test(await page.$eval("#notice", (notice) => notice.innerText)));
});

test("the single file plays from disk, with workers and storage, and asks for nothing else", async () => {
  const file = path.join(support.newFolder(), "game.html");
  fs.copyFileSync(path.join(TARGET, "lianlian.html"), file);
  const tab = await startPlaying(world.profile, `${pathToFileURL(file)}#${againstComputer()}`);
  await tab.tapCells([11, 11], [6, 6]);
  await until(async () => (await movesSaved(tab)) === 2);
  assert.deepEqual(await tab.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name)), []);
});

test("a page that is built with a pack opens on it", async () => {
  const folder = support.folderWith({
    "trip/a.lua": "return { name = 'By the lake', layout = '11' }",
    "trip/b.lua": "return { name = 'Up the hill', layout = '11' }",
    "pond.lua": `return { ${SMALL.keys} }`,
  });
  const several = await support.serve(path.join(support.assemble([path.join(folder, "trip")]).output, "site"));
  await (await Tab.open(world.profile, several.address)).shows("Up the hill");

  const single = pathToFileURL(path.join(support.assemble([path.join(folder, "pond.lua")]).output, "lianlian.html"));
  const tab = await startPlaying(world.profile, single.href);
  assert.equal(await tab.page.title(), "Pond · Lianlian");
  await tab.winSmall();
});

test("a pack with an error is refused with its file and line", () => {
  const folder = support.folderWith({ "trip/a.lua": "return {}", "trip/b.lua": "return {\n  rowz = 4 }" });
  const { status, stderr, output } = support.assemble([path.join(folder, "trip")]);
  assert.match(stderr, /rowz.*b\.lua:2/s);
  assert.deepEqual([status, fs.readdirSync(output)], [1, []]);
});
