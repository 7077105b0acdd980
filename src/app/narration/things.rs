//! What tiles, marks and pictures are called. A name tells what the picture shows, and no more.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::level::{Look, Presentation};
use crate::model::{Board, Cell, Face, Mark, Media, Player, Side, Square, Tile, ZoneShape};
use crate::room::View;
use crate::scene::{Canvas, is_dressed};
use crate::text::{Language, name_of_file};
use crate::theme::Theme;

/// Each with the key of its name.
const COLOURS: [(&str, [u8; 3]); 12] = [
    ("colour.black", [0x20, 0x20, 0x28]),
    ("colour.blue", [0x30, 0x68, 0xe0]),
    ("colour.brown", [0x8d, 0x5a, 0x30]),
    ("colour.green", [0x30, 0xa0, 0x40]),
    ("colour.grey", [0x88, 0x88, 0x90]),
    ("colour.orange", [0xf8, 0x88, 0x18]),
    ("colour.pink", [0xf8, 0x90, 0xc0]),
    ("colour.purple", [0x90, 0x48, 0xc8]),
    ("colour.red", [0xe0, 0x30, 0x38]),
    ("colour.teal", [0x10, 0xa8, 0xb0]),
    ("colour.white", [0xf4, 0xf4, 0xf4]),
    ("colour.yellow", [0xf8, 0xd8, 0x28]),
];

/// Puts one view into words.
pub struct Namer<'a> {
    pub level: &'a Presentation,
    pub view: &'a View,
    pub language: Language,
    /// A covered tile shows its face while it is selected.
    selected: Option<Cell>,
    theme: &'a Theme,
    /// The theme's names, which take some finding.
    pictured: RefCell<BTreeMap<u8, String>>,
}

impl<'a> Namer<'a> {
    pub fn new(canvas: &'a Canvas, level: &'a Presentation, view: &'a View, selected: Option<Cell>) -> Self {
        Self {
            level,
            view,
            language: canvas.language,
            selected,
            theme: &canvas.theme,
            pictured: RefCell::default(),
        }
    }

