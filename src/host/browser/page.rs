//! The functions that the page gives to the module, and the messages that the host sends through
//! them. The page's side is in web/src/game.js.

use std::path::Path;

use serde::Serialize;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    #[link_name = "send"]
    fn send_raw(text: *const u8, text_length: usize, bytes: *const u8, length: usize);
    pub(super) safe fn elapsed_millis() -> f64;
    pub(super) safe fn unix_millis() -> f64;
    pub(super) safe fn minutes_behind_utc(unix_millis: f64) -> f64;
    pub(super) safe fn random_bits() -> u32;
    pub(super) safe fn glyph_advance(code: u32) -> f32;
    pub(super) fn glyph_coverage(code: u32, size: f32, stroke: f32, x: f32, y: f32, side: u32, out: *mut u8);
}

/// Sends the page a message, as JSON, and a block of bytes that goes with it.
pub fn send(message: &impl Serialize, bytes: &[u8]) {
    let text = serde_json::to_vec(message).expect("a message is plain data");
    // SAFETY: the page only reads the two slices, and copies them before it returns.
    unsafe { send_raw(text.as_ptr(), text.len(), bytes.as_ptr(), bytes.len()) }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum Request<'a> {
    /// The bytes are the file. With no time, it has been removed.
    Saved {
        path: &'a Path,
        modified: Option<f64>,
    },
    /// Try again to store what could not be stored.
    RetrySaving,
    /// The bytes are the task.
    StartJob {
        id: u32,
        entry: usize,
    },
    CancelJob {
        id: u32,
    },
    /// The bytes are its body.
    Fetch {
        id: u32,
        method: &'a str,
        url: &'a str,
        key: Option<String>,
    },
    OpenSocket {
        id: u32,
        url: &'a str,
    },
    /// The bytes are the text.
    SendOnSocket {
        id: u32,
    },
    /// Cancels a request, or closes a socket.
    EndExchange {
        id: u32,
    },
    /// From a worker.
    Progress {
        share: f32,
    },
    /// Short work is waiting to be run between two frames.
    WantIdle {
        id: u32,
    },
}
