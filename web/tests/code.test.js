// The code editor, in a real browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { stepsOf } from "../src/code/steps.js";
import { Pane, tapInList } from "./pane.js";
import * as support from "./support.js";

const { PHONE, PROJECT, TARGET, Tab, codeOfLevel, folderWith, until } = support;
const world = support.useChromium(test);
const POND = "\n  api = 3,\n  name = 'Pond',\n  layout = '112233',\n";
const DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="red"/></svg>';

/** Opens a link to a small level, and then its code. */
async function openPond(options = {}) {
  const tab = await support.startPlaying(world.profile, `${world.site.address}#${codeOfLevel(POND)}`, options);
  await tab.tap("button.pause");
  await tab.tap("code.see");
  const pane = new Pane(tab);
  await pane.says("#codeStatus", options.status ?? "The code runs.");
  await tab.reaches("play");
  return pane;
}

test("errors, print, completion, help and Check", async () => {
  const pane = await openPond();
  await pane.replace("layout", "layuot");
  await pane.says("#codeProblems", "Line 4: unknown key layuot");
  await pane.says(".cm-lintRange-error", "layuot");
  await pane.tab.shoot("code-error");
  await pane.withControl("z");
  await pane.holds("layout");

  await pane.select("'112233',");
  await pane.keyboard.press("End");
  await pane.keyboard.type("\non_mat");
  await pane.says(".cm-completionInfo", "on_match = function(game, match)");
  await pane.tab.shoot("code-completion");
  // CodeMirror ignores a key that comes too soon for the list to have been seen.
  await new Promise((resolve) => setTimeout(resolve, 200));
  await pane.keyboard.press("Tab");
  await pane.keyboard.type("print(match.");
  await pane.says(".cm-completionLabel", "turns");
  await pane.keyboard.type("kind");
  await pane.settles();
  await pane.keyboard.press("F1");
  await pane.says("#codeHelp", "kind: integer");
  await pane.tab.tapCells([1, 6], [1, 5], [1, 6]);
  await pane.says("#codeOutput", ":6] 3");
  await pane.press("check");
  await pane.says("#codeFindings", "A bot won 20 of 20 deals");
  await pane.press("save");
  await pane.says("#code select", "pack.ron");
  await pane.page.select("#code select", "pack.ron");
  await pane.holds("format");
  await pane.replace('"pond"', '"pond", "lake"');
  await pane.press("save");
  await pane.press("check");
  await pane.says("#codeProblems", "this pack has no level lake");
  await pane.tab.shoot("code-check");
});

test("an endless loop is marked, the game goes on, and its text survives a reload and a second tab", async () => {
  const pane = await openPond();
  await pane.replace("return", "while true do end\nreturn");
  await pane.says("#codeProblems", "Line 1: the script ran past the limit");
  await pane.tab.tapCells([1, 6], [1, 1], [1, 2]);
  await pane.tab.shows("100");
  await pane.tab.reload();
  await pane.holds("while true do end");
  await pane.says("#codeStatus", "The game cannot start.");

  const second = new Pane(await Tab.open(world.profile, world.site.address));
  await second.tab.tap("editor.menu");
  await second.tab.tap("editor.draft");
  await second.holds("while true do end");
  await second.replace("while true do end", "-- Second.");
  await second.tab.reaches("play");
  await pane.page.bringToFront();
  await pane.replace("while true do end", "-- First.");
  await pane.tab.reaches("play");
  const drafts = async () => Object.entries(await pane.tab.stored()).flatMap(([file, text]) => (file.includes("/drafts/") ? text : []));
  await until(async () => {
    const all = await drafts();
    return all.length === 2 && ["-- First.", "-- Second."].every((words) => all.some((text) => text.includes(words)));
  });
});

test("a loop that a move leads into is stopped and marked, and a tab that crashes has lost nothing", async () => {
  const pane = await openPond();
  await pane.replace("name = 'Pond',", "on_match = function() while true do end end,");
  await pane.settles();
  await pane.tab.tapCells([1, 6], [1, 1], [1, 2]);
  await pane.says("#codeProblems", "Line 3: the script ran past the limit");
  await pane.replace("while true do end", "print('mended')");
  await pane.says("#codeStatus", "Moves kept: 1 of 1");
  // With its timers stopped, the pane never hands these letters to the game.
  await pane.page.evaluate(() => (window.setTimeout = () => 0));
  await pane.keyboard.type(" -- last");
  const crashed = new Promise((resolve) => pane.page.once("error", resolve));
  (await pane.page.createCDPSession()).send("Page.crash").catch(() => {});
  await crashed;

  const next = new Pane(await Tab.open(world.profile, world.site.address));
  await next.tab.tap("editor.menu");
  await next.tab.tap("editor.draft");
  await next.holds("print('mended') -- last");
  await until(() => next.page.evaluate(() => !Object.keys(localStorage).some((key) => key.includes("/typing/"))));
  await next.press("undo");
  await next.press("undo");
  await next.holds("while true do end");
});

