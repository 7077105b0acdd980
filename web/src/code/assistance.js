// Completion and help in CodeMirror, from lianlian.d.lua.

/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */
/** @import { Member } from "./definitions.js" */
import { autocompletion, snippetCompletion } from "@codemirror/autocomplete";
import { hoverTooltip } from "@codemirror/view";

import source from "../../../scripts/lianlian.d.lua" with { type: "text" };
import { Definitions, signatureOf } from "./definitions.js";
import { make, prose } from "./dom.js";
import { memberAt, suggestionsAt } from "./suggestions.js";

const DEFINITIONS = new Definitions(source);

function helpFor(/** @type {Member} */ member) {
  return make("div", { class: "help", lang: "en" }, make("code", {}, signatureOf(member)), make("p", {}, ...prose(member.help)));
}

/** The help for the key or method around `place`, if there is one. */
export function helpAt(/** @type {string} */ script, /** @type {number} */ place) {
  const found = memberAt(DEFINITIONS, script, place);
  return found && helpFor(found.member);
}

/** `goesOn` is whether the `=` or the bracket that follows the name is there already. @returns {Completion} */
function completionOf(/** @type {Member} */ member, /** @type {boolean} */ isKey, /** @type {boolean} */ goesOn) {
  const { name, parameters, isMethod } = member;
  const list = parameters?.map((parameter) => parameter.name).join(", ");
  const completion = { label: name, detail: parameters && `(${list})`, type: parameters ? "method" : "property", info: () => helpFor(member) };
  if (goesOn || !(isKey || isMethod)) return completion;
  if (isMethod) return snippetCompletion(list ? `${name}(\${})` : `${name}()`, completion);
  return snippetCompletion(parameters ? `${name} = function(${list})\n\t\${}\nend,` : `${name} = \${},`, completion);
}

/** @param {() => string[]} paths The files of the pack. */
export function assistance(paths) {
  const complete = (/** @type {CompletionContext} */ context) => {
    const script = context.state.doc.toString();
    const word = context.matchBefore(/\w*/)?.from ?? context.pos;
    const found = suggestionsAt(DEFINITIONS, script, word, paths());
    if (!found || (word === context.pos && !context.explicit && !/[.:"']/.test(script[word - 1] ?? ""))) return null;
    const isString = found.place === "string";
    const from = isString ? (context.matchBefore(/[^"']*/)?.from ?? word) : word;
    // Enter after a whole word, such as `end`, is meant to start a line.
    if (found.place === "word" && !context.explicit && found.words.includes(script.slice(word, context.pos))) return null;
    const goesOn = /^\w*\s*[=(]/.test(script.slice(context.pos, context.pos + 80).split("\n")[0]);
    const members = found.members.map((member) => completionOf(member, found.place === "key", goesOn));
    return { from, options: [...members, ...found.words.map((label) => ({ label, type: isString ? "text" : "variable" }))] };
  };
  const help = hoverTooltip((view, place) => {
    const found = memberAt(DEFINITIONS, view.state.doc.toString(), place);
    return found ? { pos: found.from, end: found.to, above: true, create: () => ({ dom: helpFor(found.member) }) } : null;
  });
  return [autocompletion({ override: [complete], icons: false }), help];
}
