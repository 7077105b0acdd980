// What the page itself shows, while the game is loading or when it cannot run.

const ENGLISH = {
  loading: "Loading…",
  updating: "Fetching the new version…",
  cannotLoad: "The game could not be loaded. Check the connection and try again.",
  unsupported: "This browser cannot run the game. It needs WebAssembly and WebGL, as in any browser from 2023 on.",
  fetchingRest: "Fetching the rest of the game…",
  restIsOffline: "A part of the game has not arrived yet. It comes as soon as there is a connection.",
  restIsGone: "The site did not send a part of the game. It may have a new version.",
  back: "Back",
  crashed: "The game has stopped because of a fault.",
  reload: "Reload",
  modsOff: "Switch mods off and reload",
  paste: "Paste here:",
  copyByHand: "This browser does not let the game copy. Copy the text from here:",
  webView: "This app may not save files. If none arrives, open the page in a browser from the app's menu.",
  noAnswer: "no answer",
  notSecure: "a page on HTTPS can only use a server on HTTPS",
  noCode: "The code editor could not be fetched. Check the connection, and press here to try again.",
  share: "Save or send",
  close: "Close",
};

/** @type {typeof ENGLISH} */
const CHINESE = {
  loading: "正在加载…",
  updating: "正在获取新版本…",
  cannotLoad: "无法加载游戏。请检查网络后重试。",
  unsupported: "此浏览器无法运行游戏。游戏需要 WebAssembly 和 WebGL，2023 年以后的浏览器都支持。",
  fetchingRest: "正在获取游戏的其余部分…",
  restIsOffline: "游戏还有一部分没有下载。网络恢复后会自动继续。",
  restIsGone: "网站没有提供游戏的其余部分。网站可能已更新。",
  back: "返回",
  crashed: "游戏因故障停止了。",
  reload: "重新加载",
  modsOff: "关闭模组并重新加载",
  paste: "请粘贴到这里：",
  copyByHand: "此浏览器不允许游戏复制。请从这里复制：",
  webView: "此应用可能无法保存文件。如果没有收到文件，请从应用的菜单中选择用浏览器打开本页。",
  noAnswer: "没有响应",
  notSecure: "HTTPS 页面只能使用 HTTPS 服务器",
  noCode: "无法获取代码编辑器。请检查网络，然后点这里重试。",
  share: "保存或发送",
  close: "关闭",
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

let isUpdating = false;

export function showUpdating() {
  isUpdating = true;
  showProgress(0);
}

export function showProgress(/** @type {number} */ share) {
  element("message", HTMLElement).textContent = isUpdating ? WORDS.updating : WORDS.loading;
  if (isUpdating) return element("progress", HTMLProgressElement).removeAttribute("value");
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
