// Finds the bytes of a TrueType font that the game never reads in a browser, which is two thirds of it.

/** Characters are drawn one by one from their plain outlines, with no hinting, kerning or ligatures. */
const UNREAD_TABLES = ["GPOS", "GSUB", "VDMX", "fpgm", "hdmx", "post", "prep"];
const TRUE_TYPE = 0x10000;

/**
 * Those tables, and each glyph's hinting instructions. There are none if the bytes are not a font.
 * @returns {{ start: number, end: number }[]}
 */
export function unreadInFont(/** @type {Buffer} */ font) {
  if (font.length < 1024 || font.readUInt32BE(0) !== TRUE_TYPE || !font.subarray(0, 1024).includes("glyf")) return [];
  /** @type {Record<string, { start: number, end: number }>} */
  const tables = {};
  for (let record = 12; record < 12 + 16 * font.readUInt16BE(4); record += 16) {
    const start = font.readUInt32BE(record + 8);
    tables[font.toString("latin1", record, record + 4)] = { start, end: start + font.readUInt32BE(record + 12) };
  }
  const { head, maxp, loca, glyf } = tables;
  const hasLongOffsets = font.readUInt16BE(head.start + 50) === 1;
  const startOf = (/** @type {number} */ glyph) =>
    glyf.start + (hasLongOffsets ? font.readUInt32BE(loca.start + 4 * glyph) : 2 * font.readUInt16BE(loca.start + 2 * glyph));

  const unread = UNREAD_TABLES.flatMap((name) => tables[name] ?? []);
  for (let glyph = 0; glyph < font.readUInt16BE(maxp.start + 4); glyph++) {
    const contours = startOf(glyph) < startOf(glyph + 1) ? font.readInt16BE(startOf(glyph)) : 0;
    if (contours <= 0) continue;
    // After the glyph's header and the end of each contour comes the instructions' length.
    const start = startOf(glyph) + 10 + 2 * contours + 2;
    unread.push({ start, end: start + font.readUInt16BE(start - 2) });
  }
  return unread;
}
