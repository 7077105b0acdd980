//! What can be painted in a level, and how each symbol looks.

use std::collections::{BTreeMap, BTreeSet};

use super::document::Document;
use super::drawing::{ABSENT, DEALT, Drawing, EMPTY, WALL};
use super::game_kind::GameKind;
use crate::level::{Faces, KeyContext, Keys, Value};
use crate::model::{Board, Cell, Face, MAX_KINDS, Mark, Square};

/// More would not fit on a phone.
const MAX_SYMBOLS: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Brush {
    /// With the key of its name, if it has one.
    Symbol(String, Option<&'static str>),
    /// A tile of whichever kind the author has picked.
    Kind,
}

impl Brush {
    pub fn symbol(&self, kind: u8) -> String {
        match self {
            Self::Symbol(symbol, _) => symbol.clone(),
            Self::Kind => kind.to_string(),
        }
    }
}

#[derive(Clone, Default)]
struct Meaning {
    /// As [`Square::code`].
    code: i64,
    floor: Option<Mark>,
}

pub struct Palette {
    pub brushes: Vec<Brush>,
    legend: BTreeMap<String, Meaning>,
    faces: Faces,
    /// Whether `_` is no cell at all. In an older level it may be a symbol like any other.
    has_absent_cells: bool,
}

impl Palette {
    pub fn of(document: &Document) -> Self {
        let named = |symbol: &str, key| Brush::Symbol(symbol.into(), Some(key));
        let legend = legend_of(document);
        let has_absent_cells = document.game() == GameKind::Scripted
            && document.value("api").and_then(Value::integer).is_some_and(|api| api >= 3)
            && !legend.contains_key(ABSENT);
        let mut palette = Self { brushes: Vec::new(), legend, faces: faces_of(document), has_absent_cells };
        let (mut brushes, unnamed) = match document.game() {
            GameKind::Link => {
                let drawn = document.drawing().cells().map(|(_, symbol)| symbol.to_owned());
                let special = drawn.filter(|symbol| symbol != DEALT && palette.meaning(symbol).is_none());
                (
                    vec![named(DEALT, "editor.dealt"), Brush::Kind],
                    Vec::from_iter(BTreeSet::from_iter(special)),
                )
            }
            GameKind::Gomoku => (vec![named("X", "side.black"), named("O", "side.white")], Vec::new()),
            GameKind::Scripted => (Vec::new(), palette.pieces(document)),
        };
        brushes.extend(unnamed.into_iter().take(MAX_SYMBOLS).map(|symbol| Brush::Symbol(symbol, None)));
        if document.has_layers() {
            brushes.extend([named(EMPTY, "editor.empty_cell"), named(ABSENT, "editor.erase")]);
        } else {
            brushes.push(named(WALL, "editor.wall"));
            brushes.extend(has_absent_cells.then(|| named(ABSENT, "editor.no_cell")));
            brushes.push(named(EMPTY, "editor.erase"));
        }
        palette.brushes = brushes;
        palette
    }

    /// The symbols of a scripted game's legend, and the numbers of the kinds that have none.
    fn pieces(&self, document: &Document) -> Vec<String> {
        let mut entries = Vec::from_iter(&self.legend);
        entries.sort_by_key(|(_, meaning)| (meaning.floor.is_some(), meaning.code));
        let mut symbols: Vec<_> = entries.into_iter().map(|(symbol, _)| symbol.clone()).collect();
        symbols.retain(|symbol| symbol != WALL && symbol != EMPTY);

        let players = document.level().map_or(2, |level| *level.player_counts.end());
        let players = if document.value("players").is_some() { players } else { 1 };
        // The tiles of layers are dealt, so only the kinds that are written there mean anything.
        let pictured = self.faces.kinds().filter(|_| !document.has_layers());
        let mut kinds: BTreeSet<u8> = pictured.chain(1..=players).collect();
        let drawn = document.reading.drawings.iter().flat_map(Drawing::cells);
        kinds.extend(drawn.filter_map(|(_, symbol)| symbol.parse::<u8>().ok()));
        kinds.retain(|&kind| self.legend.values().all(|meaning| meaning.code != i64::from(kind)));
        symbols.extend(kinds.iter().map(u8::to_string));
        symbols
    }

    pub fn is_absent(&self, symbol: &str) -> bool {
        self.has_absent_cells && symbol == ABSENT
    }

    fn meaning(&self, symbol: &str) -> Option<Meaning> {
        let code = match symbol {
            EMPTY => Some(0),
            WALL => Some(-1),
            _ => symbol.parse().ok(),
        };
        self.legend.get(symbol).cloned().or(code.map(|code| Meaning { code, floor: None }))
    }

    /// A board of squares to look at.
    pub fn board(&self, drawing: &Drawing) -> Board {
        let (rows, cols) = drawing.size();
        let mut board = Board::empty(rows, cols);
        self.paint(&mut board, drawing.cells());
        board
    }

    /// A dealt tile, or any symbol that only the script knows, shows that symbol.
    pub(super) fn paint<'a>(&self, board: &mut Board, symbols: impl Iterator<Item = (Cell, &'a str)>) {
        for (cell, symbol) in symbols.filter(|(_, symbol)| !self.is_absent(symbol)) {
            let Some(Meaning { code, floor }) = self.meaning(symbol) else {
                board.put(cell, 1);
                if let Some(tile) = board.tile_mut(cell) {
                    tile.marks_mut().face = Some(Face::Text(symbol.into()));
                }
                continue;
            };
            if code < 0 {
                board.replace(cell, Square::Wall);
            } else if code > 0 {
                board.put(cell, code.min(MAX_KINDS.into()) as u8);
            }
            if floor.is_some() {
                board.set_floor(cell, floor);
            }
        }
        self.faces.dress(board);
    }
}

fn legend_of(document: &Document) -> BTreeMap<String, Meaning> {
    let mut legend = BTreeMap::new();
    if document.game() == GameKind::Gomoku {
        for (symbol, code) in [("X", 1), ("x", 1), ("O", 2), ("o", 2)] {
            legend.insert(symbol.into(), Meaning { code, floor: None });
        }
    } else if let Some(Value::Record(entries)) = document.value("legend") {
        for (symbol, entry) in entries {
            let code = entry.field("kind").unwrap_or(entry).integer().unwrap_or(0);
            let floor =
                entry.field("floor").and_then(|floor| Mark::read(floor, &document.script().media).ok());
            legend.insert(symbol.clone(), Meaning { code, floor });
        }
    }
    legend
}

/// Read alone, since the level as a whole may not load while it is being painted.
fn faces_of(document: &Document) -> Faces {
    let context = KeyContext { media: document.script().media.clone().into(), ..KeyContext::default() };
    Faces::read(&mut Keys::in_context(document.reading.values.clone(), context))
}
