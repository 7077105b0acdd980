//! What the screens and a code pane say to each other. The pane is a part of the web page, beside the canvas,
//! and its side is in web/src/code/. It keeps nothing: text, undo and drafts are the editor's.

use serde::{Deserialize, Serialize};

use super::context::Context;
use crate::editor::coding::Bookmark;
use crate::problem::Problem;
use crate::text::Language;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "order", rename_all = "camelCase")]
pub enum CodeOrder {
    /// A file's whole text. If it `joins` the last typing, one Undo takes back both.
    Type {
        path: String,
        text: String,
        joins: bool,
    },
    Open {
        path: String,
    },
    NewModule {
        name: String,
    },
    Add {
        name: String,
        #[serde(skip)]
        bytes: Vec<u8>,
    },
    Remove {
        path: String,
    },
    Undo,
    Redo,
    Save,
    Check,
    /// Starts the game afresh.
    Play,
    Paint,
    Invite,
    Publish,
    Share,
    Photos,
    Leave,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CodeView {
    pub bookmark: Bookmark,
    pub language: &'static str,
    /// The level's own comes first.
    pub files: Vec<ListedFile>,
    /// The path of the file that is shown.
    pub open: String,
    /// That file. Text is in UTF-8.
    #[serde(skip)]
    pub contents: Vec<u8>,
    pub marks: Vec<Mark>,
    /// A sentence about the code as it stands. It is empty while that is being found out.
    pub status: String,
    /// What Check has found, in sentences.
    pub findings: Vec<String>,
    /// Why the last order was not carried out.
    pub refusal: Option<String>,
    pub is_checking: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub is_saved: bool,
    pub is_playing: bool,
    /// Whether the canvas shows something other than the board, such as a question.
    pub is_covered: bool,
    /// When it changes, earlier output is out of date.
    pub run: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedFile {
    pub path: String,
    pub name: String,
    pub sort: FileSort,
    pub can_remove: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum FileSort {
    Text,
    Picture,
    Sound,
    /// Another level of the pack. Opening it leaves this one.
    Level,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    pub path: Option<String>,
    /// Counted from 1.
    pub line: Option<u32>,
    pub message: String,
    pub help: Option<String>,
    pub is_error: bool,
}

impl Mark {
    pub fn of(problem: &Problem, language: Language) -> Self {
        let Problem { message, file, line, help, .. } = problem.in_language(language);
        Self { path: file, line, message, help, is_error: problem.is_error() }
    }
}

/// A screen that can have a code pane.
pub trait CodeDesk {
    /// `None` while the pane is closed.
    fn view(&self, context: &mut Context) -> Option<CodeView>;

    fn obey(&mut self, order: CodeOrder, context: &mut Context);

    /// Whether the screen on top of it is the game that tries out its code.
    fn is_playing(&self) -> bool;

    /// Closes that game for now, so as to take a file that was dropped on it.
    fn make_way(&mut self, context: &mut Context);

    /// Whether it would open or close a screen for this order. Whatever covers it and its game is then closed first.
    fn leads_elsewhere(&self, order: &CodeOrder) -> bool;
}
