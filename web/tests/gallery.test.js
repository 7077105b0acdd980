// The gallery, with a real server and three browser profiles that have never seen it.

import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";

import * as support from "./support.js";
import { startServer } from "./together.js";

const { PHONE, SMALL, Tab, desktop, folderWith, until } = support;
const world = support.useChromium(test);
/** The size of a new level's board in the editor. */
const NEW_BOARD = [8, 10];
const PAIR = [5, 6].map((column) => [4, column]);
const SECOND_PAIR = [5, 6].map((column) => [5, column]);

async function newcomer(t, address, options) {
  const profile = await world.browser.createBrowserContext();
  t.after(() => profile.close());
  return Tab.open(profile, address, options);
}

async function type(tab, field, text) {
  await tab.tap(field);
  await tab.page.keyboard.type(text);
}

/** From the editor to the dialog with the pack's link, which it returns. */
async function publish(tab, author) {
  await tab.tap("button.share");
  await tab.reaches("editor_share");
  await tab.tap("publish.title");
  await tab.reaches("publish");
  if (author) await type(tab, "publish.author", author);
  await tab.tap("publish.title");
  await tab.reaches("short_link");
  return tab.copyWith("share.link");
}

async function winAndEnter(tab, name) {
  await tab.start();
  await tab.tapCells(NEW_BOARD, ...PAIR);
  await tab.reaches("won");
  await tab.tap("scores.enter");
  await tab.reaches("scores");
  await type(tab, "name.label", name);
  await tab.tap("scores.enter");
  await tab.shows("You are in place");
}

const hasStored = (tab, words) => until(async () => (await tab.stored())["/home/following.ron"]?.includes(words));

test("one publishes, another scores, a third races, both get the update, and it all survives a kill", async (t) => {
  const server = await startServer(t);
  const ann = await newcomer(t, server.url);
  await ann.tap("editor.menu");
  await ann.tap("editor.start_link");
  await ann.tapCells(NEW_BOARD, ...PAIR);
  await ann.tap("editor.save");
  const link = await publish(ann, "Ann");
  assert.ok(link.length <= server.url.length + 20);
  desktop(["admin", "approve", link, "--data", server.data]);

  const bo = await newcomer(t, server.url);
  await bo.tap("menu.mods");
  await bo.tap("gallery.title");
  await type(bo, "gallery.search", "ann");
  await bo.shows("by Ann");
  await bo.tap("menu.play");
  await winAndEnter(bo, "Bo");

  const cy = await newcomer(t, link, { viewport: PHONE });
  await cy.tap("mods.install");
  await cy.shows("Installed");
  await cy.reaches("gallery_entry");
  await cy.tap("scores.title");
  await cy.shows("Bo");
  await cy.tap("scores.race");
  await winAndEnter(cy, "Cy");

  await ann.tap("button.close");
  await ann.reaches("editor");
  await ann.tapCells(NEW_BOARD, ...SECOND_PAIR);
  await ann.tap("editor.save");
  assert.equal(await publish(ann), link);

  await server.kill();
  await server.restart();
  for (const tab of [bo, cy]) {
    await hasStored(tab, "version: 1");
    await tab.page.bringToFront();
    await tab.reload();
    await tab.tap("menu.mods");
    await tab.tap("gallery.update");
    await hasStored(tab, "version: 2");
  }
  const rows = desktop(["scores", link, "--json"]).trim().split("\n");
  assert.deepEqual(rows.map((row) => JSON.parse(row).name).sort(), ["Bo", "Cy"]);
});

test("a short link plays inside another site's page", async (t) => {
  const server = await startServer(t);
  const folder = folderWith({ "pond.lua": `return { ${SMALL.keys} }` });
  const [link] = desktop(["share", path.join(folder, "pond.lua"), "--server", server.url]).split("\n");
  const frame = `<body style="margin: 0"><iframe src="${link}" style="border: 0; width: 100vw; height: 100vh"></iframe>`;
  world.site.publish(folderWith({ "index.html": frame }), "blog");
  const tab = await Tab.open(world.profile, world.site.address.replace("/play/", "/blog/"), { isFramed: true });
  await tab.start();
  await tab.winSmall();
});
