// Making elements. Whatever comes from a script or a file goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} name What programs that drive the page know it by.
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} [symbol] It is shown in place of the label.
 */
export function button(name, label, onclick, symbol) {
  const spoken = /** @type {Record<string, string>} */ (symbol ? { "aria-label": label, title: label, class: "symbol" } : {});
  return Object.assign(make("button", { type: "button", name, ...spoken }, symbol ?? label), { onclick });
}

/** Greys a button out. Unlike `disabled`, that leaves it the focus. */
export function setAvailable(/** @type {HTMLElement} */ control, /** @type {boolean} */ isAvailable) {
  control.setAttribute("aria-disabled", String(!isAvailable));
}

/** A sentence with `code` and **bold** words in it. */
export function prose(/** @type {string} */ text) {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part.startsWith("`") ? make("code", {}, part.slice(1, -1)) : make("b", {}, part.slice(2, -2));
  });
}
