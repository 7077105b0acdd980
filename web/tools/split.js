// Cuts the module in two: a core, which runs by itself, and a patch that turns the core into the whole.
//
// Both have the same functions at the same indices, and the same data at the same addresses, so the
// memory of one can be moved to the other. In the core, a function that is left for later only traps,
// and the constants that only such functions read are zero.

/** @import { Item } from "./linked.js" */
import { unreadInFont } from "./font.js";
import { Reader, SECTION, readLinked } from "./linked.js";

/** A stretch of the module, as the core has it and as the whole has it. @typedef {{ core: Buffer, whole: Buffer }} Piece */

/** Only the linker and debuggers read these. */
const UNUSED_SECTION = /^(linking|reloc\..*|name|producers|__wasm_bindgen_unstable)$/;
/** Code that brings fewer bytes with it stays in the core. It is mostly a helper that other screens share. */
const SMALLEST_CUT = 4000;
/** Leaving out fewer bytes in a row would save nothing. */
const SHORTEST_GAP = 32;
/** No locals, `unreachable`, `end`. */
const TRAP = Buffer.from([0, 0, 11]);

/**
 * @param {Buffer} module
 * @param {string[]} laterPaths Rust paths. What is in them, and what only they use, is left out of the core.
 */
export function split(module, laterPaths) {
  const linked = readLinked(module);
  const kept = reachable(linked, laterPaths);
  // The linker puts the stack first, then the constants, and then all that changes.
  const [constants, variables] = linked.segments;

  const pieces = linked.sections.flatMap((section) => {
    if (UNUSED_SECTION.test(section.name)) return [];
    if (section.id === SECTION.code) return codePieces(module, linked.functions, kept);
    if (section.id !== SECTION.data) return [inBoth(module.subarray(section.header, section.end))];
    return [
      inBoth(module.subarray(section.header, constants.start)),
      ...constantPieces(module, constants, linked.data, kept),
      inBoth(module.subarray(constants.end, section.end)),
    ];
  });
  pieces.unshift(inBoth(module.subarray(0, linked.sections[0].header)));
  return { core: Buffer.concat(pieces.map(({ core }) => core)), patch: patchOf(pieces), stateAddress: variables.address };
}

/**
 * Everything that the module's entrances lead to, other than through a function in one of `laterPaths`.
 * @param {{ functions: Item[], data: Item[] }} linked
 * @param {string[]} laterPaths
 */
function reachable({ functions, data }, laterPaths) {
  // In a mangled name, a path follows a length or a `$`, and has a length or two dots between its parts.
  const later = new RegExp(`(^_ZN\\d+|_\\d+|\\$)(${laterPaths.join("|").replaceAll("::", "(\\d+|\\.\\.)")})(?![a-z_])`);
  const cut = new Set(functions.filter(({ name }) => later.test(name)));
  // The linker has dropped what is unused, so a function that nothing refers to is an export or a constructor.
  const referred = new Set([...functions, ...data].flatMap(({ relocations }) => relocations.map(({ target }) => target)));
  const found = new Set(functions.filter((item) => !referred.has(item)));
  /** @type {Set<Item>} */
  const atEdge = new Set();
  for (const item of found) {
    for (const { target } of item.relocations) if (target) (cut.has(target) ? atEdge : found).add(target);
  }
  return new Set([...found, ...[...atEdge].flatMap((item) => ifSmall(item, found))]);
}

/** `first` and all that it leads to outside the core, or nothing if that is worth leaving out. */
function ifSmall(/** @type {Item} */ first, /** @type {Set<Item>} */ core) {
  const found = new Set([first]);
  let bytes = 0;
  for (const { start, end, relocations } of found) {
    bytes += end - start;
    if (bytes >= SMALLEST_CUT) return [];
    for (const { target } of relocations) if (target && !core.has(target)) found.add(target);
  }
  return [...found];
}

/** @returns {Piece} */
function inBoth(/** @type {Buffer} */ bytes) {
  return { core: bytes, whole: bytes };
}

/** @returns {Piece[]} */
function codePieces(/** @type {Buffer} */ module, /** @type {Item[]} */ functions, /** @type {Set<Item>} */ kept) {
  const withLength = (/** @type {Buffer} */ body) => Buffer.concat([leb128(body.length), body]);
  /** @type {Piece[]} */
  const pieces = functions.map((item) => {
    const whole = withLength(withoutPadding(module, item));
    return { core: kept.has(item) ? whole : withLength(TRAP), whole };
  });
  pieces.unshift(inBoth(leb128(functions.length)));
  const header = (/** @type {keyof Piece} */ side) =>
    Buffer.from([SECTION.code, ...leb128(pieces.reduce((sum, piece) => sum + piece[side].length, 0))]);
  return [{ core: header("core"), whole: header("whole") }, ...pieces];
}

/** A function's body, with each number that the linker filled in written as briefly as it can be. */
function withoutPadding(/** @type {Buffer} */ module, /** @type {Item} */ { start, end, relocations }) {
  const parts = [];
  const reader = new Reader(module, start);
  for (const { place, form } of relocations) {
    // A negative number keeps its five bytes.
    if (form === "fixed" || module[place + 4] > 7) continue;
    parts.push(module.subarray(reader.place, place));
    reader.place = place;
    parts.push(leb128(reader.number(), form === "signed"));
  }
  return Buffer.concat([...parts, module.subarray(reader.place, end)]);
}

function leb128(/** @type {number} */ value, isSigned = false) {
  const bytes = [];
  for (; value >= (isSigned ? 64 : 128); value >>>= 7) bytes.push((value & 127) | 128);
  return Buffer.from([...bytes, value]);
}

/**
 * @param {Buffer} module
 * @param {{ start: number, end: number }} segment
 * @param {Item[]} data
 * @param {Set<Item>} kept
 */
function constantPieces(module, segment, data, kept) {
  // Constants may overlap, since the linker lets strings share their ends.
  const isLater = Buffer.alloc(module.length);
  for (const item of data) isLater.fill(1, item.start, item.end);
  for (const item of kept) isLater.fill(0, item.start, item.end);
  for (const item of data) {
    const unread = unreadInFont(module.subarray(item.start, item.end));
    for (const { start, end } of unread) isLater.fill(1, item.start + start, item.start + end);
  }

  /** @type {Piece[]} */
  const pieces = [];
  for (let [start, end] = [segment.start, segment.start]; start < segment.end; start = end) {
    while (end < segment.end && isLater[end] === isLater[start]) end++;
    const whole = module.subarray(start, end);
    pieces.push({ core: isLater[start] && whole.length >= SHORTEST_GAP ? Buffer.alloc(whole.length) : whole, whole });
  }
  return pieces;
}

/** In the form that `applyPatch` in web/src/patch.js reads. */
function patchOf(/** @type {Piece[]} */ pieces) {
  const edits = [{ keep: 0, drop: 0, insert: 0 }];
  const inserted = [];
  for (const { core, whole } of pieces) {
    let edit = edits[edits.length - 1];
    if (core === whole) {
      if (edit.insert > 0) edits.push((edit = { keep: 0, drop: 0, insert: 0 }));
      edit.keep += core.length;
    } else {
      edit.drop += core.length;
      edit.insert += whole.length;
      inserted.push(whole);
    }
  }
  const numbers = Uint32Array.from([edits.length, ...edits.flatMap(({ keep, drop, insert }) => [keep, drop, insert])]);
  return Buffer.concat([new Uint8Array(numbers.buffer), ...inserted]);
}
