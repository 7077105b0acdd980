// A worker: a copy of the game with no screen, which runs one job after another.

/** @import { Tell } from "./game.js" */
import { startGame } from "./game.js";

/** @type {Tell | undefined} */
let tell;

self.onmessage = async ({ data: job }) => {
  try {
    tell ??= (await startGame(job.module, (request, bytes) => self.postMessage({ request, bytes }))).tell;
    for (const [path, file] of job.files) {
      tell({ type: "file", path, modified: file?.modified ?? null }, file?.bytes);
    }
    self.postMessage({ bytes: tell({ type: "runJob", entry: job.entry }, job.bytes) });
  } catch (error) {
    self.postMessage({ request: { type: "panicked", text: String(error) } });
  }
};
