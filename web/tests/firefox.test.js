import assert from "node:assert/strict";
import test from "node:test";

import * as support from "./support.js";

test("a game with a hint is won in Firefox, and verifies on the desktop", async (context) => {
  const [browser, site] = [await support.launchFirefox(), await support.serve()];
  context.after(() => browser.close());
  const tab = await support.startPlaying(browser, `${site.address}#${support.codeOfLevel(support.SMALL.keys)}`);
  await tab.tap("button.hint");
  await support.until(async () => Object.keys(await tab.stored()).length > 0);
  await tab.winSmall();
  await tab.tap("button.share");
  const { status, assisted } = JSON.parse(support.desktop(["verify", "--json", await tab.copyWith("share.link")]));
  assert.deepEqual({ status, assisted }, { status: "won", assisted: true });
});
