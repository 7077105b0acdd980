//! What the page and the game say to each other. Each message may come with a block of bytes. The
//! page's side is in web/src/messages.js, and the host sends some messages of its own.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::app::Risk;
use crate::app::code_pane::{CodeOrder, CodeView};
use crate::app::input::Input;
use crate::app::mirror::Update;
use crate::editor::coding::{Bookmark, Typing};

/// From the page.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Command {
    /// The bytes are a file, saved at these Unix milliseconds. With no time, it has been removed.
    File {
        path: PathBuf,
        modified: Option<f64>,
    },
    Start(Start),
    /// No frame is being drawn, so short work can run.
    Idle {
        id: u32,
    },
    /// In a worker. The bytes are a task, and the answer is its output.
    RunJob {
        entry: usize,
    },
    JobProgressed {
        id: u32,
        share: f32,
    },
    /// The bytes are its output.
    JobFinished {
        id: u32,
    },
    /// The bytes are the body of a response, or a message on a socket.
    Received {
        id: u32,
        status: u16,
    },
    /// A request got no response, or a socket has closed. The text is the cause.
    ExchangeFailed {
        id: u32,
        text: String,
    },
    /// The bytes are a replay or share code. The answer says how it ends.
    Verify,
    /// For web/build: installs the pack at this path. The answer names it and lists its problems.
    Pack {
        text: PathBuf,
    },
    /// For web/build: the answer is the game's icon as a PNG.
    Icon {
        size: u32,
    },
    #[serde(untagged)]
    Event(Event),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Start {
    pub locale: String,
    /// Where links lead. A page on disk or in another site's frame knows that only from web/build.
    pub site: Option<String>,
    /// The one that served the page, or else the one that web/build was given.
    pub server: Option<String>,
    pub can_share: bool,
    /// The id of a pack to open.
    pub pack: Option<String>,
    /// After a crash, the player can start with every mod switched off.
    pub mods_off: bool,
}

/// The commands that need the screens to be running.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Event {
    /// The size is in the device's pixels, of which `ratio` make one CSS pixel.
    Frame {
        width: u32,
        height: u32,
        ratio: f32,
        inputs: Vec<Input>,
    },
    OpenLink {
        text: String,
    },
    OpenFile {
        text: PathBuf,
    },
    /// The file of this name was picked or dropped, but the page could not take it in.
    Unreadable {
        text: String,
    },
    /// What the next Ctrl+V pastes.
    Clipboard {
        text: String,
    },
    /// Another tab has saved this file.
    FilesChanged {
        text: PathBuf,
    },
    /// The bytes are what this tab meant to store at this path. Another tab's version is there now.
    Merge {
        text: PathBuf,
    },
    /// Every change has been tried. If any is left, this is the name of the browser's error.
    Stored {
        error: Option<String>,
    },
    DataAtRisk {
        risk: Risk,
    },
    /// The browser would not take what was last copied or downloaded, so the page offers it itself.
    NotHandedOver,
    /// From the code pane. The bytes are a file that it adds.
    Code {
        order: CodeOrder,
    },
    /// The page was reloaded while its code pane was open.
    ReturnToCode {
        bookmark: Bookmark,
    },
    /// A tab has ended before this was in its draft.
    RescueTyping {
        typing: Typing,
    },
    LeftFullscreen,
    /// Every texture is gone.
    ContextRestored,
    /// The answer is the screen's name, where its widgets are, and its text.
    Describe,
}

/// To the page.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request<'a> {
    Drawn {
        /// In how many seconds the picture changes by itself.
        changes_in: Option<f64>,
        title: &'a str,
        language: &'a str,
        fullscreen: bool,
        /// How many times Back goes up a screen before it leaves the site.
        depth: usize,
        /// The link of the room that the player is in.
        room: Option<String>,
        /// The left, top, width and height of the field that is being typed in.
        text_field: Option<[f32; 4]>,
    },
    /// What the frame has changed for a screen reader. It is sent only if there is something.
    Mirrored(&'a Update),
    /// The code pane has changed, or with no view, has closed. The bytes are the file that it shows.
    Code {
        view: Option<&'a CodeView>,
        /// What scripts have printed since the last of these.
        printed: &'a [String],
    },
    /// Draw a frame soon.
    Wake,
    Copy {
        text: &'a str,
    },
    Share {
        text: &'a str,
    },
    AskToPaste,
    PickFile {
        only_photos: bool,
    },
    OpenOwnTab,
    /// The bytes are a file with this name.
    Download {
        text: &'a str,
    },
    /// The bytes are one channel of 32-bit samples.
    Sound {
        rate: u32,
        volume: f32,
        /// Whether it is played in a hidden tab too.
        is_alert: bool,
    },
    /// The bytes are a piece to play round and round, as for a sound.
    Music {
        rate: u32,
    },
    MusicVolume {
        volume: f32,
    },
    Panicked {
        text: &'a str,
    },
}

impl Request<'_> {
    pub fn send(&self) {
        self.send_with(&[]);
    }

    pub fn send_with(&self, bytes: &[u8]) {
        crate::host::browser::send(self, bytes);
    }
}
