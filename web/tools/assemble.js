// The last step of web/build: writes the site and the single file around the compiled module.
// Usage: node assemble.js MODULE OUTPUT_FOLDER [--id NAME] [--site URL] [--server URL] [PACK]...

/** @import { BuildOptions } from "esbuild" */
/** @import { Tell } from "../src/game.js" */
/** @import { Contents } from "../src/contents.js" */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { buildSync } from "esbuild";

import { decode, startGame } from "../src/game.js";
import { LATER_CODE } from "./later_code.js";
import { split } from "./split.js";

/** @typedef {{ id: string, name: string, zip: Uint8Array }} Pack */

const SOURCE = fileURLToPath(new URL("../src/", import.meta.url));
const COLOR = "#2c3550";

const TEXT = /** @type {const} */ ({ type: "string" });
const options = parseArgs({ options: { id: TEXT, site: TEXT, server: TEXT }, allowPositionals: true });
const [modulePath, output, ...packPaths] = options.positionals;
const [site, server] = [readAddress("site"), readAddress("server")];
if (options.values.id?.trim() === "") refuse("--id needs a name.");
const wasm = fs.readFileSync(modulePath);
/** @type {Map<string, Uint8Array>} */
const saved = new Map();
// The game itself checks and zips the packs and draws the icons, so the desktop build is not needed.
const { tell } = await startGame(await WebAssembly.compile(wasm), (request, bytes) => {
  if (request.type === "saved") saved.set(request.path, bytes);
});
const packs = packPaths.map((given) => readPack(tell, given));
const siteId = options.values.id ?? packs[0]?.id ?? null;
const { core, patch, stateAddress } = split(wasm, LATER_CODE);
const [packedCore, packedRest] = [xz(core), xz(patch)];
const icon = (/** @type {number} */ size) => tell({ type: "icon", size });
/** What is fetched after the first screen, by name. @type {Map<string, Uint8Array>} */
const later = new Map(laterScripts());

writeSite(path.join(output, "site"));
writeSingleFile(path.join(output, "lianlian.html"));
console.log(`Wrote ${output}/site/ and ${output}/lianlian.html.`);
console.log(`The game is ${megabytes(packedCore)} MB packed, and ${megabytes(packedRest)} MB more after the first screen.`);
if (siteId !== null) console.log(`Players' data is kept under the id "${siteId}". Later builds must have the same id.`);

/** @returns {never} */
function refuse(/** @type {string} */ cause) {
  console.error(`web/build: ${cause}`);
  process.exit(1);
}

function megabytes(/** @type {Uint8Array} */ bytes) {
  return (bytes.length / 1e6).toFixed(2);
}

function xz(/** @type {Uint8Array} */ input) {
  // The page's decoder knows only this check.
  return execFileSync("xz", ["-6", "--check=crc32", "--threads=1"], { input, maxBuffer: Infinity });
}

function readAddress(/** @type {"site" | "server"} */ option) {
  const text = options.values[option];
  if (text === undefined) return null;
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) refuse(`--${option} needs an address such as https://example.org/game/, not "${text}".`);
  const { origin, pathname } = new URL(text);
  return origin + pathname;
}

/** @returns {Pack} */
function readPack(/** @type {Tell} */ tell, /** @type {string} */ given) {
  const root = fs.realpathSync(given);
  // A lone script may require files from the lib/ beside it.
  const library = path.join(root, "../lib");
  const roots = root.endsWith(".lua") && fs.existsSync(library) ? [root, library] : [root];
  // The game's paths are the same on every system.
  const inside = (/** @type {string} */ file) => `/${path.relative(path.dirname(root), file).replaceAll(path.sep, "/")}`;
  for (const file of roots.flatMap(filesAt)) {
    tell({ type: "file", path: inside(file), modified: 0 }, fs.readFileSync(file));
  }
  const { id, name, problems } = JSON.parse(decode(tell({ type: "pack", text: inside(root) })));
  for (const problem of problems) console.error(problem);
  const zip = saved.get(`/home/mods/${id}.zip`);
  if (!zip) refuse(`${given} cannot be used as a pack.`);
  return { id, name, zip };
}

/**
 * Links are not followed, since one could put any of the author's files on the web.
 * @returns {string[]}
 */
function filesAt(/** @type {string} */ place) {
  const found = fs.lstatSync(place);
  if (!found.isDirectory()) return found.isFile() ? [place] : [];
  const names = fs.readdirSync(place).filter((name) => !name.startsWith("."));
  return names.flatMap((name) => filesAt(path.join(place, name)));
}

/**
 * Each `src/FOLDER/main.js` is bundled alone, for `importLater`.
 * @returns {[string, Uint8Array][]}
 */
