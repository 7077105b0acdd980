import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import * as support from "./support.js";

const { PHONE, Tab, codeOfLevel, startPlaying, until } = support;
const world = support.useChromium(test);

test("composed text shows at once, is typed once, and stays when the player taps elsewhere", async () => {
  const tab = await Tab.open(world.profile, world.site.address, { viewport: PHONE });
  await tab.tap("menu.replays");
  await tab.tap("library.search");
  await until(() => tab.page.evaluate(() => document.activeElement.id === "text"));
  const session = await tab.page.createCDPSession();
  const compose = (text) =>
    session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  const holds = (text) => until(async () => (await tab.look()).texts.includes(text), async () => (await tab.look()).texts);

  await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "x", code: "KeyX", windowsVirtualKeyCode: 229 });
  await compose("x");
  await compose("xiong");
  await holds("xiong");
  await session.send("Input.insertText", { text: "熊" });
  await compose("mao");
  await holds("熊mao");
  await tab.tapAt(PHONE.width / 2, PHONE.height - 150);
  await until(() => tab.page.evaluate(() => document.activeElement.id !== "text"));
  await holds("熊mao");
});

test("a pinch whose first finger has moved places no stone", async () => {
  const seatComputer = (replay) => replay.replace("origin: Played,", "$& players: (Human, Computer(1)),");
  const link = `${world.site.address}#${codeOfLevel("game = 'gomoku', size = 11", [], seatComputer)}`;
  const tab = await startPlaying(world.profile, link, { viewport: PHONE });
  const board = await tab.widget("board");
  const [x, y] = [board.x + board.width / 2, board.y + board.height / 2];
  const session = await tab.page.createCDPSession();
  const touch = (type, ...across) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: across.map((by, id) => ({ x: x + by, y, id })) });
  await touch("touchStart", 0);
  await touch("touchMove", -20);
  await sleep(200);
  await touch("touchStart", -20, 40);
  await touch("touchMove", -60, 80);
  await touch("touchEnd");
  await until(async () => (await tab.widget("board")).height > board.height);
  assert.ok((await tab.look()).texts.includes("Move 1"));
});
