// Rooms, with a real server, a real browser and the desktop's real window.

import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";

import * as support from "./support.js";
import { Window, delayedWayTo, giveName, joinByTerminal, startServer } from "./together.js";

const { PHONE, Tab, desktop, folderWith, until } = support;
const world = support.useChromium(test);
const GOMOKU = [11, 11];
/** Each way, so a round trip takes 200 ms. */
const DELAY_MILLIS = 100;

const isCalled = (title) => title.includes("Your turn");

/** From the menu to the lobby of a game of Gomoku. Returns its link. */
async function inviteToGomoku(tab) {
  await tab.tap("menu.gomoku");
  await tab.tap("gomoku");
  await tab.tap("invite.button");
  await giveName(tab, "Ann");
  await tab.reaches("lobby");
  return tab.copyWith("share.link");
}

/** Checks that each has exactly one replay, which verifies on both platforms and names these players. */
async function assertOneReplayEach(tab, window, names) {
  const inBrowser = async () => Object.entries(await tab.stored()).filter(([file]) => file.startsWith("/home/replays/"));
  await until(async () => (await inBrowser()).length > 0 && window.replays().length > 0);
  const replays = [...(await inBrowser()).map(([, text]) => text), ...window.replays()];
  assert.equal(replays.length, 2);
  for (const text of replays) {
    const file = path.join(folderWith({ "game.ron": text }), "game.ron");
    assert.equal(JSON.parse(desktop(["verify", "--json", file])).ok, true);
    assert.equal((await tab.page.evaluate((text) => lianlian.verify(text), text)).ok, true);
    for (const name of names) assert.ok(text.includes(`"${name}"`), `the replay names ${name}`);
  }
}

test("a phone and the desktop finish a game of Gomoku through a delay, a reload and a killed server", async (t) => {
  const server = await startServer(t);
  const phone = await Tab.open(world.profile, await delayedWayTo(t, server.port, DELAY_MILLIS), { viewport: PHONE });
  const window = await Window.open(t, [await inviteToGomoku(phone)]);
  await window.giveName("Bo");

  const interruptions = {
    2: () => phone.reload(),
    3: async () => {
      await server.kill();
      await phone.shows("Reconnecting");
    },
  };
  for (let column = 1; column <= 5; column++) {
    await until(async () => isCalled(await phone.page.title()));
    await interruptions[column]?.();
    await phone.shows("Ann (you)");
    await phone.tapCells(GOMOKU, [8, column + 4]);
    // That move was made while there was no server.
    if (column === 3) await server.restart();
    if (column === 5) break;
    await until(() => isCalled(window.title()));
    await window.clickCells(GOMOKU, [10, column + 4]);
    await phone.shows(`Move ${2 * column + 1}`);
    await until(() => !isCalled(window.title()));
  }
  await phone.shows("You win!");
  await window.reaches("lost");
  await phone.reload();
  await phone.reaches("won");
  await assertOneReplayEach(phone, window, ["Ann", "Bo"]);
});

test("a phone, the desktop and two terminals finish a race through a delay, a reload and a killed server", async (t) => {
  const server = await startServer(t);
  const level = path.join(folderWith({ "pond.lua": "return { layout = '11 \\n 22 \\n 33' }" }), "pond.lua");
  const address = await delayedWayTo(t, server.port, DELAY_MILLIS);
  const link = desktop(["room", level, "--race", "--players", "4", "--server", server.url]).split("\n")[0].replace(server.url, address);
  const phone = await Tab.open(world.profile, link, { viewport: PHONE });
  await giveName(phone, "Ann");
  await phone.reaches("lobby");
  const window = await Window.open(t, ["play", link]);
  await window.giveName("Bo");
  await window.reaches("lobby");
  const [cy, di] = [await joinByTerminal(t, link, "Cy"), await joinByTerminal(t, link, "Di")];

  const clearRow = (row) => Promise.all([phone.tapCells([3, 2], [row, 1], [row, 2]), window.clickCells([3, 2], [row, 1], [row, 2])]);
  const bothHaveLeft = (tiles) => {
    const haveThem = () => cy.latest().rivals.filter((rival) => rival.name !== "Di" && rival.tiles === tiles).length === 2;
    return until(haveThem, () => JSON.stringify(cy.latest()));
  };
  await Promise.all([phone.reaches("play"), window.reaches("play")]);
  await clearRow(1);
  await bothHaveLeft(4);
  await cy.send("match 1 1 1 2");

  await phone.reload();
  await phone.reaches("play");
  await server.kill();
  await phone.shows("Reconnecting");
  await server.restart();
  await until(async () => !/Reconnecting|Waiting/.test((await phone.look()).texts.join(" ")));
  await di.send("match 2 1 2 2");
  await clearRow(2);
  await bothHaveLeft(2);
  await Promise.all([cy.send("resign"), di.send("resign")]);
  await clearRow(3);
  await Promise.all([phone.reaches("race_result"), window.reaches("race_result")]);
  await bothHaveLeft(0);
  await assertOneReplayEach(phone, window, ["Ann", "Bo", "Cy", "Di"]);
});

