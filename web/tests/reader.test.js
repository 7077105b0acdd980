// The page as a screen reader has it. These tests look only at Chromium's accessibility tree, and press only keys.

import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import * as hooks from "node:test";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { PHONE, Tab, codeOfLevel, recordedCode, until, useChromium } from "./support.js";

const world = useChromium(hooks);
const AXE = fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
/** Software draws the canvas, so a small one is quicker. */
const SMALL_WINDOW = { width: 640, height: 480 };

/** Somebody who cannot see the canvas. */
class Listener {
  static async open(code = "", options = {}) {
    const tab = await Tab.open(world.profile, world.site.address + (code && `#${code}`), { viewport: SMALL_WINDOW, ...options });
    return Object.assign(new Listener(), { tab, page: tab.page, session: await tab.page.createCDPSession() });
  }

  /** Every node that is not ignored, in reading order, each with its properties and the text within it. */
  async tree() {
    await this.tab.assertRunning();
    const { nodes } = await this.session.send("Accessibility.getFullAXTree");
    const byId = new Map(nodes.map((node) => [node.nodeId, node]));
    const flatten = (node) => {
      const within = (node.childIds ?? []).flatMap((id) => (byId.has(id) ? flatten(byId.get(id)) : []));
      if (node.ignored) return within;
      const properties = Object.fromEntries(node.properties.map(({ name, value }) => [name, value.value]));
      const texts = within.filter(({ role }) => role === "StaticText").map(({ name }) => name);
      const { role, name, value, description, backendDOMNodeId: id } = node;
      return [{ ...properties, id, role: role.value, name: name?.value, value: value?.value, description: description?.value, texts }, ...within];
    };
    return flatten(nodes[0]).slice(1);
  }

  #until(pick) {
    const describe = async () => JSON.stringify((await this.tree()).map(({ role, name }) => `${role} ${name}`));
    return until(async () => pick(await this.tree()), describe);
  }

  find(role, name = /./) {
    return this.#until((tree) => tree.find((node) => node.role === role && name.test(node.name)));
  }

  focused() {
    return this.#until((tree) => tree.find((node) => node.focused));
  }

  async cells() {
    return (await this.tree()).filter(({ role }) => role === "gridcell");
  }

  /** What the live region holds. */
  async news() {
    return (await this.tree()).find(({ role, live }) => role === "log" && live === "polite").texts;
  }

  hears(words) {
    return this.#until((tree) => tree.find(({ role }) => role === "log").texts.findLast((text) => words.test(text)));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async tabTo(name) {
    for (let presses = 0; presses < 40; presses++) {
      if (name.test((await this.focused()).name)) return;
      await this.press("Tab");
    }
    assert.fail(`Tab never reaches ${name}`);
  }

  /** Does to a node what a screen reader does: `focus` or `click`. */
  async act(node, action) {
    const { object } = await this.session.send("DOM.resolveNode", { backendNodeId: node.id });
    await this.session.send("Runtime.callFunctionOn", { objectId: object.objectId, functionDeclaration: `function () { this.${action}(); }` });
  }

  /** Gets past the card that opens a level, if it has one. */
  async start() {
    const isReady = ({ focused, role, name }) => focused && (role === "gridcell" || name === "Start");
    if ((await this.#until((tree) => tree.find(isReady))).role === "button") await this.press("Enter");
    await this.find("gridcell");
  }

  /** Walks over plain squares with the arrow keys. */
  async walkTo(row, column) {
    const [fromRow, fromColumn] = placeOf((await this.focused()).name);
    const steps = (count, back, on) => Array(Math.abs(count)).fill(count < 0 ? back : on);
    await this.press(...steps(row - fromRow, "ArrowUp", "ArrowDown"), ...steps(column - fromColumn, "ArrowLeft", "ArrowRight"));
    assert.deepEqual(placeOf((await this.focused()).name), [row, column]);
  }

  async assertAxeFindsNothing() {
    await this.page.evaluate(AXE);
    const { violations, passes } = await this.page.evaluate(() => window.axe.run());
    assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), []);
    assert.ok(passes.length > 10);
  }
}

const placeOf = (name) => name.match(/row (\d+), column (\d+)/).slice(1).map(Number);

