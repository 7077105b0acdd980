// Reads a WebAssembly module that was linked with --emit-relocs, and so still says what refers to what.
// The format is that of Linking.md in WebAssembly's tool conventions.

/**
 * @typedef {object} Relocation
 * @property {number} place Where the number stands in the module.
 * @property {"unsigned" | "signed" | "fixed"} form The first two are LEB128, padded to five bytes.
 * @property {Item | undefined} target
 */

/**
 * A function's body or a piece of data.
 * @typedef {object} Item
 * @property {string} name As the compiler has mangled it.
 * @property {number} start Where it stands in the module.
 * @property {number} end
 * @property {Relocation[]} relocations
 */

/** @typedef {{ id: number, name: string, header: number, start: number, end: number }} Section */

export const SECTION = { custom: 0, code: 10, data: 11 };
const SYMBOL = { function: 0, data: 1, section: 3 };
const FLAG = { undefined: 0x10, named: 0x40 };
const SYMBOL_TABLE = 8;

/** By their numbers. @type {Record<number, { form: Relocation["form"], hasAddend?: boolean, isType?: boolean }>} */
const RELOCATIONS = {
  0: { form: "unsigned" }, // A call.
  1: { form: "signed" }, // A function's address, in code
  2: { form: "fixed" }, // and in data.
  3: { form: "unsigned", hasAddend: true }, // The address of data, in a load or store,
  4: { form: "signed", hasAddend: true }, // in a constant
  5: { form: "fixed", hasAddend: true }, // and in data.
  6: { form: "unsigned", isType: true },
  7: { form: "unsigned" }, // A global.
  10: { form: "unsigned" }, // An exception's tag.
  20: { form: "unsigned" }, // A table.
};

export class Reader {
  constructor(/** @type {Buffer} */ bytes, /** @type {number} */ place) {
    this.bytes = bytes;
    this.place = place;
  }

  byte() {
    return this.bytes[this.place++];
  }

  /** In LEB128. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Steps over a length and that many bytes. */
  block() {
    const length = this.number();
    return { start: this.place, end: (this.place += length) };
  }

  text() {
    const { start, end } = this.block();
    return this.bytes.toString("utf8", start, end);
  }

  /**
   * @template T
   * @param {() => T} readOne
   */
  list(readOne) {
    return Array.from({ length: this.number() }, readOne);
  }
}

export function readLinked(/** @type {Buffer} */ bytes) {
  const sections = readSections(bytes);
  const open = (/** @type {number | string} */ wanted) => {
    const section = sections.find(({ id, name }) => id === wanted || name === wanted);
    if (!section) throw new Error(`the module has no section ${wanted}; web/build links one that has`);
    return new Reader(bytes, section.start);
  };

  const code = open(SECTION.code);
  /** @type {Item[]} */
  const functions = code.list(() => ({ name: "", ...code.block(), relocations: [] }));
  const segments = readSegments(open(SECTION.data));
  const symbols = readSymbolTable(open("linking"));

  const imported = symbols.filter(({ kind, flags }) => kind === SYMBOL.function && flags & FLAG.undefined);
  const importCount = new Set(imported.map(({ index }) => index)).size;
  /** @type {Item[]} */
  const data = [];
  const items = symbols.map(({ kind, flags, name, index, offset, size }) => {
    if (flags & FLAG.undefined) return undefined;
    if (kind === SYMBOL.function) return Object.assign(functions[index - importCount], { name });
    // The linker's own symbols, such as the heap's start, have no size.
    if (kind !== SYMBOL.data || size === 0) return undefined;
    const start = segments[index].start + offset;
    data.push({ name, start, end: start + size, relocations: [] });
    return data.at(-1);
  });

  const relocations = ["reloc.CODE", "reloc.DATA"].flatMap((name) => readRelocations(open(name), sections, items));
  relocations.sort((one, other) => one.place - other.place);
  for (const item of [...functions, ...data]) {
    item.relocations = relocations.slice(countBefore(relocations, item.start), countBefore(relocations, item.end));
  }
  return { sections, functions, data, segments };
}

/** A custom section starts after its name. */
function readSections(/** @type {Buffer} */ bytes) {
  /** @type {Section[]} */
  const sections = [];
  for (const reader = new Reader(bytes, 8); reader.place < bytes.length; ) {
    const [header, id, { start, end }] = [reader.place, reader.byte(), reader.block()];
    const inside = new Reader(bytes, start);
    const name = id === SECTION.custom ? inside.text() : "";
    sections.push({ id, name, header, start: inside.place, end });
  }
  return sections;
}

/** `address` is where a segment lies in memory. */
function readSegments(/** @type {Reader} */ reader) {
  return reader.list(() => {
    const [, , address] = [reader.byte(), reader.byte(), reader.number(), reader.byte()]; // 0, i32.const, address, end
    return { address, ...reader.block() };
  });
}

function readSymbolTable(/** @type {Reader} */ reader) {
  reader.number(); // The version.
  while (reader.byte() !== SYMBOL_TABLE) reader.block();
  reader.number(); // The length.
  return reader.list(() => {
    const symbol = { kind: reader.byte(), flags: reader.number(), name: "", index: 0, offset: 0, size: 0 };
    const isDefined = !(symbol.flags & FLAG.undefined);
    if (symbol.kind === SYMBOL.data) {
      symbol.name = reader.text();
      if (isDefined) [symbol.index, symbol.offset, symbol.size] = [reader.number(), reader.number(), reader.number()];
    } else {
      symbol.index = reader.number();
      if (symbol.kind !== SYMBOL.section && (isDefined || symbol.flags & FLAG.named)) symbol.name = reader.text();
    }
    return symbol;
  });
}

/**
 * @param {Reader} reader
 * @param {Section[]} sections
 * @param {(Item | undefined)[]} items One for each symbol.
 * @returns {Relocation[]}
 */
function readRelocations(reader, sections, items) {
  const { start } = sections[reader.number()];
  return reader.list(() => {
    const [type, offset, symbol] = [reader.byte(), reader.number(), reader.number()];
    if (!(type in RELOCATIONS)) throw new Error(`the module has a relocation of the unknown type ${type}`);
    const { form, hasAddend, isType } = RELOCATIONS[type];
    if (hasAddend) reader.number();
    return { place: start + offset, form, target: isType ? undefined : items[symbol] };
  });
}

/** The relocations are in the order of their places. */
function countBefore(/** @type {Relocation[]} */ relocations, /** @type {number} */ place) {
  let [low, high] = [0, relocations.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (relocations[middle].place < place) low = middle + 1;
    else high = middle;
  }
  return low;
}
