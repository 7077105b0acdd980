//! What may stand between the columns of a list.

use crate::text::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Tab,
    Equals,
    Comma,
    Semicolon,
    Colon,
    Dash,
    Bar,
    WideComma,
    WideSemicolon,
    WideColon,
    /// Two spaces or more, or one at which the writing changes, as in `苹果 apple`.
    Gap,
    /// Every space. It is never assumed, since `ice cream` would be a pair.
    Space,
}

impl Separator {
    pub const ALL: [Self; 12] = [
        Self::Tab,
        Self::Equals,
        Self::Comma,
        Self::Semicolon,
        Self::Colon,
        Self::Dash,
        Self::Bar,
        Self::WideComma,
        Self::WideSemicolon,
        Self::WideColon,
        Self::Gap,
        Self::Space,
    ];

    /// What the command line calls it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Tab => "tab",
            Self::Equals => "equals",
            Self::Comma => "comma",
            Self::Semicolon => "semicolon",
            Self::Colon => "colon",
            Self::Dash => "dash",
            Self::Bar => "pipe",
            Self::WideComma => "wide_comma",
            Self::WideSemicolon => "wide_semicolon",
            Self::WideColon => "wide_colon",
            Self::Gap => "gap",
            Self::Space => "space",
        }
    }

    pub fn name(self, language: Language) -> String {
        language.say(&format!("word_list.separator_{}", self.id()))
    }

    /// By its id, or by the sign itself.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|known| name.eq_ignore_ascii_case(known.id()) || known.signs().contains(&name))
    }

    pub(super) fn signs(self) -> &'static [&'static str] {
        match self {
            Self::Tab => &["\t"],
            Self::Equals => &["=", "＝"],
            Self::Comma => &[","],
            Self::Semicolon => &[";"],
            Self::Colon => &[":"],
            Self::Dash => &[" - ", " – ", " — "],
            Self::Bar => &["|"],
            Self::WideComma => &["，"],
            Self::WideSemicolon => &["；"],
            Self::WideColon => &["："],
            Self::Gap => &[],
            Self::Space => &[" "],
        }
    }

    /// Its byte, if programs write it and put quotes round a cell that holds it.
    pub(super) fn csv_delimiter(self) -> Option<u8> {
        let is_written_by_programs = matches!(self, Self::Tab | Self::Comma | Self::Semicolon | Self::Bar);
        is_written_by_programs.then(|| self.signs()[0].as_bytes()[0])
    }
}