test("the menus have roles, names and values, and axe finds nothing wrong with them", async () => {
  const player = await Listener.open();
  await player.find("heading", /^Lianlian$/);
  await player.assertAxeFindsNothing();
  for (const name of [/^Campaign/, /^Board games/, /^Daily/, /^Replays/, /^Mods/, /^Statistics/]) {
    await player.act(await player.find("button", name), "click");
    await player.find("button", /^Back$/);
    await player.assertAxeFindsNothing();
    await player.press("Escape");
  }

  await player.tabTo(/^Settings$/);
  await player.press("Enter");
  await player.hears(/^Settings$/);
  await player.assertAxeFindsNothing();
  assert.ok(!(await player.tree()).some(({ role, name }) => role === "button" && /^Campaign/.test(name)), "the menu is gone");

  const toggle = await player.find("switch");
  await player.act(toggle, "click");
  const toggled = await player.focused();
  assert.deepEqual([toggled.id, toggled.checked], [toggle.id, String(toggle.checked !== "true")]);

  await player.act(await player.find("slider", /^Language/), "focus");
  await player.press("ArrowRight");
  // The tree, as this protocol gives it, has an empty `valuetext`.
  const valueText = await player.page.evaluate(() => document.activeElement.ariaValueText);
  assert.deepEqual([(await player.focused()).texts, valueText], [["English"], "English"]);
  await player.press("ArrowRight");
  await player.find("heading", /^设置$/);
  assert.equal(await player.page.evaluate(() => document.documentElement.lang), "zh");
});

test("a link level is won by the keys, from what is said of its tiles", async () => {
  const player = await Listener.open(codeOfLevel("name = '<i>Pond</i>', layout = { '123', '312' }"));
  await player.start();
  await player.find("heading", /^<i>Pond<\/i>$/);
  assert.equal(await player.page.$("main i"), null);
  await player.assertAxeFindsNothing();

  for (let tries = 0; tries < 12; tries++) {
    const tiles = (await player.cells()).filter(({ name }) => !name.startsWith("Empty"));
    if (tiles.length === 0) break;
    const { name } = tiles[tries % tiles.length];
    await player.walkTo(...placeOf(name));
    await player.press("Enter");
    assert.equal((await player.focused()).selected, true);
    const partner = placeOf(await player.hears(/^Matches: /));
    await player.press("j");
    const reached = (await player.focused()).name;
    assert.deepEqual([reached.split(",")[0], placeOf(reached)], [name.split(",")[0], partner]);
    await player.press("Enter");
    // A pair that no link joins leaves its second tile selected.
    if ((await player.cells()).some(({ selected }) => selected)) await player.press("Escape");
  }
  await player.hears(/^Matched \w+\. Pairs left: 0$/);
  await player.find("button", /^Replay$/);
  await player.hears(/^Score: 300$/);
  await player.assertAxeFindsNothing();
});

test("Gomoku is played to its end against the computer, whose moves are announced", async () => {
  const player = await Listener.open(codeOfLevel("api = 3, game = 'gomoku', size = 9, opponent = 1"));
  await player.start();
  await player.assertAxeFindsNothing();
  for (let moves = 1; !(await player.news()).includes("White wins"); moves++) {
    // No five points of these are in a line.
    const isHarmless = ({ name }) => name.startsWith("Empty") && placeOf(name)[1] % 4 !== 0 && placeOf(name)[0] % 4 !== 0;
    await player.walkTo(...placeOf((await player.cells()).find(isHarmless).name));
    await player.press("Enter");
    const whites = async () => (await player.cells()).filter(({ name }) => name.startsWith("White"));
    await until(async () => (await whites()).length === moves);
    const last = (await whites()).find(({ name }) => name.endsWith("last move"));
    assert.deepEqual(placeOf(await player.hears(/^White: /)), placeOf(last.name));
  }
  await player.find("button", /^Rematch/);
  await player.assertAxeFindsNothing();
});

/** Hexagons, a hand that only its owner sees, a die, and a choice. Whoever has played their hand wins. */
const PARTY = `api = 3, game = "board", name = "Party", players = 2, opponent = 1, grid = "hex", rows = 3, cols = 3,
  faces = { "Ant", "Bee", "Cow", "Doe" },
  zones = { { id = "hand", size = 2, shape = "fan", owner = "each", seen_by = "owner" } },
  choices = { { id = "loud", name = "Loudly" }, { id = "soft", name = "Softly" } },
  on_start = function(game) for kind = 1, 4 do game:fill(game:zone("hand", (kind + 1) // 2), kind) end end,
  moves = function(game)
    local moves = {}
    for _, from in ipairs(game:zone("hand")) do
      for _, to in ipairs(game:empty_cells()) do
        for _, choice in ipairs(to.row <= 3 and { "loud", "soft" } or {}) do moves[#moves + 1] = { from = from, to = to, choice = choice } end
      end
    end
    return moves
  end,
  play = function(game, move)
    game:move(move.from, move.to)
    game:roll(6)
    if #game:zone("hand") == 0 then game:win(game:player()) end
  end`;