    /// The tile on `cell`, if its face can be seen.
    pub fn seen<'b>(&self, board: &'b Board, cell: Cell) -> Option<&'b Tile> {
        let is_lifted = match self.level.traits.look {
            Look::Tiles => self.selected == Some(cell),
            Look::Stones => self.view.is_over(),
            _ => false,
        };
        board.tile(cell).filter(|tile| tile.kind != Tile::UNSEEN && (is_lifted || !tile.is_covered()))
    }

    /// What stands on `cell`, without its marks.
    pub fn thing(&self, board: &Board, cell: Cell) -> String {
        let cell = showing_at(board, cell);
        match (self.seen(board, cell), board.get(cell)) {
            (Some(tile), _) => self.tile(board, tile),
            (None, Some(Square::Tile(tile))) => {
                self.mark(tile.marks().cover.as_ref().unwrap_or(&Mark::back()))
            }
            (None, Some(Square::Wall)) => self.language.say("spoken.wall"),
            _ => self.language.say("spoken.empty"),
        }
    }

    /// With its lock, its badge and the floor under it.
    pub fn contents(&self, board: &Board, cell: Cell) -> String {
        let marks = board.tile(showing_at(board, cell)).map(Tile::marks);
        let marked = [
            ("spoken.locked", marks.and_then(|marks| marks.lock.as_ref())),
            ("spoken.with", marks.and_then(|marks| marks.badge.as_ref())),
            ("spoken.on", board.floor(cell)),
        ];
        let marked = marked.into_iter().filter_map(|(key, mark)| {
            let name = Some(self.mark(mark?)).filter(|name| !name.is_empty())?;
            Some(self.language.fill(key, &[&name]))
        });
        self.language.list(std::iter::once(self.thing(board, cell)).chain(marked))
    }

    /// The face of a tile of `board`, whether or not it is covered.
    pub fn tile(&self, board: &Board, tile: &Tile) -> String {
        let picture = is_dressed(self.theme, self.level.traits.look, tile).then(|| self.pictured(tile.kind));
        self.language.list(std::iter::once(self.own_face(board, tile)).chain(picture))
    }

    /// Without the picture that a theme may put on a piece.
    fn own_face(&self, board: &Board, tile: &Tile) -> String {
        let (level, language, face) = (self.level, self.language, tile.marks().face.as_ref());
        let given = match face {
            Some(Face::Theme(kind)) => return self.pictured(*kind),
            Some(Face::Picture(picture)) => level.names.pictures.get(&*picture.path),
            _ => None,
        };
        let given = given.filter(|name| !name.is_empty()).or(level.names.kinds.get(&tile.kind));
        if let Some(name) = given {
            return name.get(language).into();
        }
        let is_piece = matches!(level.traits.look, Look::Stones | Look::Squares);
        // A player's pieces are the kind of that number.
        let owner = Player::all(level.traits.players).find(|player| player.number() == tile.kind);
        let owner = owner.filter(|player| {
            let is_own_face =
                face.is_none() || level.pieces.get(player.index()).and_then(Option::as_ref) == face;
            is_piece && !level.traits.is_solo() && is_own_face
        });
        let colour = level.colours.kinds.get(&tile.kind).map(|&colour| self.colour(colour));
        match (face, owner, Side::of_kind(tile.kind)) {
            (Some(Face::Text(text)), ..) => {
                let is_twin = |other: &Tile| other.kind != tile.kind && other.marks().face.as_ref() == face;
                let tells_apart = |_: &String| {
                    level.traits.look == Look::Cards || board.tiles().any(|(_, other)| is_twin(other))
                };
                language.list([text.get(language).to_owned(), colour.filter(tells_apart).unwrap_or_default()])
            }
            (_, Some(owner), _) => level.sides.of(owner, language),
            (Some(Face::Picture(picture)), ..) => name_of_file(&picture.path),
            _ if is_piece && let Some(colour) = colour => {
                language.list([language.say("spoken.piece"), colour])
            }
            (.., Some(side)) if is_piece => language.say(&format!("side.{}", side.name())),
            _ => self.pictured(tile.kind),
        }
    }

    fn pictured(&self, kind: u8) -> String {
        self.pictured
            .borrow_mut()
            .entry(kind)
            .or_insert_with(|| self.theme.tile_name(kind, self.language))
            .clone()
    }

    pub fn picture(&self, picture: &Media) -> String {
        let given = self.level.names.pictures.get(&*picture.path);
        given.map_or_else(|| name_of_file(&picture.path), |name| name.get(self.language).into())
    }

    /// One of the default theme's marks is translated, as "bomb 7" is. Any other word is read as it is written.
    fn mark(&self, mark: &Mark) -> String {
        match mark {
            Mark::Picture(picture) => self.picture(picture),
            Mark::Literal(text) => text.clone(),
            Mark::Named(words) => {
                let (name, rest) = words.split_at(words.find(' ').unwrap_or(words.len()));
                self.translated("marked", name) + rest
            }
        }
    }

    /// A word of a script, in the player's language if the messages of that `group` have it.
    pub fn translated(&self, group: &str, word: &str) -> String {
        let key = format!("{group}.{word}");
        Some(self.language.say(&key))
            .filter(|message| *message != key)
            .unwrap_or_else(|| word.replace('_', " "))
    }

    /// The nearest that has a name.
    pub fn colour(&self, rgb: [u8; 3]) -> String {
        let away = |known: [u8; 3]| -> u32 {
            known.into_iter().zip(rgb).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        let nearest = COLOURS.into_iter().min_by_key(|&(_, known)| away(known));
        nearest.map_or_else(String::new, |(key, _)| self.language.say(key))
    }
}

/// Any cell of a pile shows the tile on its top.
pub fn showing_at(board: &Board, cell: Cell) -> Cell {
    let is_pile = board.topology().zone_at(cell).is_some_and(|zone| zone.shape == ZoneShape::Pile);
    if is_pile { board.pile(cell).pop().unwrap_or(cell) } else { cell }
}
