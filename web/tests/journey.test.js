// From an empty profile to a game with one's own rules and pictures, played against a friend's phone.

import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";

import { Pane, tapInList } from "./pane.js";
import * as support from "./support.js";
import { giveName, startServer } from "./together.js";

const { PHONE, Tab, folderWith, until } = support;
const world = support.useChromium(test);
const CHESS = [8, 8];
/** No screen of the game has these. */
const COLOURS = [[255, 0, 255], [0, 255, 255], [0, 0, 255], [0, 255, 0], [128, 0, 255], [0, 96, 0]];
const PLACE = "Ann at 51.5N";

/** A JPEG of one colour, with EXIF data that turns it and names a place. */
async function photo(tab, colour, [width, height]) {
  const paint = async (colour, width, height) => {
    const canvas = new OffscreenCanvas(width, height);
    Object.assign(canvas.getContext("2d"), { fillStyle: `rgb(${colour})` }).fillRect(0, 0, width, height);
    return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer())];
  };
  const plain = Buffer.from(await tab.page.evaluate(paint, colour, width, height));
  const exif = Buffer.from(`Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0${PLACE}`, "latin1");
  return Buffer.concat([plain.subarray(0, 2), Buffer.from([0xff, 0xe1, 0, exif.length + 2]), exif, plain.subarray(2)]);
}

/** Waits until each colour fills a fair part of a tile on the screen. */
async function seesColours(tab, colours) {
  const count = async (screenshot, colours) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(screenshot), (byte) => byte.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
    return colours.map((colour) => {
      let pixels = 0;
      for (let at = 0; at < data.length; at += 4) pixels += colour.every((value, channel) => Math.abs(data[at + channel] - value) < 12);
      return pixels;
    });
  };
  await tab.page.bringToFront();
  await until(async () => {
    const counts = await tab.page.evaluate(count, await tab.page.screenshot({ encoding: "base64" }), colours);
    return counts.every((pixels) => pixels > 200);
  });
}

async function awaitsTurn(tab) {
  await tab.page.bringToFront();
  await until(async () => (await tab.look()).screen === "play" && (await tab.page.title()).includes("Your turn"));
}

