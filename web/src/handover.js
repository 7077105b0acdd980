// Hands the player text for the clipboard, or a file. Where the browser will not do that for the game,
// a panel of the page offers another way.

/** @import { Bytes } from "./messages.js" */
import { WORDS, element } from "./notice.js";

/** The browsers inside chat programs, many of which drop a download without a word. */
const WEB_VIEW = /; wv\)|MicroMessenger|\bQQ\/|\bLine\/|FBA[NV]|Instagram|Weibo|DingTalk|(iPhone|iPad)(?!.*Safari\/)/;

/** A browser shares only files whose type it knows. @type {Record<string, string | undefined>} */
const TYPES = { gif: "image/gif", png: "image/png", html: "text/html", zip: "application/zip" };

/** Returns whether the text is on the clipboard. */
export async function copyText(/** @type {string} */ text) {
  try {
    if (!copyByCommand(text)) await navigator.clipboard.writeText(text);
    return true;
  } catch {
    showPanel(WORDS.copyByHand, { text });
    return false;
  }
}

/** A page has no `navigator.clipboard` without HTTPS, nor in many frames. This older way works in both. */
function copyByCommand(/** @type {string} */ text) {
  let wasAsked = false;
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    wasAsked = true;
  };
  document.addEventListener("copy", fill);
  const hasCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return hasCopied && wasAsked;
}

/** Offers a link to the phone's other apps. A page in a frame may be refused that, and then shows the link. */
export async function shareLink(/** @type {string} */ url) {
  try {
    await navigator.share({ url });
  } catch (error) {
    if (!wasCancelled(error)) showPanel(WORDS.copyByHand, { text: url });
  }
}

const wasCancelled = (/** @type {unknown} */ error) => error instanceof DOMException && error.name === "AbortError";

/** Returns false if the file is not simply downloaded, so that the game must not call it saved. */
export function deliverFile(/** @type {string} */ name, /** @type {Bytes} */ bytes) {
  const files = [new File([bytes], name, { type: TYPES[name.split(".").pop() ?? ""] ?? "text/plain" })];
  if (!WEB_VIEW.test(navigator.userAgent)) {
    download(name, bytes);
    return true;
  }
  if (navigator.canShare?.({ files })) {
    void share(files);
  } else {
    download(name, bytes);
    showPanel(WORDS.webView, {});
  }
  return false;
}

/** An export takes longer than a tap counts for, so the browser may want another. */
async function share(/** @type {File[]} */ files, isSecondTry = false) {
  try {
    await navigator.share({ files });
  } catch (error) {
    if (wasCancelled(error)) return;
    if (isSecondTry) showPanel(WORDS.webView, {});
    else showPanel(files[0].name, { share: () => void share(files, true) });
  }
}

function download(/** @type {string} */ name, /** @type {Bytes} */ bytes) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  window.setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} message
 * @param {{ text?: string, share?: () => void }} offer
 */
function showPanel(message, { text, share }) {
  const panel = element("handover", HTMLDialogElement);
  const field = element("handoverText", HTMLTextAreaElement);
  element("handoverMessage", HTMLElement).textContent = message;
  Object.assign(field, { hidden: text === undefined, value: text ?? "" });
  const onclick = () => {
    panel.close();
    share?.();
  };
  Object.assign(element("handoverShare", HTMLButtonElement), { hidden: !share, textContent: WORDS.share, onclick });
  Object.assign(element("handoverClose", HTMLButtonElement), { textContent: WORDS.close, onclick: () => panel.close() });
  // The game would take Ctrl+C and Escape for itself.
  panel.onkeydown = (event) => event.stopPropagation();
  if (!panel.open) panel.showModal();
  field.select();
}
