//! The levels that a new one starts from.

use super::document::Document;
use super::drawing::{Drawing, EMPTY};
use super::layout_text::afresh;
use super::lua_text::quoted;
use crate::content::Script;
use crate::library::catalog::builtin_level;
use crate::text::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Link,
    Words,
    Gomoku,
    Sokoban,
    Layers,
    Hexagons,
}

impl Start {
    pub const ALL: [Self; 6] =
        [Self::Link, Self::Words, Self::Gomoku, Self::Sokoban, Self::Layers, Self::Hexagons];

    pub fn name(self) -> &'static str {
        match self {
            Self::Link => "link",
            Self::Words => "words",
            Self::Gomoku => "gomoku",
            Self::Sokoban => "sokoban",
            Self::Layers => "layers",
            Self::Hexagons => "hexagons",
        }
    }

    /// With a name in `language`.
    pub fn document(self, language: Language) -> Document {
        let blank = |rows, cols| afresh(&Drawing::filled(rows, cols, EMPTY), false, "  ");
        // Each template, its blank board, and a built-in level that has the modules and pictures for it.
        let (template, layout, lender) = match self {
            Self::Link => (include_str!("starts/link.txt"), blank(8, 10), None),
            Self::Words => (include_str!("starts/words.txt"), String::new(), Some("words/animals")),
            Self::Gomoku => (include_str!("starts/gomoku.txt"), blank(11, 11), None),
            Self::Sokoban => (include_str!("starts/sokoban.txt"), String::new(), Some("games/sokoban")),
            Self::Layers => (include_str!("starts/layers.txt"), String::new(), Some("games/mahjong")),
            Self::Hexagons => (include_str!("starts/hexagons.txt"), String::new(), None),
        };
        let name = quoted(&language.say(&format!("editor.name_of_{}", self.name())));
        let mut script =
            Script::inline("my-level", &template.replace("LAYOUT", &layout).replace("NAME", &name));
        if let Some(lender) = lender.and_then(builtin_level) {
            (script.modules, script.media) = (lender.modules, lender.media);
        }
        Document::new(script)
    }
}
