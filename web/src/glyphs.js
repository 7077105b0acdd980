// Characters that the built-in font lacks, Chinese above all, drawn with the device's own fonts.

const FAMILIES = '"PingFang SC", "Noto Sans CJK SC", "Noto Sans SC", "Microsoft YaHei", sans-serif';
const MEASURING_SIZE = 100;
/** No font has this noncharacter, so it shows what a missing glyph looks like. */
const NEVER_DRAWN = 0x10ffff;

/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let pen;

/** A clear canvas of at least `side` pixels each way, set to a type size. */
function prepare(/** @type {number} */ size, /** @type {number} */ side) {
  pen ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true })
  );
  if (pen.canvas.width < side) pen.canvas.width = pen.canvas.height = side;
  pen.clearRect(0, 0, side, side);
  pen.font = `${size}px ${FAMILIES}`;
  return pen;
}

/** The width of a character as a share of the type size, or -1 if no font has it. */
export function glyphAdvance(/** @type {number} */ code) {
  const sample = (/** @type {number} */ code) => glyphCoverage(code, 16, 0, 2, 18, 24).join();
  if (sample(code) === sample(NEVER_DRAWN)) return -1;
  return prepare(MEASURING_SIZE, 1).measureText(String.fromCodePoint(code)).width / MEASURING_SIZE;
}

/**
 * How much of each pixel in a square a character covers, row by row. All lengths are in pixels.
 * @param {number} code
 * @param {number} size
 * @param {number} stroke How much it is thickened.
 * @param {number} x
 * @param {number} baseline
 * @param {number} side
 */
export function glyphCoverage(code, size, stroke, x, baseline, side) {
  const pen = prepare(size, side);
  const character = String.fromCodePoint(code);
  pen.fillText(character, x, baseline);
  if (stroke > 0) {
    pen.lineWidth = stroke;
    pen.lineJoin = "round";
    pen.strokeText(character, x, baseline);
  }
  const { data } = pen.getImageData(0, 0, side, side);
  return new Uint8Array(side * side).map((_, pixel) => data[4 * pixel + 3]);
}
