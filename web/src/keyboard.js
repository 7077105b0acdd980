// Keys and text. While a text field of the game has the focus, an invisible one of the page lies over
// it. That brings up a phone's keyboard, and lets an input method compose Chinese.

/** @import { Drawn, Input } from "./messages.js" */

/** @type {Record<string, string | undefined>} */
const KEYS = {
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ArrowUp: "Up",
  " ": "Space",
  ...Object.fromEntries(
    ["Backspace", "Delete", "End", "Enter", "Escape", "F1", "Home", "PageDown", "PageUp", "Tab"].map((key) => [key, key]),
  ),
};
/** With Ctrl, these letters are the game's. Ctrl+V comes as a paste event, and the rest are the browser's. */
const COMMANDS = "acsxyz";
/** Kept in the field, since a phone reports Backspace only when there is something to delete. */
const FILLER = "\u200b";

/**
 * @param {HTMLTextAreaElement} field
 * @param {(...inputs: Input[]) => void} queue
 * @param {() => void} drawNow
 */
export function listenToKeyboard(field, queue, drawNow) {
  window.addEventListener("keydown", (event) => {
    if (event.isComposing || event.target instanceof HTMLButtonElement) return;
    const inputs = inputsOf(event);
    if (inputs.length === 0) return;
    event.preventDefault();
    queue(...inputs);
    drawNow();
  });

  const takeText = () => {
    if (field.value === "") queue({ Key: "Backspace" });
    for (const character of field.value.replace(FILLER, "")) {
      queue(character === "\n" ? { Key: "Enter" } : { Typed: character });
    }
    field.value = FILLER;
  };
  field.value = FILLER;
  field.addEventListener("compositionend", takeText);
  field.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) takeText();
  });
}

/** @returns {Input[]} */
function inputsOf(/** @type {KeyboardEvent} */ event) {
  const isCharacter = [...event.key].length === 1;
  // AltGr is reported as Ctrl and Alt on some systems.
  if (event.metaKey || (event.ctrlKey && !event.altKey)) {
    const letter = event.key.toLowerCase();
    return isCharacter && COMMANDS.includes(letter) ? [{ Command: letter }] : [];
  }
  if (event.altKey && !isCharacter) return [];
  if (event.key === "Tab" && event.shiftKey) return ["ShiftTab"];
  const key = KEYS[event.key];
  return [...(key ? [{ Key: key }] : []), ...(isCharacter ? [{ Typed: event.key }] : [])];
}

/**
 * @param {HTMLTextAreaElement} field
 * @param {Drawn["textField"]} place
 */
export function placeTextField(field, place) {
  if (!place) return field.blur();
  const [left, top, width, height] = place.map((pixels) => `${pixels / devicePixelRatio}px`);
  Object.assign(field.style, { left, top, width, height });
  field.focus({ preventScroll: true });
}