test("on plain HTTP, a link seats a guest who reloads before giving a name, and a hidden tab is called", async (t) => {
  const server = await startServer(t);
  const link = desktop(["room", "gomoku", "--server", server.url]).split("\n")[0];
  const host = await joinByTerminal(t, link, "Ann");
  const prepare = () => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      if (document.hidden) window.hiddenSounds = [...(window.hiddenSounds ?? []), this];
      this.addEventListener("ended", () => (this.wasHeard = true));
      start.call(this);
    };
  };
  const tab = await Tab.open(world.profile, link.replace("127.0.0.1", support.PLAIN_HOST), { viewport: PHONE, prepare });
  assert.deepEqual(await tab.page.evaluate(() => [isSecureContext, "clipboard" in navigator, location.hash]), [false, false, ""]);
  await tab.reaches("name");
  await tab.reload();
  await giveName(tab, "Bo");
  await tab.tap("together.menu");
  await tab.tap("invite.button");
  assert.equal(await tab.copyWith("share.link"), link.replace("127.0.0.1", support.PLAIN_HOST));

  await world.profile.newPage();
  await until(() => tab.page.evaluate(() => document.hidden));
  await server.kill();
  await server.restart();
  await host.send("place 8 8");
  await until(async () => isCalled(await tab.page.title()));
  await until(() => tab.page.evaluate(() => window.hiddenSounds?.length === 1 && window.hiddenSounds[0].wasHeard));

  // The phone wakes after an hour, and does not trust its socket.
  await tab.page.evaluate(() => {
    const [{ now }, Socket] = [Date, WebSocket];
    Date.now = () => now() + 3_600_000;
    window.WebSocket = function (address) {
      return (window.newSocket = new Socket(address));
    };
  });
  await tab.page.bringToFront();
  await until(() => tab.page.evaluate(() => window.newSocket?.readyState === 1));
  await tab.tap("button.close");
  await tab.tapCells(GOMOKU, [1, 1]);
  await until(() => host.latest().board[0][0] === 2);
});

test("a static site's invitation works though its server has no site", async (t) => {
  const server = await startServer(t, { site: null });
  const site = await support.serve(path.join(support.assemble([`--server=${server.url}`]).output, "site"));
  t.after(site.close);
  const host = await Tab.open(world.profile, site.address);
  const link = await inviteToGomoku(host);
  assert.ok(link.startsWith(`${site.address}#link=${server.url}/r/`));

  const otherProfile = await world.browser.createBrowserContext();
  t.after(() => otherProfile.close());
  const guest = await Tab.open(otherProfile, link, { viewport: PHONE });
  await giveName(guest, "Bo");
  await guest.shows("Bo (you)");
  await guest.page.goBack();
  await guest.tap("my_games.title");
  await guest.shows("Their turn");
  await guest.reload();
  await guest.reaches("menu");
});

test("the service worker leaves a server's own addresses alone", async (t) => {
  const server = await startServer(t);
  const tab = await Tab.open(world.profile, server.url);
  await until(() => tab.page.evaluate(() => navigator.serviceWorker.controller !== null));
  const link = desktop(["room", "gomoku", "--server", server.url]).split("\n")[0];
  const answers = [];
  tab.page.on("response", (response) => new URL(response.url()).pathname.startsWith("/r/") && answers.push(response.fromServiceWorker()));
  await tab.page.evaluate((address) => fetch(address), `${link}/summary`);
  await tab.page.goto(link);
  await tab.ready();
  await giveName(tab, "Ann");
  await tab.reaches("lobby");
  assert.deepEqual([...new Set(answers)], [false]);
});