test("a Lua game with hexagons, hands, choices and dice is won, and the other hand is never told", async () => {
  const player = await Listener.open(codeOfLevel(PARTY));
  await player.start();
  await player.assertAxeFindsNothing();
  assert.doesNotMatch(await player.page.$eval("main", (main) => main.outerHTML), /Cow|Doe/);
  for (const round of [1, 2]) {
    await until(async () => (await player.cells()).some(({ name }) => name.endsWith("can move")));
    if (!(await player.focused()).name.endsWith("can move")) await player.press("j");
    await player.press("Enter", "j");
    assert.match((await player.focused()).name, /^Empty, row \d, column \d, can go here$/);
    await player.press("Enter");
    await player.tabTo(/^Softly$/);
    await player.press("Enter");
    await player.hears(/: (Ant|Bee), .*hand to row \d, column \d, Softly$/);
    await player.hears(/ rolls \d$/);
    if (round === 1) await player.hears(/: (Cow|Doe), .*hand to row \d, column \d/);
  }
  await player.hears(/ wins$/);
  assert.equal(new Set((await player.page.$eval("main", (main) => main.outerHTML)).match(/Cow|Doe/g)).size, 1);
});

test("a cell is pressed from the tree, and a finger still reaches the canvas under the mirror", async () => {
  const player = await Listener.open(recordedCode(["games/hex", "--seed", "1"]), { viewport: PHONE });
  await player.tab.tap("button.start");
  await player.act(await player.find("gridcell", /^Empty, row 1, column 2, red area/), "click");
  await player.find("gridcell", /^Red, row 1, column 2/);
  await player.tab.tap("button.pause");
  await player.find("heading", /^Paused/);
  assert.deepEqual(await player.cells(), []);
});

test("a text field is named, and tells what has been typed", async () => {
  const player = await Listener.open();
  await player.act(await player.find("button", /^Replays/), "click");
  const { name } = await player.find("textbox");
  await player.act(await player.find("textbox"), "focus");
  await player.page.keyboard.type("cats");
  await player.press("Backspace");
  await player.hears(/^s$/);
  const typedIn = await player.focused();
  assert.deepEqual([typedIn.role, typedIn.name, typedIn.description], ["textbox", name, "cat"]);
  await player.assertAxeFindsNothing();
  await player.press("Tab");
  assert.equal((await player.focused()).role, "button");
});

test("the mirror is not touched while the screen is still, nor by a pointer that passes over it", async () => {
  const player = await Listener.open();
  await player.act(await player.find("button", /^Settings/), "click");
  await player.find("switch");
  await player.page.evaluate(() => {
    window.changes = 0;
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver((records) => (window.changes += records.length)).observe(document.querySelector("main"), everything);
  });
  await player.page.mouse.move(320, 400, { steps: 8 });
  await sleep(300);
  assert.equal(await player.page.evaluate(() => window.changes), 0);
});

test("Tab leaves the game at either end, and comes back at the other", async () => {
  const player = await Listener.open(codeOfLevel("layout = '1122'"));
  await player.start();
  const outside = (label) => `<button aria-label="${label}"></button>`;
  await player.page.$eval("main", (main, before, after) => {
    main.insertAdjacentHTML("beforebegin", before);
    main.insertAdjacentHTML("afterend", after);
  }, outside("Before"), outside("After"));
  const stepBack = async () => {
    await player.page.keyboard.down("Shift");
    await player.press("Tab");
    await player.page.keyboard.up("Shift");
    await player.tab.look();
    return player.focused();
  };
  assert.equal((await stepBack()).name, "Before");
  await player.press("Tab");
  await player.tab.look();
  assert.equal((await player.focused()).role, "gridcell");
  await player.tabTo(/^After$/);
  assert.equal((await stepBack()).name, "Pause");
  await player.press("Enter");
  await player.find("button", /^Resume$/);
});
