// Serves the built site on 127.0.0.1, and plays it in a real browser the way a player would.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import puppeteer from "puppeteer-core";

export const PROJECT = fileURLToPath(new URL("../../", import.meta.url));
export const TARGET = path.join(PROJECT, "target");
const BUILDS = path.resolve(PROJECT, process.env.CARGO_TARGET_DIR ?? "target");
export const MODULE = path.join(BUILDS, "wasm/wasm32-unknown-unknown/web/lianlian.wasm");
export const DESKTOP_GAME = process.env.LIANLIAN ?? path.join(BUILDS, "debug/lianlian");

export const DESKTOP = { width: 1024, height: 700 };
export const PHONE = { width: 360, height: 640, deviceScaleFactor: 1.5, isMobile: true, hasTouch: true };
/** This only makes sure that a broken test ends. */
const PATIENCE_MILLIS = Number(process.env.LIANLIAN_PATIENCE ?? 120_000);

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "lianlian-web-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

export const newFolder = () => fs.mkdtempSync(path.join(scratch, "folder-"));

/** Writes `files`, by their names, into a new folder, and returns it. */
export function folderWith(files) {
  const folder = newFolder();
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), contents);
  }
  return folder;
}

/** Runs the desktop's `lianlian`, and returns what it prints. */
export function desktop(args, { input = "", home = newFolder() } = {}) {
  const env = { ...process.env, LIANLIAN_HOME: home };
  return execFileSync(DESKTOP_GAME, args, { input, env, encoding: "utf8", maxBuffer: Infinity });
}

/** Plays the lines of `lianlian run` on the desktop, and returns the game's share code. `edit` may change its replay. */
export function recordedCode(args, lines = [], edit = (replay) => replay) {
  const [replay, code] = ["game.ron", "game.txt"].map((name) => path.join(scratch, name));
  desktop(["run", ...args, "--record", replay], { input: lines.join("\n") });
  fs.writeFileSync(replay, edit(fs.readFileSync(replay, "utf8")));
  desktop(["export", replay, "-o", code]);
  const text = fs.readFileSync(code, "utf8").trim();
  [replay, code].forEach((file) => fs.rmSync(file));
  return text;
}

/** The code of a level with these keys, after these lines have been played. */
export function codeOfLevel(keys, lines, edit) {
  const folder = folderWith({ "level.lua": `return { ${keys} }` });
  return recordedCode([path.join(folder, "level.lua"), "--seed", "1"], lines, edit);
}

/** Runs the last step of `web/build` with these arguments, and a new folder for its output. */
export function assemble(args, module = MODULE) {
  const output = newFolder();
  const script = path.join(PROJECT, "web/tools/assemble.js");
  return { ...spawnSync(process.execPath, [script, module, output, ...args], { encoding: "utf8" }), output };
}

const DAY_MILLIS = 86_400_000;

/**
 * Serves a folder at /play/, as the plainest host would: no compression, and few content types. With `maxAge`
 * or `isDated` it lets the browser cache, and with `redirects` it sends index.html on to its folder.
 */
