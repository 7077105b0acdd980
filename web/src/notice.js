// What the page itself shows, while the game is loading or when it cannot run.

const ENGLISH = {
  loading: "Loading…",
  cannotLoad: "The game could not be loaded. Check the connection and try again.",
  unsupported: "This browser cannot run the game. It needs WebAssembly and WebGL, as in any browser from 2023 on.",
  crashed: "The game has stopped because of a fault. What you played is saved.",
  reload: "Reload",
  modsOff: "Switch mods off and reload",
  paste: "Paste here:",
};

/** @type {typeof ENGLISH} */
const CHINESE = {
  loading: "正在加载…",
  cannotLoad: "无法加载游戏。请检查网络后重试。",
  unsupported: "此浏览器无法运行游戏。游戏需要 WebAssembly 和 WebGL，2023 年以后的浏览器都支持。",
  crashed: "游戏因故障停止了。已玩的内容都已保存。",
  reload: "重新加载",
  modsOff: "关闭模组并重新加载",
  paste: "请粘贴到这里：",
};

export const WORDS = navigator.language.toLowerCase().startsWith("zh") ? CHINESE : ENGLISH;
/** In the address, this starts the game with every mod switched off. */
export const MODS_OFF = "?mods-off";

/**
 * The page's element with this id.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export function showProgress(/** @type {number} */ share) {
  element("message", HTMLElement).textContent = WORDS.loading;
  element("progress", HTMLProgressElement).value = share;
}

export function hideNotice() {
  element("notice", HTMLElement).hidden = true;
}

/**
 * @param {"cannotLoad" | "unsupported" | "crashed"} failure
 * @param {unknown} cause
 */
export function showFailure(failure, cause) {
  element("notice", HTMLElement).hidden = false;
  element("progress", HTMLElement).hidden = true;
  element("message", HTMLElement).textContent = WORDS[failure];
  element("cause", HTMLElement).textContent = String(cause);
  offer("reload", () => location.reload());
  if (failure === "crashed") offer("modsOff", () => location.replace(MODS_OFF));
}

function offer(/** @type {"reload" | "modsOff"} */ id, /** @type {() => void} */ onclick) {
  Object.assign(element(id, HTMLButtonElement), { hidden: false, textContent: WORDS[id], onclick });
}
