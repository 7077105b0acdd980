//! The kinds of file that people bring, and what to tell them about one that was not expected.

use crate::problem::Problem;
use crate::replay::Format;
use crate::text::Language;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A replay in any of its forms, a record, or Sokoban rooms.
    Games(Format),
    Folder,
    Pack,
    /// A pack with themes alone.
    Theme,
    PackCode,
    /// A zip from "Export my data".
    Data,
    Script,
    /// Lua that is not in a file whose name ends in `.lua`.
    LuaText,
    PackManifest,
    ThemeManifest,
    WordList,
    Picture,
    Sound,
    Video,
    Pdf,
    Spreadsheet,
    /// From a word processor or the like.
    Document,
    WebPage,
    /// A zip without the directory that belongs at its end.
    CutZip,
    /// Such as RAR or 7z.
    OtherArchive,
    Empty,
    Unknown,
}

/// What a command or a screen takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    /// By Open, a drop or a paste.
    Anything,
    Game,
    Importable,
    Installable,
    Checkable,
}

impl Expected {
    fn key(self) -> &'static str {
        match self {
            Self::Anything => "intake.expected_anything",
            Self::Game => "intake.expected_game",
            Self::Importable => "intake.expected_importable",
            Self::Installable => "intake.expected_installable",
            Self::Checkable => "intake.expected_checkable",
        }
    }
}

impl FileKind {
    /// Says what this is, what was expected, and what to do with it.
    pub(super) fn refusal(&self, expected: Expected) -> Problem {
        let (name, advice) = self.keys();
        let sentence = |language: Language| {
            let name = match self {
                Self::Games(Format::Record(subject)) => language.fill(name, &[&subject.name(language)]),
                _ => language.say(name),
            };
            let expected = language.say(expected.key());
            match self {
                Self::Unknown => language.fill("intake.is_not", &[&expected]),
                _ => language.fill("intake.is_and_is_not", &[&name, &expected]),
            }
        };
        Problem::told(sentence).with_told_help(|language| language.say(advice))
    }

    /// The messages that name it and say what to do with it. The window opens every kind that Lianlian can
    /// use, so the advice about those is for the command line.
    fn keys(&self) -> (&'static str, &'static str) {
        match self {
            Self::Games(Format::Replay) => ("intake.replay", "intake.do_watch"),
            Self::Games(Format::ShareCode) => ("intake.share_code", "intake.do_watch"),
            Self::Games(Format::Link) => ("intake.link", "intake.do_watch"),
            Self::Games(Format::Page) => ("intake.page", "intake.do_watch"),
            Self::Games(Format::Record(subject)) if subject.can_be_read() => {
                ("intake.record", "intake.do_watch")
            }
            Self::Games(Format::Record(_)) => ("intake.record", "record.read_games"),
            Self::Games(Format::Solution) => ("intake.solution", "xsb.give_room"),
            Self::Games(Format::Rooms) => ("intake.rooms", "intake.do_rooms"),
            Self::Folder => ("intake.folder", "intake.do_folder"),
            Self::Pack => ("intake.pack", "intake.do_install"),
            Self::Theme => ("intake.theme", "intake.do_install"),
            Self::PackCode => ("intake.pack_code", "intake.do_paste"),
            Self::Data => ("intake.data", "intake.do_data"),
            Self::Script => ("intake.script", "intake.do_play"),
            Self::LuaText => ("intake.lua_text", "intake.do_name_lua"),
            Self::PackManifest => ("intake.pack_manifest", "intake.do_whole_folder"),
            Self::ThemeManifest => ("intake.theme_manifest", "intake.do_whole_folder"),
            Self::WordList => ("intake.word_list", "intake.do_words"),
            Self::Picture => ("intake.picture", "intake.do_picture"),
            Self::Sound => ("intake.sound", "intake.do_sound"),
            Self::Video => ("intake.video", "intake.do_ask"),
            Self::Pdf => ("intake.pdf", "intake.do_copy_text"),
            Self::Spreadsheet => ("intake.spreadsheet", "intake.do_csv"),
            Self::Document => ("intake.document", "intake.do_copy_text"),
            Self::WebPage => ("intake.web_page", "intake.do_download"),
            Self::CutZip => ("intake.cut_zip", "intake.do_again"),
            Self::OtherArchive => ("intake.archive", "intake.do_unpack"),
            Self::Empty => ("intake.empty", "intake.do_again"),
            Self::Unknown => ("intake.unknown", "intake.do_list"),
        }
    }
}
