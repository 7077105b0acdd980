// Reads the steps of a tutorial out of its page in the manual.

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {string[]} paragraphs With `code` and **bold** words.
 * @property {boolean} hasCode
 * @property {string | null} addition Entries that it adds to the file so far.
 * @property {string} file The name of the file that it is about.
 * @property {string} code That whole file, as it is after this step.
 */

/**
 * A step is a heading such as `## 1. Title`. Its block of Lua is a whole file if it begins with `-- NAME.lua`.
 * Otherwise it goes before the first file's last `}`. Commands and pictures are for readers of the manual.
 */
export function stepsOf(/** @type {string} */ page) {
  /** @type {Step[]} */
  const steps = [];
  let first = { file: "", code: "" };
  for (const section of page.replaceAll("\r", "").split(/^## /m)) {
    const [, title, body] = /^\d+\. (.*)\n([^]*)/.exec(section) ?? [];
    if (!title) continue;
    const lua = /^```lua\n([^]*?)^```/m.exec(body)?.[1];
    const [, file, code] = /^-- (\S+\.lua)\n([^]*)/.exec(lua ?? "") ?? [];
    const addition = lua && !file ? lua : null;
    const end = first.code.lastIndexOf("}");
    if (addition) first = { ...first, code: first.code.slice(0, end) + addition + first.code.slice(end) };
    else if (file && [file, ""].includes(first.file)) first = { file, code };
    const text = body.replace(/^```[^]*?^```|!\[[^\]]*\]\([^)]*\)/gm, "").replace(/\[([^\]]*)\]\([^)]*\)/g, "$1");
    // A line break within Chinese is no space.
    const joined = (/** @type {string} */ lines) => lines.trim().replace(/(\P{ASCII})\n(?=\P{ASCII})/gu, "$1").replaceAll("\n", " ");
    steps.push({ title, paragraphs: text.split(/\n{2,}/).map(joined).filter(Boolean), hasCode: Boolean(lua), addition, ...(file ? { file, code } : first) });
  }
  return steps;
}
