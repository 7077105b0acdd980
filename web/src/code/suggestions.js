// What may be written at a place in a script. It goes by the text alone, which is often half typed.

/** @import { Definitions, Member } from "./definitions.js" */

/**
 * @typedef {object} Suggestions
 * @property {"member" | "key" | "string" | "word"} place After `.` or `:`, at the start of a table's entry, in quotes, or elsewhere.
 * @property {Member[]} members
 * @property {string[]} words
 */

const TOKENS = /--\[(=*)\[[^]*?(?:\]\1\]|$)|--.*|\[(=*)\[[^]*?(?:\]\2\]|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|\w+|\.\.+|[=~<>]=|\S/g;
const OPENERS = ["{", "(", "[", "function", "if", "do", "repeat"];
const CLOSERS = ["}", ")", "]", "end", "until"];
const LUA_WORDS = `and break do else elseif end false for function if in local nil not or repeat return then true until while
  assert error getmetatable ipairs math next pairs pcall print require select setmetatable string table tonumber tostring type utf8`;
/** @type {Record<string, string | undefined>} */
const LIBRARIES = {
  math: "abs acos asin atan ceil cos exp floor fmod huge log max min modf pi random sin sqrt tan tointeger type",
  string: "byte char find format gmatch gsub len lower match rep reverse sub upper",
  table: "concat insert move pack remove sort unpack",
  utf8: "char codepoint codes len offset",
};
/** What a variable most likely is, where nothing else tells. */
const USUAL_TYPES = new Map(Object.entries({ game: "Game", level: "BoardGame", match: "Match", move: "PlayedMove", tile: "Tile", cell: "Cell" }));

const isName = (/** @type {string | undefined} */ token) => /^[A-Za-z_]\w*$/.test(token ?? "");
const split = (/** @type {string} */ words) => words.split(/\s+/);

/** The class of the table that a script returns. */
function classOf(/** @type {string} */ script) {
  if (/\bmodifier\s*=\s*["']/.test(script)) return "Modifier";
  return /\bgame\s*=\s*["']board/.test(script) ? "BoardGame" : "Level";
}

/** The places of the brackets and blocks that are still open after these tokens, the innermost last. */
function openAt(/** @type {string[]} */ tokens) {
  const open = [];
  for (const [index, token] of tokens.entries()) {
    if (OPENERS.includes(token)) open.push(index);
    else if (CLOSERS.includes(token)) open.pop();
  }
  return open;
}

class Reader {
  /**
   * @param {Definitions} definitions
   * @param {string[]} tokens Those before the word that is being typed, with no comments.
   * @param {string} script The class of the script's table.
   */
  constructor(definitions, tokens, script) {
    this.definitions = definitions;
    this.tokens = tokens;
    this.script = script;
    this.open = openAt(tokens);
  }

  /** The type of the innermost open table, or "" if the innermost open thing is no table. */
  tableType() {
    let [type, isInFunction] = ["", false];
    for (const index of this.open) {
      const [key, equals] = [this.tokens[index - 2], this.tokens[index - 1]];
      const call = this.#parameterAt(index);
      isInFunction ||= this.tokens[index] === "function";
      if (this.tokens[index] !== "{") type = "";
      else if (call) type = call;
      else if (type && equals === "=" && isName(key)) type = this.definitions.member(type, key)?.type ?? "table";
      else if (!type) type = isInFunction ? (equals === "add" ? "ListedMove" : "table") : this.script;
    }
    return type;
  }

  /** The type of the argument of one of the game's methods that begins with the token at `index`. */
  #parameterAt(/** @type {number} */ index) {
    const before = this.tokens.slice(0, index);
    const bracket = openAt(before).findLast(() => true) ?? -1;
    const start = before[bracket] === "(" ? bracket : index;
    if (before[start - 2] !== ":") return undefined;
    // A cell may be written as one argument or as two, so any parameter will do.
    return this.definitions.member("Game", before[start - 1])?.parameters?.map(({ type }) => type).join("|");
  }

  /** The type of a string that begins here. */
  stringType() {
    const [key, sign] = this.tokens.slice(-2);
    if (sign === "=" && this.tableType()) return this.definitions.member(this.tableType(), key)?.type ?? "";
    if (["=", "==", "~="].includes(sign)) return this.typeEndingAt(this.tokens.length - 2);
    return this.#parameterAt(this.tokens.length) ?? this.tableType();
  }

  /** The type of a name such as `move.to`, whose last token is at `end`. @returns {string} */
  typeEndingAt(/** @type {number} */ end) {
    const name = this.tokens[end];
    if (!isName(name)) return "";
    if (this.tokens[end - 1] !== ".") return this.#declaredType(name, end) ?? USUAL_TYPES.get(name) ?? "";
    return this.definitions.member(this.typeEndingAt(end - 2), name)?.type ?? "";
  }

  /** From the latest line that makes the variable: as a hook's parameter, or from what a method returns. */
  #declaredType(/** @type {string} */ name, /** @type {number} */ end) {
    const code = this.tokens.slice(0, end).join(" ");
    const made = new RegExp(`(\\w+) = function \\( ((?:\\w+ , )*)${name} [,)]|\\b${name} (?:=|in i?pairs \\() \\w+ : (\\w+) \\(`, "g");
    const [, hook, earlier, method] = [...code.matchAll(made)].at(-1) ?? [];
    if (method) return this.definitions.member("Game", method)?.type;
    return this.definitions.member(`${this.script}|BoardGame`, hook)?.parameters?.[earlier.split(",").length - 1]?.type;
  }
}

/**
 * `null` in a comment or a long string.
 * @param {Definitions} definitions
 * @param {string} script
 * @param {number} start Where the word that is being typed begins.
 * @param {string[]} paths The files of the pack.
 * @returns {Suggestions | null}
 */
export function suggestionsAt(definitions, script, start, paths) {
  // A letter stands for the word, so that the last token shows what the word is a part of.
  const all = `${script.slice(0, start)}x`.match(TOKENS) ?? [];
  const last = all.pop() ?? "";
  const tokens = all.filter((token) => !token.startsWith("--"));
  const reader = new Reader(definitions, tokens, classOf(script));
  const before = tokens.at(-1) ?? "";
  if (/^["']/.test(last)) return { place: "string", members: [], words: stringsFor(reader, paths) };
  if (!isName(last)) return null;
  if (before === "." || before === ":") {
    const members = definitions.membersOf(reader.typeEndingAt(tokens.length - 2));
    const library = Object.hasOwn(LIBRARIES, tokens.at(-2) ?? "") ? LIBRARIES[tokens.at(-2) ?? ""] : undefined;
    const words = before === ":" && members.length === 0 ? LIBRARIES.string : library;
    return { place: "member", members: members.filter(({ isMethod = false }) => isMethod === (before === ":")), words: words ? split(words) : [] };
  }
  const keys = ["{", ",", ";"].includes(before) ? definitions.membersOf(reader.tableType()) : [];
  if (keys.length > 0) return { place: "key", members: keys, words: [] };
  const others = `${script.slice(0, start)} ${script.slice(start).replace(/^\w+/, "")}`.match(TOKENS) ?? [];
  return { place: "word", members: [], words: [...new Set([...split(LUA_WORDS), ...others.filter(isName)])] };
}

function stringsFor(/** @type {Reader} */ reader, /** @type {string[]} */ paths) {
  const lead = reader.tokens.slice(-2).join(" ");
  const media = paths.filter((path) => !/\.(lua|ron)$/i.test(path));
  const isSound = (/** @type {string} */ path) => /\.(wav|ogg|mp3)$/i.test(path);
  if (/require( \()?$/.test(lead)) return paths.flatMap((path) => /^lib\/(.*)\.lua$/.exec(path)?.[1] ?? []);
  if (/picture =$/.test(lead)) return media.filter((path) => !isSound(path));
  return [...reader.definitions.wordsOf(reader.stringType()), ...(lead === "sound (" ? media.filter(isSound) : [])];
}

/** The key or method that is written around `place`, and where its name is. */
export function memberAt(/** @type {Definitions} */ definitions, /** @type {string} */ script, /** @type {number} */ place) {
  const from = place - (/\w*$/.exec(script.slice(Math.max(0, place - 100), place))?.[0].length ?? 0);
  const name = /^\w*/.exec(script.slice(from))?.[0] ?? "";
  const member = suggestionsAt(definitions, script, from, [])?.members.find((member) => member.name === name);
  return member && { member, from, to: from + name.length };
}
