// Whether the browser will keep what the game stores.

/** @import { Risk } from "./messages.js" */
import { isInForeignFrame } from "./address.js";

/** The game writes these before the player has done anything. */
const ROUTINE = /^\/home\/(settings\.ron|migrations\/|exports\/)/;

/** Whether losing this file would matter. Firefox puts a question to the player, so we ask for no less. */
export const isWorthKeeping = (/** @type {string} */ path) => path.startsWith("/home/") && !ROUTINE.test(path);

/**
 * Asks the browser not to delete the site's data, and returns why it still may.
 * @returns {Promise<Risk | null>}
 */
export async function askToKeepData() {
  // There is no `navigator.storage` without HTTPS.
  const isPromised = await navigator.storage?.persist?.().catch(() => false);
  if (isPromised) return null;
  if (isInForeignFrame()) return "frame";
  // Every browser on an iPhone is WebKit. It spares only a site that was added to the Home Screen or Dock.
  const isWebKit = navigator.vendor.startsWith("Apple");
  return isWebKit && !matchMedia("(display-mode: standalone)").matches ? "week" : null;
}
