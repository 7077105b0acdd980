// The text itself, in CodeMirror. It has no undo of its own: the game keeps one for typing and painting alike.

/** @import { ViewUpdate } from "@codemirror/view" */
/** @import { Mark } from "../messages.js" */
/** @import { Words } from "./words.js" */
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { assistance } from "./assistance.js";

/** Typing goes to the game after a pause this long, and at the latest after the second. */
const PAUSE_MILLIS = 150;
const LONGEST_WAIT_MILLIS = 600;
/** A longer pause ends a step of undo. */
const STEP_MILLIS = 1500;

const FROM_GAME = Annotation.define();
const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "#ffb86b" },
  { tag: tags.string, color: "#a5e39a" },
  { tag: tags.number, color: "#8fd3ff" },
  { tag: tags.comment, color: "#a9b3cf", fontStyle: "italic" },
  { tag: tags.standard(tags.variableName), color: "#e0b3ff" },
]);

/** The rest of a line that wraps begins a little deeper than the line does, so that blocks keep their shape. */
const HANGING_INDENTS = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
  const hang = (/** @type {string} */ text) => Decoration.line({ attributes: { style: `--hang: ${Math.min(text.search(/[^ ]|$/), 12) + 4}ch` } });
  return Decoration.set(lines.map(({ text, from }) => hang(text).range(from)));
});

/**
 * @typedef {object} Listener
 * @property {(path: string, text: string) => void} changed At each keystroke. `typed` follows after a pause.
 * @property {(path: string, text: string, joins: boolean) => void} typed
 * @property {(order: "undo" | "redo") => void} travel
 * @property {() => string[]} paths
 */