test("a newcomer gives chess a rule and six photos, and plays a friend, through reloads, a second tab and a lost connection", async (t) => {
  const server = await startServer(t);
  const ann = await Tab.open(world.profile, server.url);
  const pane = new Pane(ann);
  await ann.tap("menu.games");
  await ann.reaches("levels");
  await ann.shoot("journey-01-games");
  await tapInList(ann, "code.see games/chess");
  await ann.reaches("play");
  await pane.says("#codeStatus", "The code runs.");
  await ann.shoot("journey-02-code");

  await pane.select("make(game, piece, to.row, to.col)");
  await pane.keyboard.press("End");
  await pane.keyboard.type('\nif is_capture then game:win("First blood.") end');
  await pane.replace("Attack the other king so that it cannot escape.", "The first capture wins.");
  await pane.settles();
  await ann.tapCells(CHESS, [7, 5], [5, 5]);
  await ann.shows("Black to move");
  await ann.shoot("journey-03-rule");

  // The last letters are typed just before the page goes.
  await pane.select('"Chess');
  await pane.keyboard.press("ArrowRight");
  await pane.keyboard.type(" with pets");
  await ann.reload();
  await ann.reaches("play");
  await pane.says(".cm-activeLine", "Chess with pets");
  assert.match(await ann.page.title(), /^Chess with pets/);
  await ann.shoot("journey-04-reloaded");

  const files = [];
  for (const [index, colour] of COLOURS.entries()) {
    const contents = await photo(ann, colour, index === 0 ? [4000, 3000] : [400, 300]);
    files.push(path.join(folderWith({ "IMG_0001.JPG": contents }), "IMG_0001.JPG"));
  }
  await ann.page.click("#codeMenu summary");
  await ann.shoot("journey-05-add");
  await pane.press("photos");
  await ann.reaches("pictures");
  await ann.shoot("journey-06-no-photos");
  await ann.pickWith("pictures.pick", ...files.slice(0, 4));
  assert.match(await ann.page.$eval("#picker", (picker) => picker.accept), /image\/jpeg/);
  await ann.widget("picture 4");
  await ann.drop(...files.slice(4), path.join(folderWith({ "IMG_2.HEIC": "\0\0\0\x18ftypheic\0\0\0\0" }), "IMG_2.HEIC"));
  await ann.shows("HEIC photos cannot be read");
  await ann.tap("button.close");
  await ann.widget("picture 6");
  await ann.shoot("journey-07-photos");
  const isList = ([file, text]) => file.endsWith("/photos.ron") && text.match(/crop:/g)?.length === COLOURS.length;
  const [, list] = await until(async () => Object.entries(await ann.stored()).find(isList));
  assert.match(list, /size: \(960, 1280\)/, "the large photo is upright and scaled down");
  assert.ok(!Object.values(await ann.stored()).some((contents) => contents.includes(PLACE) || contents.includes("IMG_")));
  await ann.reload();
  await ann.reaches("play");
  await seesColours(ann, COLOURS);
  await ann.shoot("journey-08-dressed");

  const second = await Tab.open(world.profile, server.url);
  await second.tap("editor.menu");
  await second.widget("editor.draft");
  await second.shoot("journey-09-second-tab");
  await second.tap("editor.draft");
  await second.reaches("play");
  await seesColours(second, COLOURS);
  await ann.page.bringToFront();

  await pane.press("invite");
  await giveName(ann, "Ann");
  await ann.reaches("lobby");
  await ann.shoot("journey-10-lobby");
  const link = await ann.copyWith("share.link");
  const profile = await world.browser.createBrowserContext();
  t.after(() => profile.close());
  const bo = await Tab.open(profile, link, { viewport: PHONE });
  await bo.reaches("name");
  await bo.shoot("journey-11-invited");
  await giveName(bo, "Bo");
  await bo.reaches("play");
  await seesColours(bo, COLOURS);
  await bo.shoot("journey-12-friend");
  await bo.shows("Bo (you)");

  await awaitsTurn(ann);
  await ann.tapCells(CHESS, [7, 5], [5, 5]);
  await awaitsTurn(bo);
  await bo.reload();
  await awaitsTurn(bo);
  await server.kill();
  await bo.shows("Reconnecting");
  // Black's board is turned round.
  await bo.tapCells(CHESS, [7, 5], [5, 5]);
  await bo.shoot("journey-13-cut-off");
  await server.restart();
  await awaitsTurn(ann);
  await ann.tapCells(CHESS, [5, 5], [4, 4]);
  await ann.shows("You win!");
  await ann.shoot("journey-15-won");
  await bo.shows("First blood.");
  await seesColours(bo, COLOURS);
  await bo.shoot("journey-16-lost");
  const games = async () => Object.entries(await bo.stored()).find(([file]) => file.startsWith("/home/replays/"));
  const [, replay] = await until(games);
  const { ok, status, moves } = await bo.page.evaluate((text) => lianlian.verify(text), replay);
  assert.deepEqual([ok, status, moves], [true, "won", 3]);
  const bosPane = new Pane(bo);
  await bo.tap("code.see");
  await bosPane.says("#codeStatus", "The code runs.");
  await bosPane.select("First blood");
  await bosPane.holds('game:win("First blood.")');
  await bo.shoot("journey-16-rules");
  assert.ok(await bo.page.$eval("#codeActions", (row) => [row, ...row.children].every((part) => part.scrollWidth <= part.clientWidth)));
  await bosPane.press("leave");
  await bo.widget("code.see");

  await ann.tap("button.exit");
  await pane.press("publish");
  await ann.reaches("publish");
  await ann.shoot("journey-17-publish");
  await ann.tap("publish.title");
  await ann.reaches("short_link");
  await bo.page.goto(await ann.copyWith("share.link"));
  await bo.ready();
  await bo.tap("code.see");
  await bosPane.says("#codeStatus", "The code runs.");
  await bosPane.press("gameTab");
  await bo.shows("The first capture wins.");
  await seesColours(bo, COLOURS);
  await bo.shoot("journey-18-friends-copy");
});