function laterScripts() {
  const folders = fs.readdirSync(SOURCE).filter((name) => fs.existsSync(path.join(SOURCE, name, "main.js")));
  return folders.map((folder) => [`${folder}.js`, Buffer.from(bundle(`${folder}/main.js`, { format: "esm" }))]);
}

/** @param {(name: string, bytes: Uint8Array) => string} store It gives a file its address. */
function laterAddresses(store) {
  return Object.fromEntries([...later].map(([name, bytes]) => [name, store(name, bytes)]));
}

function writeSite(/** @type {string} */ folder) {
  /** @type {Map<string, Uint8Array | string>} */
  const files = new Map();
  /** Named after its contents, so that no cache mixes two versions. */
  const add = (/** @type {string} */ plainName, /** @type {Uint8Array} */ bytes) => {
    const name = plainName.replace(/\.\w+$/, `-${digest(bytes)}$&`);
    files.set(name, bytes);
    return name;
  };
  const icons = [
    { src: add("icon.png", icon(192)), sizes: "192x192" },
    { src: add("later/icon.png", icon(512)), sizes: "512x512" },
  ];
  const name = packs[0]?.name ?? "Lianlian";
  const manifest = { name, start_url: ".", display: "standalone", background_color: COLOR, theme_color: COLOR, icons };
  files.set("manifest.json", JSON.stringify(manifest));

  const links = `<link rel="manifest" href="manifest.json">\n<link rel="apple-touch-icon" href="${icons[0].src}">`;
  // Some hosts unpack a file that ends in .gz on the way, so this one does not.
  const addresses = {
    module: add("game.bin", packedCore),
    rest: add("later/game.bin", packedRest),
    packs: packs.map((pack) => add("pack.zip", pack.zip)),
    later: laterAddresses((name, bytes) => add(`later/${name}`, bytes)),
  };
  const parts = { ...addresses, icon: icons[0].src, links, offline: "offline.js" };
  const listed = [...files].map(([name, contents]) => ({ name, integrity: `sha256-${sha256(contents).toString("base64")}` }));
  const worker = (/** @type {string} */ version) => bundle("offline.js", { define: { SITE: JSON.stringify({ version, files: listed }) } });
  const version = digest(page({ ...parts, version: "" }) + worker(""));
  files.set("index.html", page({ ...parts, version }));
  files.set("offline.js", worker(version));

  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(path.join(folder, "later"), { recursive: true });
  for (const [name, contents] of files) fs.writeFileSync(path.join(folder, name), contents);
}

function writeSingleFile(/** @type {string} */ file) {
  const embed = (/** @type {Uint8Array} */ bytes, type = "application/octet-stream") =>
    `data:${type};base64,${Buffer.from(bytes).toString("base64")}`;
  const addresses = {
    module: embed(packedCore),
    rest: embed(packedRest),
    packs: packs.map((pack) => embed(pack.zip)),
    later: laterAddresses((_, bytes) => embed(bytes)),
  };
  fs.writeFileSync(file, page({ ...addresses, icon: embed(icon(192), "image/png"), links: "", offline: null, version: "" }));
}

/** @param {{ module: string, rest: string, packs: string[], later: Record<string, string>, icon: string, links: string, offline: string | null, version: string }} parts */
function page(parts) {
  /** @type {Contents} */
  const contents = {
    module: parts.module,
    packs: packs.map(({ id }, index) => ({ id, address: parts.packs[index] })),
    bytes: packs.reduce((sum, pack) => sum + pack.zip.length, packedCore.length),
    rest: { address: parts.rest, bytes: packedRest.length },
    stateAddress,
    later: parts.later,
    worker: bundle("worker.js"),
    offline: parts.offline,
    version: parts.version,
    id: siteId,
    site,
    server,
  };
  /** @type {Record<string, string>} */
  const values = {
    links: `<link rel="icon" href="${parts.icon}">\n${parts.links}`,
    icon: parts.icon,
    contents: JSON.stringify(contents).replaceAll("<", "\\u003c"),
    script: bundle("page.js"),
  };
  return fs.readFileSync(path.join(SOURCE, "index.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, key) => values[key]);
}

function bundle(/** @type {string} */ entry, /** @type {BuildOptions} */ settings = {}) {
  const entryPoints = [path.join(SOURCE, entry)];
  return buildSync({ ...settings, entryPoints, bundle: true, minify: true, write: false }).outputFiles[0].text;
}

function sha256(/** @type {Uint8Array | string} */ contents) {
  return createHash("sha256").update(contents).digest();
}

function digest(/** @type {Uint8Array | string} */ contents) {
  return sha256(contents).toString("hex").slice(0, 12);
}
