// What the code editor reads: the definitions, half-typed Lua, and the tutorials. These need no browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { Definitions, signatureOf } from "../src/code/definitions.js";
import { stepsOf } from "../src/code/steps.js";
import { memberAt, suggestionsAt } from "../src/code/suggestions.js";

const read = (file) => fs.readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");
const SOURCE = read("scripts/lianlian.d.lua");
const DEFINITIONS = new Definitions(SOURCE);
const PATHS = ["my-level.lua", "lib/rules.lua", "art/dot.svg", "sounds/pop.ogg"];

/** What is offered at the `|`. */
function offered(script) {
  const found = suggestionsAt(DEFINITIONS, script.replace("|", ""), script.indexOf("|"), PATHS);
  return found && [...found.members.map(({ name }) => name), ...found.words];
}

test("every method and every key of a level is read, with its help", () => {
  const methods = DEFINITIONS.membersOf("Game").filter(({ isMethod }) => isMethod);
  assert.deepEqual(methods.map(({ name }) => name), [...SOURCE.matchAll(/^function Game:(\w+)/gm)].map(([, name]) => name));
  assert.deepEqual([...methods, ...DEFINITIONS.membersOf("BoardGame|Modifier")].filter(({ help }) => !help), []);
  assert.equal(signatureOf(DEFINITIONS.member("Game", "tiles")), "game:tiles(kind, region): Tile[]");
  assert.equal(signatureOf(DEFINITIONS.member("Level", "can_match")), "can_match = function(game, match)");
  assert.deepEqual(new Definitions(SOURCE.replaceAll("\n", "\r\n")).membersOf("Game"), DEFINITIONS.membersOf("Game"));
});

test("what is offered goes by the place", () => {
  for (const [script, wanted, unwanted] of [
    ["return { |", "gravity", "moves"],
    ["return { game = 'board', -- A comment {\n |", "moves", "size_of"],
    ["return campaign({ modifier = 'a', | })", "setup", "layout"],
    ["return { buttons = { { id = 'a', | } } }", "aim", "layout"],
    ["return { gravity = '|' }", "in_vertical", "snow"],
    ["return { buttons = { { aim = \"|", "tile", "down"],
    ["return { on_match = function(g, m) g:| end }", "add_score", "vars"],
    ["return { on_match = function(g, m) if m.from.| end }", "row", "turns"],
    ["return { on_start = function(game) end, |", "on_win", "local"],
    ["return { on_start = function(game) local a, |", "local", "on_win"],
    ["for _, piece in ipairs(game:tiles()) do print(piece.|", "kind", "turns"],
    ["game:add_allowance('|", "hints", "down"],
    ["local streak = 0; math.|", "floor", "streak"],
    ["local streak = 0; |", "streak", "floor"],
    ["require('|", "rules", "my-level"],
    ["return { faces = { { picture = '|", "art/dot.svg", "sounds/pop.ogg"],
    ["game:sound('|", "sounds/pop.ogg", "art/dot.svg"],
  ]) {
    assert.ok(offered(script).includes(wanted) && !offered(script).includes(unwanted), `${script}: ${offered(script)}`);
  }
  assert.deepEqual(["-- game:|", "return { layout = [[ |"].map(offered), [null, null]);
  assert.deepEqual(memberAt(DEFINITIONS, "game:roll(6)", 7), { member: DEFINITIONS.member("Game", "roll"), from: 5, to: 9 });
});

test("a tutorial has the same steps in both languages, each with a whole file and no commands", () => {
  for (const name of ["modding", "board-games"]) {
    const [english, chinese] = ["md", "zh.md"].map((ending) => stepsOf(read(`docs/making/${name}.${ending}`)));
    const shape = ({ file, addition }) => [file, addition === null];
    assert.ok(english.length >= 5);
    assert.deepEqual(chinese.map(shape), english.map(shape));
    for (const { paragraphs, code, addition } of [...english, ...chinese]) {
      assert.ok(code.endsWith("}\n") && code.includes(addition ?? "return {"), code);
      assert.ok(paragraphs.length > 0 && !/```|\]\(/.test(paragraphs.join()), paragraphs.join());
    }
  }
});

test("no mutant of what the editor reads makes it fail", () => {
  let seed = 1;
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const PIECES = ["{", "}", "(", ")", "[[", "--", "'", '"', ".", ":", "\\", "\n", "end", "function", "constructor.", "猫", "```", "---@alias A A|"];
  const mutate = (text) => {
    const at = below(text.length);
    return text.slice(0, at) + PIECES[below(PIECES.length)] + text.slice(at + below(30));
  };
  const [script, page] = [read("scripts/games/reversi.lua"), read("docs/making/board-games.md")];
  let answered = 0;
  for (let round = 0; round < 1000; round++) {
    const [mutant, place] = [mutate(mutate(script)), below(script.length)];
    const definitions = round % 20 === 0 ? new Definitions(mutate(SOURCE)) : DEFINITIONS;
    answered += Number(suggestionsAt(definitions, mutant, place, PATHS) !== null);
    const found = memberAt(definitions, mutant, place);
    if (found) assert.equal(mutant.slice(found.from, found.to), found.member.name);
    assert.ok(stepsOf(mutate(page)).every(({ code }) => typeof code === "string"));
  }
  assert.ok(answered > 500, String(answered));
});
