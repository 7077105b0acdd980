// What the page and the game say to each other. Each message may come with a block of bytes.
// The game's side is in src/browser/messages.rs and src/host/browser/page.rs.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {{ bytes: Bytes, modified: number }} SavedFile `modified` is in Unix milliseconds. */
/** @typedef {[x: number, y: number]} Point In the canvas's own pixels. */
/** @typedef {[x: number, y: number, width: number, height: number]} Pixels */
/** @typedef {[row: number, column: number]} Cell */
/** @typedef {"Left" | "Middle" | "Right"} Button */
/** @typedef {"frame" | "week"} Risk Why the browser may not keep what it has stored. */

/**
 * `app::input::Input`, as serde writes it.
 * @typedef {"ShiftTab" | "Back" | "FocusLost" | "PointerGone" | "Composing" | "Composed"
 *   | { Move: Point } | { Press: [Button, Point] } | { Touch: Point } | { Release: [Button, Point] } | { Wheel: number }
 *   | { Pinch: { center: Point, shift: Point, scale: number } }
 *   | { Focus: number } | { Activate: number } | { FocusCell: Cell } | { ActivateCell: Cell }
 *   | { Key: string } | { ShiftKey: string } | { Command: string } | { Typed: string }} Input
 */

/**
 * To the game.
 * @typedef {{ type: "file", path: string, modified: number | null }
 *   | { type: "start", locale: string, site: string | null, server: string | null, canShare: boolean,
 *       pack: string | null, modsOff: boolean }
 *   | { type: "frame", width: number, height: number, ratio: number, inputs: Input[] }
 *   | { type: "openLink" | "openFile" | "unreadable" | "clipboard" | "filesChanged" | "merge" | "pack",
 *       text: string }
 *   | { type: "code", order: CodeOrder }
 *   | { type: "returnToCode", bookmark: Bookmark }
 *   | { type: "rescueTyping", typing: Typing }
 *   | { type: "stored", error: string | null }
 *   | { type: "dataAtRisk", risk: Risk }
 *   | { type: "leftFullscreen" | "contextRestored" | "notHandedOver" | "describe" | "verify" }
 *   | { type: "runJob", entry: number }
 *   | { type: "jobProgressed", id: number, share: number }
 *   | { type: "jobFinished" | "idle", id: number }
 *   | { type: "received", id: number, status: number }
 *   | { type: "exchangeFailed", id: number, text: string }
 *   | { type: "icon", size: number }} Command
 */

/**
 * @typedef {object} Drawn
 * @property {"drawn"} type
 * @property {number | null} changesIn In how many seconds the picture changes by itself.
 * @property {string} title
 * @property {string} language
 * @property {boolean} fullscreen
 * @property {number} depth How many screens lie on the menu.
 * @property {string | null} room The link of the room that the player is in.
 * @property {Pixels | null} textField The one with the focus.
 */

/**
 * A widget or a text. Only a widget has a `key`.
 * @typedef {{ key: number | null, role: string, name: string, value: string | null, isOn: boolean | null,
 *   isDisabled: boolean, pixels: Pixels }} MirroredNode
 */

/** @typedef {{ cell: Cell | null, name: string, isSelected: boolean }} MirroredCell With no `cell`, it takes no input. */

/**
 * `app::mirror::Update`: what a frame has changed for a screen reader.
 * @typedef {object} Mirrored
 * @property {"mirrored"} type
 * @property {MirroredNode[] | null} nodes All of them, if any has changed.
 * @property {{ rows: MirroredCell[][] } | null} board The same for its cells.
 * @property {{ key: number | null, cursor: [Cell, Pixels] | null }} focus
 * @property {string[]} news
 * @property {boolean} forgetsEarlierNews
 */

/** @typedef {{ type: "fetch", id: number, method: string, url: string, key: string | null }} FetchRequest */

/**
 * From the code pane. src/app/code_pane.rs explains this and the next types.
 * @typedef {{ order: "type", path: string, text: string, joins: boolean }
 *   | { order: "open" | "remove", path: string }
 *   | { order: "newModule" | "add", name: string }
 *   | { order: "undo" | "redo" | "save" | "check" | "play" | "paint" | "invite" | "publish" | "share" | "photos" | "leave" }} CodeOrder
 */

/** @typedef {{ drafts: string[], file: string | null, original: string | null, tutorial: string | null }} Bookmark */
/** @typedef {{ bookmark: Bookmark, path: string, text: string }} Typing */
/** @typedef {{ path: string, name: string, sort: "text" | "picture" | "sound" | "level", canRemove: boolean }} ListedFile */
/** @typedef {{ path: string | null, line: number | null, message: string, help: string | null, isError: boolean }} Mark */

/**
 * @typedef {{ bookmark: Bookmark, language: string, files: ListedFile[], open: string, marks: Mark[], status: string,
 *   findings: string[], refusal: string | null, isChecking: boolean, canUndo: boolean, canRedo: boolean, isSaved: boolean,
 *   isPlaying: boolean, isCovered: boolean, run: number }} CodeView
 */

/** @typedef {{ type: "code", view: CodeView | null, printed: string[] }} CodeRequest The bytes are the open file. */

/**
 * From the game.
 * @typedef {Drawn
 *   | Mirrored
 *   | FetchRequest
 *   | CodeRequest
 *   | { type: "openSocket", id: number, url: string }
 *   | { type: "saved", path: string, modified: number | null }
 *   | { type: "startJob", id: number, entry: number }
 *   | { type: "cancelJob" | "sendOnSocket" | "endExchange" | "wantIdle", id: number }
 *   | { type: "progress", share: number }
 *   | { type: "copy" | "share" | "download" | "panicked", text: string }
 *   | { type: "sound", rate: number, volume: number, isAlert: boolean }
 *   | { type: "music", rate: number }
 *   | { type: "pickFile", onlyPhotos: boolean }
 *   | { type: "musicVolume", volume: number }
 *   | { type: "wake" | "askToPaste" | "openOwnTab" | "retrySaving" }} Request
 */

export {};