/** The least change that makes `next` of `old`. It splits no character. */
function difference(/** @type {string} */ old, /** @type {string} */ next) {
  const isSecondHalf = (/** @type {number} */ index) => /[\udc00-\udfff]/.test(old[index] ?? "");
  let [from, tail] = [0, 0];
  while (from < old.length && old[from] === next[from]) from++;
  if (isSecondHalf(from)) from--;
  while (tail < Math.min(old.length, next.length) - from && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  if (isSecondHalf(old.length - tail)) tail--;
  return { from, to: old.length - tail, insert: next.slice(from, next.length - tail) };
}

export class TextArea {
  view = new EditorView();
  #path = "";
  /** Where the caret was in each of the other files. @type {Map<string, number>} */
  #carets = new Map();
  #marks = "";
  /** Typing that the game does not have yet. @type {{ since: number, joins: boolean, timer: number } | null} */
  #unsent = null;
  /** The last keystroke, if the next may join its step of undo. @type {{ time: number, caret: number } | null} */
  #keystroke = null;
  #words;
  #listener;

  constructor(/** @type {Words} */ words, /** @type {Listener} */ listener) {
    this.#words = words;
    this.#listener = listener;
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get caret() {
    return this.view.state.selection.main.head;
  }

  /** Whether it holds typing that the game does not have yet. */
  get isAhead() {
    return this.#unsent !== null;
  }

  /** Shows a file as the game has it, unless the typing is ahead of that. */
  show(/** @type {string} */ path, /** @type {string} */ name, /** @type {string} */ given) {
    const text = given.replace(/\r\n?/g, "\n");
    if (path !== this.#path) return this.#open(path, name, text);
    if (this.#unsent || this.view.composing || text === this.text) return;
    const changes = difference(this.text, text);
    const caret = changes.from + changes.insert.length;
    const effects = EditorView.scrollIntoView(changes.from, { yMargin: 60 });
    this.view.dispatch({ changes, selection: { anchor: caret }, effects, annotations: FROM_GAME.of(true) });
    [this.#keystroke, this.#marks] = [null, ""];
  }

  /** Marks the lines of the file that is shown. CodeMirror moves the marks along as the text is typed in. */
  mark(/** @type {Mark[]} */ all) {
    const marks = all.filter(({ path, line }) => path === this.#path && line !== null);
    if (JSON.stringify(marks) === this.#marks) return;
    this.#marks = JSON.stringify(marks);
    const diagnostics = marks.map(({ line, message, help, isError }) => {
      const { from, to, text } = this.#line(line ?? 1);
      const severity = /** @type {"error" | "warning"} */ (isError ? "error" : "warning");
      return { from: from + text.length - text.trimStart().length, to, severity, message: help ? `${message} (${help})` : message };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(/** @type {number} */ line) {
    this.placeCaret(this.#line(line).to);
    this.view.focus();
  }

  placeCaret(/** @type {number} */ place) {
    const anchor = Math.min(place, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }

  /** Typing that has not been sent must not reach whatever is opened next. */
  close() {
    window.clearTimeout(this.#unsent?.timer);
    this.view.destroy();
  }

  insert(/** @type {string} */ text) {
    this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
    this.view.focus();
  }

  flush() {
    if (!this.#unsent) return;
    const { joins, timer } = this.#unsent;
    window.clearTimeout(timer);
    this.#unsent = null;
    this.#listener.typed(this.#path, this.text, joins);
  }

  #line(/** @type {number} */ number) {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(number, 1), doc.lines));
  }

  #open(/** @type {string} */ path, /** @type {string} */ name, /** @type {string} */ doc) {
    this.flush();
    this.#carets.set(this.#path, this.caret);
    [this.#path, this.#marks, this.#keystroke] = [path, "", null];
    const travel = (/** @type {"undo" | "redo"} */ order) => () => (this.#listener.travel(order), true);
    const keys = [
      { key: "Mod-z", run: travel("undo") },
      { key: "Mod-y", run: travel("redo") },
      { key: "Mod-Shift-z", run: travel("redo") },
      { key: "Tab", run: acceptCompletion },
      { key: "F8", run: nextDiagnostic },
    ];
    const extensions = [
      path.endsWith(".lua") ? [StreamLanguage.define(lua), assistance(this.#listener.paths)] : [],
      [lintGutter(), lineNumbers(), highlightActiveLine(), highlightSpecialChars(), highlightSelectionMatches()],
      [syntaxHighlighting(COLOURS), bracketMatching(), closeBrackets(), indentOnInput(), EditorView.lineWrapping, HANGING_INDENTS],
      tooltips({ tooltipSpace: (view) => view.dom.getBoundingClientRect() }),
      keymap.of([...keys, ...closeBracketsKeymap, ...searchKeymap, ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), indentWithTab]),
      EditorView.darkTheme.of(true),
      EditorState.phrases.of(this.#words.phrases),
      EditorView.contentAttributes.of({ "aria-label": name, "aria-describedby": "codeKeys", tabindex: "0" }),
      // A phone's Undo, and the one in the browser's menu.
      EditorView.domEventHandlers({
        beforeinput: ({ inputType }) => inputType.startsWith("history") && travel(inputType === "historyUndo" ? "undo" : "redo")(),
        // The pane takes files in. CodeMirror would paste their text.
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
      EditorView.updateListener.of((update) => this.#notice(update)),
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
    this.placeCaret(this.#carets.get(path) ?? 0);
  }

  /** Letters that are typed or deleted in a row, within one line, are one step of undo. */
  #notice(/** @type {ViewUpdate} */ { docChanged, transactions, startState, state }) {
    if (!docChanged || transactions.some((transaction) => transaction.annotation(FROM_GAME))) return;
    const [time, last] = [performance.now(), this.#keystroke];
    const isLetter = (/** @type {string} */ event) => transactions.every((transaction) => transaction.isUserEvent(event));
    const isKeystroke = ["input.type", "delete.backward", "delete.forward"].some(isLetter) && startState.doc.lines === state.doc.lines;
    const joins = isKeystroke && last?.caret === startState.selection.main.head && time - last.time < STEP_MILLIS;
    this.#keystroke = isKeystroke ? { time, caret: state.selection.main.head } : null;
    if (this.#unsent) window.clearTimeout(this.#unsent.timer);
    if (this.#unsent && !joins) this.#listener.typed(this.#path, startState.doc.toString(), this.#unsent.joins);
    const earlier = this.#unsent && joins ? this.#unsent : { since: time, joins };
    const wait = Math.min(PAUSE_MILLIS, earlier.since + LONGEST_WAIT_MILLIS - time);
    this.#unsent = { ...earlier, timer: window.setTimeout(() => this.flush(), wait) };
    this.#listener.changed(this.#path, this.text);
  }
}
