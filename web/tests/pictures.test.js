// A theme of the player's own photos, from an empty profile to a friend's phone.

import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";

import * as support from "./support.js";
import { giveName, startServer } from "./together.js";

const { PHONE, Tab, folderWith, until } = support;
const world = support.useChromium(test);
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
    return counts.every((pixels) => pixels > 400);
  });
}

test("photos are dropped, outlast a reload, and are played with, and a friend who joins sees them", async (t) => {
  const server = await startServer(t);
  const ann = await Tab.open(world.profile, server.url);
  const files = [];
  for (const [index, colour] of COLOURS.entries()) {
    const contents = await photo(ann, colour, index === 0 ? [4000, 3000] : [400, 300]);
    files.push(path.join(folderWith({ "IMG_0001.JPG": contents }), "IMG_0001.JPG"));
  }
  const heic = path.join(folderWith({ "IMG_2.HEIC": "\0\0\0\x18ftypheic\0\0\0\0" }), "IMG_2.HEIC");

  await ann.drop(...files, heic);
  await ann.shows("HEIC photos cannot be read");
  await ann.tap("button.close");
  await ann.tap("editor.play");
  await ann.start();
  await seesColours(ann, COLOURS);
  const isList = ([file, text]) => file.endsWith("/photos.ron") && text.match(/crop:/g)?.length === COLOURS.length;
  const [list, text] = await until(async () => Object.entries(await ann.stored()).find(isList));
  assert.match(text, /size: \(960, 1280\)/, "the large photo is upright and scaled down");
  assert.ok(!Object.values(await ann.stored()).some((contents) => contents.includes(PLACE) || contents.includes("IMG_")));

  await ann.reload();
  await ann.leave();
  await ann.tap("editor.menu");
  await ann.tap(path.basename(path.dirname(list)));
  await seesColours(ann, COLOURS);
  await ann.leave();

  await ann.tap("menu.games");
  await ann.tap("editor.copy games/reversi");
  await ann.tap("pictures.title");
  await ann.pickWith("pictures.pick", files[1]);
  await ann.widget("picture 1");
  assert.match(await ann.page.$eval("#picker", (picker) => picker.accept), /image\/jpeg/);
  await ann.drop(files[2]);
  await ann.widget("picture 2");
  await ann.tap("button.done");
  await ann.tap("editor.play");
  await ann.start();
  await ann.page.keyboard.press("Escape");
  await ann.tap("invite.button");
  await giveName(ann, "Ann");
  await ann.reaches("lobby");
  const link = await ann.copyWith("share.link");

  const profile = await world.browser.createBrowserContext();
  t.after(() => profile.close());
  const bo = await Tab.open(profile, link, { viewport: PHONE });
  await giveName(bo, "Bo");
  await bo.reaches("play");
  await seesColours(bo, COLOURS.slice(1, 3));
  await seesColours(ann, COLOURS.slice(1, 3));
});
