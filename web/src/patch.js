// Makes the whole module out of its core and the patch that web/tools/split.js has written.

/** @import { Bytes } from "./messages.js" */

/**
 * A patch starts with 32-bit numbers: how many edits it has, and for each, how many of the core's bytes
 * to keep, how many to drop, and how many to insert. Then come all the bytes to insert.
 * @param {Bytes} core
 * @param {ArrayBuffer} patch
 */
export function applyPatch(core, patch) {
  const [count] = new Uint32Array(patch, 0, 1);
  const edits = new Uint32Array(patch, 4, 3 * count);
  const inserted = new Uint8Array(patch, 4 + edits.byteLength);
  const whole = new Uint8Array(core.length + inserted.length);
  let [inCore, inPatch, written] = [0, 0, 0];
  for (let edit = 0; edit < edits.length; edit += 3) {
    const [keep, drop, insert] = edits.subarray(edit, edit + 3);
    whole.set(core.subarray(inCore, inCore + keep), written);
    whole.set(inserted.subarray(inPatch, inPatch + insert), written + keep);
    inCore += keep + drop;
    inPatch += insert;
    written += keep + insert;
  }
  return whole.subarray(0, written);
}
