// A picture or a sound of the pack, in the place of the text.

/** @import { Bytes, ListedFile } from "../messages.js" */
/** @import { Words } from "./words.js" */
import { button, make } from "./dom.js";

export class Preview {
  element = make("div", { id: "codePreview" });
  #shown = { path: "", bytes: /** @type {Bytes} */ (new Uint8Array()) };
  #words;
  #insert;

  constructor(/** @type {Words} */ words, /** @type {(lua: string) => void} */ insert) {
    this.#words = words;
    this.#insert = insert;
  }

  show(/** @type {ListedFile} */ { path, sort }, /** @type {Bytes} */ bytes) {
    const old = this.#shown;
    if (path === old.path && bytes.length === old.bytes.length && bytes.every((byte, index) => byte === old.bytes[index])) return;
    this.#shown = { path, bytes };
    const media = sort === "picture" ? make("img", { alt: path }) : make("audio", { controls: "", "aria-label": path });
    // A `data:` address has no origin, so a stranger's SVG can do nothing even if it is opened in a tab of its own.
    const reader = Object.assign(new FileReader(), { onload: () => (media.src = String(reader.result)) });
    reader.readAsDataURL(new Blob([bytes], { type: /\.svg$/i.test(path) ? "image/svg+xml" : "" }));
    const quoted = JSON.stringify(path);
    const [lua, example] =
      sort === "picture" ? [`{ picture = ${quoted} }`, `faces = { { picture = ${quoted} } },`] : Array(2).fill(`game:sound(${quoted})`);
    const use = make("p", {}, `${this.#words.useLike} `, make("code", {}, example));
    this.element.replaceChildren(media, use, button("insert", this.#words.insert, () => this.#insert(lua)));
  }
}