export async function serve(folder = path.join(TARGET, "site"), { maxAge, isDated, redirects } = {}) {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const [requests, sites] = [[], new Map()];
  // A browser trusts its copy for a tenth of the file's age, so each upload is long ago.
  let uploaded = Date.now() - 100 * DAY_MILLIS;
  const publish = (folder, place = "play") => sites.set(place, { folder, date: new Date((uploaded += DAY_MILLIS)).toUTCString() });
  publish(folder);
  // Files in later/ can be "missing", or have their connection "cut".
  let laterFault = null;
  const failLater = (fault) => (laterFault = fault);

  const server = http.createServer((request, response) => {
    const [, place, ...rest] = new URL(request.url, "http://127.0.0.1").pathname.split("/");
    const given = rest.join("/");
    const [site, name] = [sites.get(place), given || "index.html"];
    if (laterFault && name.startsWith("later/")) return laterFault === "cut" ? response.destroy() : response.writeHead(404).end();
    if (!site || !fs.statSync(path.join(site.folder, name), { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
    if (redirects && given === "index.html") return response.writeHead(308, { Location: `/${place}/` }).end();
    if (maxAge) response.setHeader("Cache-Control", `max-age=${maxAge}`);
    if (isDated) response.setHeader("Last-Modified", site.date);
    if (isDated && request.headers["if-modified-since"] === site.date) return response.writeHead(304).end();
    const body = fs.readFileSync(path.join(site.folder, name));
    requests.push({ url: request.url, body });
    response.writeHead(200, { "Content-Type": types[path.extname(name)] ?? "application/octet-stream" }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { address: `http://127.0.0.1:${server.address().port}/play/`, requests, publish, failLater, close };
}

function onPath(name) {
  const found = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)).find(fs.existsSync);
  assert.ok(found, `${name} is not on the PATH; tests/run installs it`);
  return found;
}

/** Chromium finds this name on loopback, but treats its pages as those of any host on plain HTTP. */
export const PLAIN_HOST = "home-network.test";

export function launchChromium() {
  const args = ["--enable-unsafe-swiftshader", "--disable-quic", "--disable-component-update", "--lang=en-US"];
  args.push(`--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`, "--no-proxy-server");
  // Chromium will not start as root with its sandbox on.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath: onPath("chromium"), args, timeout: PATIENCE_MILLIS });
}

/** Firefox has WebGL only with a display, so this needs one, such as that of `xvfb-run`. */
export function launchFirefox() {
  assert.ok(process.env.DISPLAY, "Firefox needs a display: run the tests under xvfb-run");
  const extraPrefsFirefox = { "webgl.force-enabled": true, "intl.accept_languages": "en-US" };
  const options = { browser: "firefox", headless: false, extraPrefsFirefox, timeout: PATIENCE_MILLIS };
  return puppeteer.launch({ ...options, executablePath: onPath("firefox-esr") });
}

/** Waits until `look` gives something, and returns that. */
export async function until(look, describe = () => String(look)) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MILLIS; await sleep(40)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`it never happened: ${await describe()}`);
}

/** The game in one tab. */
export class Tab {
  errors = [];

  /**
   * `prepare` runs in the page before the game does. If it `isFramed`, the game is in a frame that fills the page.
   * Unless it `isHasty`, it waits for the rest of the game, since the panel that is shown meanwhile would take a click.
   */
  static async open(profile, address, { viewport = DESKTOP, prepare, isFramed, isHasty } = {}) {
    const tab = Object.assign(new Tab(), { page: await profile.newPage(), viewport, isHasty });
    tab.page.setDefaultTimeout(PATIENCE_MILLIS);
    tab.page.on("pageerror", (error) => tab.errors.push(error.message));
    await tab.page.setViewport(viewport);
    await tab.page.evaluateOnNewDocument(() => {
      window.addEventListener("copy", (event) => (window.copied = event.clipboardData.getData("text/plain")));
    });
    if (prepare) await tab.page.evaluateOnNewDocument(prepare);
    await tab.page.goto(address);
    tab.game = isFramed ? tab.page.frames()[1] : tab.page;
    await tab.ready();
    return tab;
  }

  async ready() {
    await until(async () => {
      // The page reloads itself when it finds a new version.
      const look = (mark) =>
        performance.getEntriesByName(mark).length > 0 || Boolean(document.getElementById("cause")?.textContent);
      return this.errors.length > 0 || this.game.evaluate(look, this.isHasty ? "first frame" : "whole game").catch(() => false);
    });
    await this.assertRunning();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  async assertRunning() {
    const cause = await this.game.evaluate(() => document.getElementById("cause").textContent);
    assert.deepEqual([cause, ...this.errors], [""]);
  }

  /** The screen's name, its widgets and its text, once the input so far has been drawn. */
  async look() {
    await this.game.evaluate(() => new Promise(requestAnimationFrame));
    await this.assertRunning();
    return this.game.evaluate(() => lianlian.describe());
  }

  #until(pick) {
    const describe = async () => JSON.stringify(await this.look());
    return until(async () => pick(await this.look()), describe);
  }

  reaches(screen) {
    return this.#until((shown) => shown.screen === screen && shown);
  }

  shows(words) {
    return this.#until((shown) => shown.texts.join(" ").includes(words));
  }

  /** Gets past the card that opens a level, if it has one. */
  async start() {
    await this.#until((shown) => ["goal", "play"].includes(shown.screen));
    if ((await this.look()).screen === "goal") await this.tap("button.start");
    await this.reaches("play");
  }

  /** Wins the level `SMALL`. */
  async winSmall() {
    await this.tapCells(SMALL.size, ...SMALL.cells);
    await this.reaches("won");
  }

  /** Goes back until the menu shows. */
  async leave() {
    await until(async () => {
      const { screen, widgets } = await this.look();
      if (widgets.some(([name]) => name === "button.exit")) await this.tap("button.exit");
      else if (screen !== "menu") await this.page.keyboard.press("Escape");
      return screen === "menu";
    });
  }

  /** Where a widget is, in CSS pixels, once it is there. */
  async widget(name) {
    const [, ...pixels] = await this.#until((shown) => shown.widgets.find((widget) => widget[0] === name));
    const [x, y, width, height] = pixels.map((length) => length / (this.viewport.deviceScaleFactor ?? 1));
    return { x, y, width, height };
  }

  /** With a finger on a phone, and otherwise with the mouse. */
  async tapAt(x, y) {
    if (!this.viewport.hasTouch) return this.page.mouse.click(x, y);
    // A second tap in the same place would be taken for the end of a double tap.
    if (this.lastTap && Math.hypot(x - this.lastTap.x, y - this.lastTap.y) < 40) await sleep(400);
    this.lastTap = { x, y };
    await this.page.touchscreen.tap(x, y);
  }

  async tap(name) {
    const { x, y, width, height } = await this.widget(name);
    await this.tapAt(x + width / 2, y + height / 2);
  }

  /** Taps cells, each as [row, column], of a board with this many rows and columns. */
  async tapCells([rows, columns], ...cells) {
    for (const [row, column] of cells) {
      const { x, y, width, height } = await this.widget("board");
      await this.tapAt(x + (width * (column - 0.5)) / columns, y + (height * (row - 0.5)) / rows);
    }
  }

  /** Taps a button, and returns what that copies. */
  async copyWith(name) {
    await this.game.evaluate(() => delete window.copied);
    await this.tap(name);
    return until(() => this.game.evaluate(() => window.copied));
  }

  /** Drops files or folders on the page, all at once. */
  async drop(...files) {
    const session = await this.page.createCDPSession();
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
    }
  }

  /** Saves a picture of the page, if `LIANLIAN_SHOTS` names a folder. */
  async shoot(name) {
    if (process.env.LIANLIAN_SHOTS) await this.page.screenshot({ path: path.join(process.env.LIANLIAN_SHOTS, `${name}.png`) });
  }

  async pickWith(name, ...files) {
    const [picker] = await Promise.all([this.page.waitForFileChooser(), this.tap(name)]);
    await picker.accept(files);
  }

  /** The files that the browser has stored, as text, by their paths. */
  stored() {
    return this.page.evaluate(async () => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("lianlian"));
      const files = await result(database.transaction("files").objectStore("files").getAll());
      database.close();
      return Object.fromEntries(files.map((file) => [file.path, new TextDecoder().decode(file.bytes)]));
    });
  }
}