test("a dropped picture is used, and painting and typing share one undo", async () => {
  const pane = await openPond();
  await pane.replace("name = 'Pond',", "faces = { HERE },");
  await pane.replace("HERE", " ");
  await pane.drop(path.join(folderWith({ "Red dot.svg": DOT }), "Red dot.svg"));
  await pane.says("#codePreview", "art/red_dot.svg");
  await pane.tab.shoot("code-picture");
  await pane.press("insert");
  await pane.holds('{ picture = "art/red_dot.svg" }');
  await pane.drop(path.join(folderWith({ "notes.txt": "" }), "notes.txt"));
  await pane.says("#codeRefusal", "Only pictures, sounds and Lua files");

  await pane.press("paint");
  await pane.tab.reaches("editor");
  await pane.tab.tap("editor.erase");
  await pane.tab.tapCells([1, 6], [1, 1]);
  await pane.holds(".12233");
  await pane.tab.shoot("code-painting");
  await pane.press("undo");
  await pane.holds("112233");
  await pane.press("save");
  await until(async () => (await pane.tab.stored())["/home/mods/my-levels/art/red_dot.svg"] === DOT);
});

test("each step of each tutorial runs, and the reader's own changes stay", async () => {
  const tab = await Tab.open(world.profile, world.site.address);
  const pane = new Pane(tab);
  await tab.tap("editor.menu");
  for (const [card, page] of [["code.level_tutorial", "modding"], ["code.game_tutorial", "board-games"]]) {
    await tapInList(tab, card);
    const steps = stepsOf(fs.readFileSync(path.join(PROJECT, `docs/making/${page}.md`), "utf8"));
    for (const [index, { title, code }] of steps.entries()) {
      if (index > 0) await pane.press("nextStep");
      await pane.says("#tutorial summary", title);
      await pane.settles();
      await until(async () => Object.values(await tab.stored()).some((text) => text.includes(JSON.stringify(code).slice(-60))));
      assert.deepEqual([await pane.read("#codeProblems"), await pane.read("#codeStatus")], ["", "The code runs."]);
      if (index === 1) await pane.tab.shoot(`code-tutorial-${page}`);
    }
    if (page === "board-games") break;
    await pane.press("leave");
    await tab.tap("editor.discard");
  }
  await pane.replace("Frog", "Toad");
  await pane.press("earlierStep");
  await tab.reload();
  await pane.says("#tutorial summary", "Step 5 of 6");
  await pane.select("Toad");
  await pane.holds("Toad");
});

test("on a phone in Chinese, the code and the game are two tabs", async () => {
  const prepare = () => Object.defineProperty(navigator, "language", { value: "zh-CN" });
  const pane = await openPond({ viewport: PHONE, prepare, status: "代码可以运行" });
  await pane.replace("112233", "1122x");
  await pane.says("#codeTabs", "代码（有错误）");
  await pane.tab.shoot("code-phone");
  await pane.replace("1122x", "11");
  await pane.settles();
  await pane.press("gameTab");
  await pane.tab.shoot("code-phone-game");
  await pane.tab.tapCells([1, 2], [1, 1], [1, 2]);
  await pane.tab.reaches("won");
  await pane.press("codeTab");
  await pane.press("leave");
  await pane.tab.tap("editor.discard");
  await until(() => pane.page.evaluate(() => document.getElementById("game").clientHeight === innerHeight));
});

test("the pane works by keyboard alone, and axe finds nothing wrong with it", async () => {
  const pane = await openPond();
  const focused = () => pane.page.evaluate(() => (document.activeElement.closest("#code") ? document.activeElement.name || document.activeElement.role : "game"));
  assert.equal(await focused(), "textbox");
  await pane.keyboard.press("F6");
  await until(async () => (await focused()) === "game");
  await pane.keyboard.press("F6");
  await pane.replace("layout", "layuot");
  await pane.says("#codeProblems", "layuot");
  await pane.keyboard.press("Escape");
  for (const next of ["group", "problem"]) {
    await pane.keyboard.press("Tab");
    assert.equal(await focused(), next);
  }
  await pane.keyboard.press("Enter");
  assert.equal(await focused(), "textbox");

  await pane.page.addScriptTag({ path: path.join(PROJECT, "web/node_modules/axe-core/axe.min.js") });
  const { violations } = await pane.page.evaluate(() => window.axe.run("#code"));
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`), []);
});

test("the single file has the editor, and Copy to my mods opens the copy in it", async () => {
  const tab = await Tab.open(world.profile, pathToFileURL(path.join(TARGET, "lianlian.html")).href);
  const pane = new Pane(tab);
  await tab.tap("menu.mods");
  await tab.tap("mods.copy");
  await pane.says("#codeStatus", "The code runs.");
  await pane.page.select("#code select", "pack.ron");
  await pane.holds("format");
});
