// Measures the built site in Chromium: its size, its first frame, `verify` against the desktop's
// release build, a still screen and a running clock. Run it as docs/code/figures.md says.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import * as support from "./support.js";

const ROUNDS = 7;
const verdict = (isMet) => (isMet ? "met" : "MISSED");
const median = (numbers) => numbers.toSorted((one, other) => one - other)[numbers.length >> 1];

const browser = await support.launchChromium();
const site = await support.serve();

/** Seconds that the page's main thread has run for. */
async function threadSeconds(session) {
  const { metrics } = await session.send("Performance.getMetrics");
  return metrics.find((metric) => metric.name === "ThreadTime").value;
}

async function open(viewport) {
  const profile = await browser.createBrowserContext();
  const tab = await support.Tab.open(profile, site.address, { viewport });
  const session = await tab.page.createCDPSession();
  await session.send("Performance.enable");
  return { profile, tab, session };
}

async function measureStart(name, viewport) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const { profile, tab } = await open(viewport);
    times.push(await tab.page.evaluate(() => performance.getEntriesByName("first frame")[0].startTime));
    await profile.close();
  }
  console.log(`first frame, ${name}: ${median(times).toFixed(0)} ms (median of ${ROUNDS} empty profiles)`);
}

function measureSize() {
  const fetched = [...new Map(site.requests.map(({ url, body }) => [url.replace(/index\.html.*/, ""), body]))];
  const [first, later] = [false, true].map((isLater) =>
    support.gzippedSize(fetched.filter(([url]) => url.includes("/later/") === isLater).map(([, body]) => body)),
  );
  console.log(`before the first screen: ${(first / 1e6).toFixed(2)} MB gzipped; under 2: ${verdict(first < 2e6)}`);
  console.log(`after it: ${(later / 1e6).toFixed(2)} MB gzipped`);
}

/** The desktop's processor seconds for one run of `verify`, on one thread. */
function desktopSeconds(files) {
  const timed = 'TIMEFORMAT="%3U %3S"; { time "$@" >/dev/null; } 2>&1';
  const env = { ...process.env, RAYON_NUM_THREADS: "1" };
  const times = execFileSync("bash", ["-c", timed, "-", support.DESKTOP_GAME, "verify", ...files], { env });
  return String(times).split(" ").reduce((sum, seconds) => sum + Number(seconds), 0);
}

async function measureVerify(name, files) {
  const { profile, tab, session } = await open();
  await tab.page.evaluate((texts) => (window.texts = texts), files.map((file) => fs.readFileSync(file, "utf8")));
  let [inBrowser, onDesktop] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    const before = await threadSeconds(session);
    if (!(await tab.page.evaluate(() => window.texts.every((text) => lianlian.verify(text).ok)))) throw new Error(`${name} fails`);
    inBrowser = Math.min(inBrowser, (await threadSeconds(session)) - before);
    onDesktop = Math.min(onDesktop, desktopSeconds(files));
  }
  const ratio = inBrowser / onDesktop;
  const times = `${(inBrowser * 1000).toFixed(0)} ms against ${(onDesktop * 1000).toFixed(0)} ms`;
  console.log(`verify, ${name}: ${ratio.toFixed(2)}× the desktop (${times}); at most 1.5: ${verdict(ratio <= 1.5)}`);
  await profile.close();
}

function wonClassics(count) {
  const folder = support.newFolder();
  return Array.from({ length: count }, (_, seed) => {
    const [game, file] = [["classic", "--seed", String(seed)], path.join(folder, `${seed}.ron`)];
    const { lines } = JSON.parse(support.desktop(["solve", ...game, "--json"]));
    support.desktop(["run", ...game, "--record", file], { input: lines.join("\n") });
    return file;
  });
}

async function measureStillScreen() {
  const { profile, session } = await open();
  await sleep(5000);
  const before = await threadSeconds(session);
  await sleep(10_000);
  console.log(`a still menu: ${(((await threadSeconds(session)) - before) * 1000).toFixed(1)} ms of processor time in 10 s`);
  await profile.close();
}

/** The page's drawing is done in other processes of the browser, so all of them count. */
async function measureClock() {
  const [profile, session] = [await browser.createBrowserContext(), await browser.target().createCDPSession()];
  const seconds = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const percent = async () => {
    await sleep(5000);
    const before = await seconds();
    await sleep(20_000);
    return (((await seconds()) - before) / 20) * 100;
  };
  const tab = await support.startPlaying(profile, `${site.address}#${support.recordedCode(["classic", "--seed", "1"])}`);
  await tab.page.keyboard.press("m");
  const running = await percent();
  await tab.page.keyboard.press("p");
  console.log(`the whole browser, muted: ${running.toFixed(2)}% of a core with the clock running, ${(await percent()).toFixed(2)}% paused`);
  await profile.close();
}

try {
  await measureStart("desktop size", support.DESKTOP);
  await measureStart("phone size", support.PHONE);
  await measureStillScreen();
  await measureClock();
  measureSize();
  const corpus = path.join(support.PROJECT, "tests/data/corpus");
  const replays = fs.readdirSync(corpus).filter((name) => name.endsWith(".ron"));
  await measureVerify("the corpus", replays.map((name) => path.join(corpus, name)));
  await measureVerify("300 games of classic", wonClassics(300));
} finally {
  await browser.close();
}
