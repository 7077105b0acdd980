// The computer learns a game in a browser's worker.

import assert from "node:assert/strict";
import test from "node:test";

import { Tab, until, useChromium } from "./support.js";

const world = useChromium(test);

test("a course runs to its verdict, and a file is stored exactly if the verdict says so", async () => {
  const tab = await Tab.open(world.profile, world.site.address);
  await tab.tap("editor.menu");
  await tab.tap("button.next_page");
  await tab.tap("editor.start_hexagons");
  await tab.tap("learning.title");
  await tab.shows("against itself for a minute");
  await tab.widget("learning.again");
  const verdict = (await tab.look()).texts.join(" ");
  assert.match(verdict, /Against the plain search it scores \d+% ± \d+ in [1-9]\d* games/);
  const isStored = async () => Object.keys(await tab.stored()).some((name) => name.endsWith(".learned"));
  await until(async () => (await isStored()) === verdict.includes("is saved"));
});
