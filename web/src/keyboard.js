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
/** Outside a text field, one press is one action, except with these. */
const REPEATING = /^(Arrow.*|Page.*|Tab|[-+=])$/;
const SELECTING = /^(Arrow.*|Home|End)$/;
/** With Ctrl, these letters are the game's. Ctrl+V comes as a paste event, and the rest are the browser's. */
const COMMANDS = "acsxyz";
/** Kept in the field, since a phone reports Backspace only when there is something to delete. */
const FILLER = "\u200b";
/** The `keyCode` of a key that an input method takes: its first too, and in Safari the Enter that confirms. */
const TAKEN_BY_INPUT_METHOD = 229;

/**
 * @param {HTMLTextAreaElement} field
 * @param {(...inputs: Input[]) => void} queue
 * @param {() => void} drawNow
 * @param {(isBackwards: boolean) => boolean} leaveAtEnd Returns whether Tab is to take the focus out of the game.
 */
export function listenToKeyboard(field, queue, drawNow, leaveAtEnd) {
  window.addEventListener("keydown", (event) => {
    const isInField = event.target === field;
    if (event.isComposing || (isInField && event.keyCode === TAKEN_BY_INPUT_METHOD)) return;
    if (event.target instanceof HTMLButtonElement) return;
    const inputs = inputsOf(event, isInField);
    if (inputs.length === 0) return;
    // The game's own focus goes round all the same, to where Tab will come back in.
    if (event.key !== "Tab" || !leaveAtEnd(event.shiftKey)) event.preventDefault();
    if (event.repeat && !REPEATING.test(event.key) && (!isInField || ["Enter", "Escape"].includes(event.key))) return;
    queue(...inputs);
    drawNow();
  });
  listenToText(field, queue);
}

/**
 * Text that comes without its keys, from a phone's keyboard or an input method. What is being composed
 * is in the game's field at once, so the player sees it, and it is kept however the typing ends.
 * @param {HTMLTextAreaElement} field
 * @param {(...inputs: Input[]) => void} queue
 */
function listenToText(field, queue) {
  let isComposing = false;
  const type = () => {
    for (const character of field.value.replace(FILLER, "")) {
      queue(character === "\n" ? { Key: "Enter" } : { Typed: character });
    }
  };
  const showComposition = () => {
    queue("Composing");
    type();
  };
  const keepComposition = () => {
    if (isComposing) queue("Composed");
    isComposing = false;
    field.value = FILLER;
  };

  field.value = FILLER;
  field.addEventListener("compositionstart", () => (isComposing = true));
  field.addEventListener("input", (event) => {
    if (isComposing) return showComposition();
    if (field.value === "") queue({ Key: "Backspace" });
    else if (!(event instanceof InputEvent && event.isComposing)) type();
    field.value = FILLER;
  });
  field.addEventListener("compositionend", () => {
    // The game takes the focus from a field that is gone, and letters would then be shortcuts.
    if (isComposing && document.activeElement === field) showComposition();
    keepComposition();
  });
  window.addEventListener("pointerdown", keepComposition, { capture: true });
}

/** @returns {Input[]} */
function inputsOf(/** @type {KeyboardEvent} */ event, /** @type {boolean} */ isInField) {
  const isCharacter = [...event.key].length === 1;
  // AltGr is reported as Ctrl and Alt on some systems.
  if (event.metaKey || (event.ctrlKey && !event.altKey)) {
    const letter = shortcutOf(event).toLowerCase();
    return isCharacter && COMMANDS.includes(letter) ? [{ Command: letter }] : [];
  }
  if (event.altKey && !isCharacter) return [];
  if (event.key === "Tab" && event.shiftKey) return ["ShiftTab"];
  const key = KEYS[event.key];
  if (key && isInField && event.shiftKey && SELECTING.test(event.key)) return [{ ShiftKey: key }];
  const typed = isInField ? event.key : shortcutOf(event);
  return [...(key ? [{ Key: key }] : []), ...(isCharacter ? [{ Typed: typed }] : [])];
}

/** On a layout such as Russian, a letter's key counts as the Latin letter in the same place. */
function shortcutOf(/** @type {KeyboardEvent} */ event) {
  const isLatinKey = event.code.startsWith("Key");
  return isLatinKey && event.key > "\x7f" ? event.code.slice(-1).toLowerCase() : event.key;
}

/**
 * @param {HTMLTextAreaElement} field
 * @param {Drawn["textField"]} place
 */
export function placeTextField(field, place) {
  if (!place) field.blur();
  // A screen reader must not find it while it stands for nothing.
  field.toggleAttribute("hidden", !place);
  if (!place) return;
  const [left, top, width, height] = place.map((pixels) => `${pixels / devicePixelRatio}px`);
  Object.assign(field.style, { left, top, width, height });
  field.focus({ preventScroll: true });
}
