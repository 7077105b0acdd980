// Reads lianlian.d.lua: the classes, their keys and methods, and the help for each.

/**
 * @typedef {object} Member A key, a hook or a method.
 * @property {string} name
 * @property {string} type Of a key's value, or of what a method returns.
 * @property {string} help
 * @property {{ name: string, type: string }[]} [parameters] Only a function has them.
 * @property {boolean} [isMethod]
 */

/** Takes a type off the front of `text`. It ends at the first space that is not inside it. */
function splitType(/** @type {string} */ text) {
  let [depth, end] = [0, 0];
  for (; end < text.length; end++) {
    if ("([{<".includes(text[end])) depth++;
    if (")]}>".includes(text[end])) depth--;
    if (text[end] === " " && depth <= 0 && !":,".includes(text[end - 1])) break;
  }
  return [text.slice(0, end), text.slice(end).trim()];
}

/** Those of a type such as `fun(game: Game, move: Move): boolean`. */
function parametersOf(/** @type {string} */ type) {
  const list = /^fun\((.*?)\)(?::|$)/.exec(type)?.[1];
  return list === undefined ? undefined : [...list.matchAll(/(\w+)\??: ([^,]+)/g)].map(([, name, type]) => ({ name, type }));
}

export class Definitions {
  /** @type {Map<string, { parent?: string, members: Member[] }>} */
  #classes = new Map();
  /** @type {Map<string, string>} */
  #aliases = new Map();

  constructor(/** @type {string} */ source) {
    /** @type {Member[]} */
    let members = [];
    /** What the lines so far have said about whatever comes next. */
    const blank = () => ({ help: /** @type {string[]} */ ([]), parameters: /** @type {{ name: string, type: string }[]} */ ([]), type: "" });
    let next = blank();
    for (const line of source.split(/\r?\n/)) {
      const [, tag, name = "", rest = ""] = /^---@(\w+) (?:\(exact\) )?([^\s:?]+)\??:? ?(.*)/.exec(line) ?? [];
      const [type, note] = splitType(rest);
      const method = /^function (\w+):(\w+)\(/.exec(line);
      if (tag === "class") this.#classes.set(name, { parent: type || undefined, members: (members = []) });
      else if (tag === "alias") this.#aliases.set(name, type);
      else if (tag === "field" && /^\w+$/.test(name)) {
        members.push({ name, type, help: [...next.help, note].join(" ").trim(), parameters: parametersOf(type) });
      } else if (method) {
        this.#classes.get(method[1])?.members.push({ ...next, name: method[2], help: next.help.join(" "), isMethod: true });
      } else if (tag === "param") {
        next.parameters.push({ name, type });
        if (note) next.help.push(`\`${name}\`: ${note}`);
      } else if (tag === "return") next.type ||= splitType(line.slice("---@return ".length))[0];
      else if (/^---[^@]/.test(line)) next.help.push(line.slice(3));
      if (method || !line.startsWith("---") || ["class", "alias", "field"].includes(tag)) next = blank();
    }
  }

  /** A type's text with that of each alias that it names, however deep. */
  #spelt(/** @type {string} */ type) {
    const names = new Set(type.replace(/"[^"]*"/g, "").match(/\w+/g));
    let text = type;
    for (const name of names) {
      const alias = this.#aliases.get(name) ?? "";
      text += ` ${alias}`;
      for (const inner of alias.replace(/"[^"]*"/g, "").match(/\w+/g) ?? []) names.add(inner);
    }
    return { text, names };
  }

  /** The keys and methods of the classes that a type names, and of their parents. A list counts as its items. */
  membersOf(/** @type {string} */ type) {
    /** @type {Map<string, Member>} */
    const found = new Map();
    const { names } = this.#spelt(type.startsWith("fun(") ? "" : type);
    for (const name of names) {
      const { parent, members = [] } = this.#classes.get(name) ?? {};
      if (parent) names.add(parent);
      for (const member of members) if (!found.has(member.name)) found.set(member.name, member);
    }
    return [...found.values()];
  }

  member(/** @type {string} */ type, /** @type {string} */ name) {
    return this.membersOf(type).find((member) => member.name === name);
  }

  /** The strings that a type lists, such as the names of gravities. */
  wordsOf(/** @type {string} */ type) {
    return [...new Set([...this.#spelt(type).text.matchAll(/"([^"]*)"/g)].map(([, word]) => word))];
  }
}

/** How a member is written. */
export function signatureOf(/** @type {Member} */ { name, type, parameters, isMethod }) {
  const list = parameters?.map((parameter) => parameter.name).join(", ");
  if (isMethod) return `game:${name}(${list})${type ? `: ${type}` : ""}`;
  return parameters ? `${name} = function(${list})` : `${name}: ${type}`;
}
