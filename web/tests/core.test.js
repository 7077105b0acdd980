// The module's core, which is all that a visitor has at first. web/tools/later_code.js says what it lacks.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { encode, startGame } from "../src/game.js";
import { applyPatch } from "../src/patch.js";
import { split } from "../tools/split.js";
import { Player, parts, startCore } from "./headless.js";
import { MODULE, PROJECT, codeOfLevel, desktop, recordedCode } from "./support.js";

/** It needs the decoder of Ogg Vorbis. */
const WITH_RECORDED_SOUNDS = "moon_rabbit";

const dealOf = (level) => recordedCode([level, "--seed", "1"]);

test("the core and its patch give the whole module", async () => {
  const whole = applyPatch(parts.core, new Uint8Array(parts.patch).buffer);
  const unsplit = split(fs.readFileSync(MODULE), ["no_such_crate"]);
  assert.equal(Buffer.compare(whole, applyPatch(unsplit.core, new Uint8Array(unsplit.patch).buffer)), 0);

  const icon = async (bytes) => (await startGame(await WebAssembly.compile(bytes), () => {})).tell({ type: "icon", size: 32 });
  assert.deepEqual(await icon(whole), await icon(fs.readFileSync(MODULE)));
  assert.ok(parts.core.length < 0.8 * whole.length);
});

test("the core opens a link to each shipped level with no recorded sound, and takes clicks on its board", async () => {
  const listed = desktop(["list", "--json"]).trim().split("\n").map(JSON.parse);
  const levels = listed.filter(({ type, pack }) => type === "level" && pack !== WITH_RECORDED_SOUNDS);
  assert.ok(levels.length > 100);
  const player = await Player.start();
  for (const { id } of levels) {
    assert.notEqual(player.play(dealOf(id)).screen, "menu", id);
    for (const across of [0.3, 0.5, 0.7]) player.click("board", across, 0.7);
    player.click("button.pause");
    assert.equal(player.leave().screen, "menu", id);
  }
});

test("the core makes the music and a hint for tiles", async () => {
  const player = await Player.start();
  // A dealt board comes with its solution, so a hint needs the solver only on one that is laid out.
  assert.equal(player.play(codeOfLevel("layout = '1231\\n3244'")).screen, "play");
  const before = player.jobs.length;
  player.click("button.hint");
  assert.ok(player.jobs.length > before);
  const inWorker = await startCore();
  for (const { entry, bytes } of player.jobs) assert.notEqual(inWorker({ type: "runJob", entry }, bytes), "");
});

test("the core shows an invitation, and continues and replays a stored game", async () => {
  const player = await Player.start();
  for (const link of ["#link=http://127.0.0.1:8737/r/dahcitxbz794der2", "#link=https%3A%2F%2Fexample.org%2Fr%2Fdahcitxbz794der2"]) {
    player.tell({ type: "openLink", text: link });
    assert.equal(player.send().screen, "name");
    player.leave();
  }
  player.play(codeOfLevel("layout = '1122'"));
  for (const across of [0.1, 0.4]) player.click("board", across);
  player.leave();
  assert.match(player.click("menu.continue").screen, /play|pause/);
  player.leave();
  player.click("menu.replays");
  assert.equal(player.click("replay").screen, "viewer");
});

test("the core verifies every replay of the corpus", async () => {
  const [tell, corpus] = [await startCore(), path.join(PROJECT, "tests/data/corpus")];
  const replays = fs.readdirSync(corpus).filter((name) => name.endsWith(".ron"));
  assert.ok(replays.length > 10);
  for (const name of replays) {
    const text = encode(fs.readFileSync(path.join(corpus, name), "utf8"));
    assert.equal(JSON.parse(tell({ type: "verify" }, text)).ok, true, name);
  }
});
