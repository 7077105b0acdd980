// Drives the code editor's pane.

import { until } from "./support.js";

/** The pane of one tab. */
export class Pane {
  constructor(tab) {
    Object.assign(this, { tab, page: tab.page, keyboard: tab.page.keyboard });
  }

  read(selector) {
    return this.page.evaluate((selector) => [...document.querySelectorAll(selector)].map((part) => part.textContent).join("\n"), selector);
  }

  says(selector, words) {
    return until(async () => (await this.read(selector)).includes(words), async () => `${words} in ${await this.read("#codeDesk")}`);
  }

  /** Waits until the game has caught up with the typing. */
  settles() {
    return until(() => this.page.$("#codeDesk:not(.busy)"));
  }

  /** Only the lines that are in view. */
  holds(words) {
    return this.says(".cm-line", words);
  }

  press(name) {
    return this.page.click(`:is(#code, #codeTabs) [name=${name}]`);
  }

  async withControl(key) {
    await this.keyboard.down("Control");
    await this.keyboard.press(key);
    await this.keyboard.up("Control");
  }

  /** Selects some words, by the editor's own search. */
  async select(words) {
    await this.page.focus(".cm-content");
    await this.withControl("Home");
    await this.withControl("f");
    await this.keyboard.type(words);
    await this.keyboard.press("Enter");
    await this.keyboard.press("Escape");
  }

  async replace(old, text) {
    await this.select(old);
    await this.keyboard.sendCharacter(text);
  }

  async drop(file) {
    const session = await this.page.createCDPSession();
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 800, y: 300, data });
  }
}

/** Turns the pages of a list until it shows this widget, and taps it. */
export async function tapInList(tab, name) {
  await until(async () => {
    const found = (await tab.look()).widgets.some(([shown]) => shown === name);
    if (!found) await tab.page.keyboard.press("PageDown");
    return found;
  });
  await tab.tap(name);
}