/** Two pairs in a row, and the cells that clear them. */
export const SMALL = { keys: "name = 'Pond', layout = '1122'", size: [1, 4], cells: [1, 2, 3, 4].map((col) => [1, col]) };

/** Opens a link to a deal, and starts to play it. */
export async function startPlaying(profile, link, options) {
  const tab = await Tab.open(profile, link, options);
  await tab.start();
  return tab;
}

/** Launches Chromium and serves the site for the tests of one file. Each test gets an empty profile. */
export function useChromium({ before, after, beforeEach, afterEach }) {
  const world = {};
  before(async () => (world.browser = await launchChromium()));
  after(() => world.browser.close());
  beforeEach(async () => {
    world.downloads = newFolder();
    const downloadBehavior = { policy: "allow", downloadPath: world.downloads };
    world.profile = await world.browser.createBrowserContext({ downloadBehavior });
    world.site = await serve();
  });
  afterEach(async () => {
    await world.profile.close();
    world.site.close();
  });
  return world;
}

/** Waits for a download whose name ends so, and returns its path. */
export async function downloaded(folder, ending) {
  return path.join(folder, await until(() => fs.readdirSync(folder).find((name) => name.endsWith(ending))));
}

/** The number of moves in the first replay that the tab has stored. */
export async function movesSaved(tab) {
  const [, replay] = Object.entries(await tab.stored()).find(([name]) => name.includes("/replays/")) ?? [];
  return replay && tab.page.evaluate((text) => lianlian.verify(text).moves, replay);
}

/** What these files come to on a host that compresses them. */
export function gzippedSize(bodies) {
  return bodies.reduce((sum, body) => sum + Math.min(body.length, gzipSync(body).length), 0);
}
