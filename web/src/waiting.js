// The panel for a player who needs the rest of the game before it has arrived.

import { WORDS, element } from "./notice.js";

/** A shorter wait passes without the panel. */
const UNNOTICED_MILLIS = 300;
const UNNOTICED_IN_BACKGROUND_MILLIS = 1500;

let timer = 0;

/**
 * The game stands until the rest has come.
 * @param {(() => void) | null} goBack What its Back button does, if there is a way back.
 */
export function showWaiting(goBack) {
  const back = () => {
    hideWaiting();
    goBack?.();
  };
  const panel = prepare(WORDS.back, goBack && back, false);
  // The game would take the keys for itself.
  panel.onkeydown = (event) => {
    event.stopPropagation();
    if (event.key === "Escape") event.preventDefault();
    if (event.key === "Escape" && goBack) back();
  };
  // A phone's own Back button closes it.
  panel.oncancel = () => (goBack ? back() : showWaiting(null));
  timer = window.setTimeout(() => panel.showModal(), UNNOTICED_MILLIS);
}

/** The game goes on, but some of its work waits. The panel is then a strip, which takes neither clicks nor the focus. */
export function showWaitingInBackground() {
  if (element("waiting", HTMLDialogElement).open) return;
  const panel = prepare(WORDS.close, hideWaiting, true);
  panel.onkeydown = null;
  timer = window.setTimeout(() => (panel.open = true), UNNOTICED_IN_BACKGROUND_MILLIS);
}

function prepare(/** @type {string} */ label, /** @type {(() => void) | null} */ onclick, /** @type {boolean} */ isPassive) {
  hideWaiting();
  Object.assign(element("waitingBack", HTMLButtonElement), { hidden: !onclick, textContent: label, onclick });
  element("waitingMessage", HTMLElement).textContent ||= WORDS.fetchingRest;
  const panel = element("waiting", HTMLDialogElement);
  panel.classList.toggle("passive", isPassive);
  return panel;
}

export function hideWaiting() {
  window.clearTimeout(timer);
  element("waiting", HTMLDialogElement).close();
}

export function showRestProgress(/** @type {number} */ share) {
  say("fetchingRest");
  element("waitingProgress", HTMLProgressElement).value = share;
}

export function showRestFailure(/** @type {"restIsOffline" | "restIsGone"} */ failure) {
  say(failure);
  element("waitingProgress", HTMLProgressElement).removeAttribute("value");
}

function say(/** @type {"fetchingRest" | "restIsOffline" | "restIsGone"} */ state) {
  const message = element("waitingMessage", HTMLElement);
  // A screen reader would read the same words again.
  if (message.textContent !== WORDS[state]) message.textContent = WORDS[state];
  // With no connection, a reload would take away the part of the game that is here.
  const reload = { hidden: state !== "restIsGone", textContent: WORDS.reload, onclick: () => location.reload() };
  Object.assign(element("waitingReload", HTMLButtonElement), reload);
}
