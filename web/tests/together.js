// What the tests of rooms need besides a browser: a server, a slow way to it, the desktop's window, and
// players in a terminal. All of it stays on loopback.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import readline from "node:readline";

import { DESKTOP_GAME, TARGET, newFolder, until } from "./support.js";

/** Starts `lianlian`, and kills it when the test ends. */
function start(test, args, env = {}) {
  const options = { env: { ...process.env, LIANLIAN_HOME: newFolder(), ...env }, stdio: ["pipe", "pipe", "inherit"] };
  const child = spawn(DESKTOP_GAME, args, options);
  const lines = [];
  readline.createInterface({ input: child.stdout }).on("line", (line) => lines.push(line));
  test.after(() => child.kill("SIGKILL"));
  return { child, lines };
}

/** `lianlian serve` on a free port. It can be killed, and started again with the same port and data. */
export async function startServer(test, { site = path.join(TARGET, "site") } = {}) {
  const data = newFolder();
  const args = ["serve", "--data", data, ...(site ? ["--site", site] : [])];
  const listen = async (port) => {
    const { child, lines } = start(test, [...args, "--listen", `127.0.0.1:${port}`]);
    return { child, url: (await until(() => lines[0])).split(" ").at(-1) };
  };
  let running = await listen(0);
  const port = Number(new URL(running.url).port);
  return {
    url: running.url,
    port,
    data,
    async kill() {
      running.child.kill("SIGKILL");
      await once(running.child, "exit");
    },
    async restart() {
      running = await listen(port);
    },
  };
}

/** Passes connections on to a port, and holds everything back for `millis` each way. Returns its address. */
export async function delayedWayTo(test, port, millis) {
  const sockets = new Set();
  const carry = (from, to) => {
    sockets.add(from);
    from.on("data", (bytes) => setTimeout(() => to.write(bytes), millis));
    from.on("close", () => setTimeout(() => to.end(), millis));
    from.on("error", () => {});
  };
  const proxy = net.createServer((near) => {
    const far = net.connect(port, "127.0.0.1");
    carry(near, far);
    carry(far, near);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  test.after(() => {
    proxy.close();
    sockets.forEach((socket) => socket.destroy());
  });
  return `http://127.0.0.1:${proxy.address().port}`;
}

/** A player in a terminal. */
export async function joinByTerminal(test, link, name) {
  const { child, lines } = start(test, ["join", link, "--json", "--name", name]);
  await until(() => lines[0]);
  const replies = () => lines.map((line) => JSON.parse(line)).filter((line) => line.reply);
  return {
    latest: () => JSON.parse(lines.at(-1)),
    async send(line) {
      const before = replies().length;
      child.stdin.write(`${line}\n`);
      const reply = await until(() => replies()[before]);
      assert.ok(reply.ok, `${name}: ${line}: ${JSON.stringify(reply)}`);
    },
  };
}

/** The desktop game. With no window manager, its window lies at the display's corner. */
export class Window {
  home = newFolder();
  #map = path.join(newFolder(), "map");

  static async open(test, args) {
    assert.ok(process.env.DISPLAY, "the window needs a display: run the tests under xvfb-run");
    const window = new Window();
    start(test, args, { LIANLIAN_HOME: window.home, LIANLIAN_UI_MAP: window.#map, LANG: "en_US.UTF-8" });
    await window.#until(() => true);
    return window;
  }

  #until(pick) {
    const look = () => fs.existsSync(this.#map) && JSON.parse(fs.readFileSync(this.#map, "utf8"));
    return until(() => look() && pick(look()), () => JSON.stringify(look()));
  }

  #xdotool(...args) {
    return execFileSync("xdotool", args.map(String), { encoding: "utf8" }).trim();
  }

  reaches(...screens) {
    return this.#until((shown) => screens.includes(shown.screen));
  }

  title() {
    return this.#xdotool("search", "--class", "^lianlian$", "getwindowname");
  }

  /** At shares of the widget's width and height. */
  async click(name, across = 0.5, down = 0.5) {
    const [, x, y, width, height] = await this.#until((shown) => shown.widgets.find((widget) => widget[0] === name));
    this.#xdotool("mousemove", Math.round(x + width * across), Math.round(y + height * down), "click", 1);
  }

  async clickCells([rows, columns], ...cells) {
    for (const [row, column] of cells) await this.click("board", (column - 0.5) / columns, (row - 0.5) / rows);
  }

  async giveName(name) {
    await this.reaches("name");
    await this.click("name.label");
    this.#xdotool("type", name);
    await this.click("name.go_on");
  }

  replays() {
    const folder = path.join(this.home, "replays");
    const names = fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => /^[^.].*\.ron$/.test(name)) : [];
    return names.map((name) => fs.readFileSync(path.join(folder, name), "utf8"));
  }
}

/** Answers the question of what to call the player, which comes before the first room. */
export async function giveName(tab, name) {
  await tab.reaches("name");
  await tab.tap("name.label");
  await tab.page.keyboard.type(name);
  await tab.tap("name.go_on");
}
