//! Sokoban rooms, which are levels that call the `sokoban` module.

use super::document::{Document, Refused};
use super::drawing::Drawing;
use super::lua_text::quoted;
use super::source::Source;
use crate::level::Value;
use crate::replay::rooms::Warehouse;

const MODULE: &str = "sokoban";
/// The bear, a crate, a goal, a crate on a goal and the bear on a goal.
const SYMBOLS: [&str; 5] = ["@", "$", "o", "*", "+"];

/// What can be told by counting. The solver needs too long for it in a large room, or takes it for a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomFault {
    /// There is not exactly one.
    Bears(usize),
    NoCrates,
    TooFewGoals {
        crates: usize,
        goals: usize,
    },
    AlreadySolved,
}

pub fn is_room(document: &Document) -> bool {
    let has_symbols = |legend: &Value| SYMBOLS.iter().all(|symbol| legend.field(symbol).is_some());
    document.script().modules.contains_key(MODULE) && document.value("legend").is_some_and(has_symbols)
}

/// Puts `room` in place of the level's, with its title if it has one. It is one step of undo.
pub fn set(document: &mut Document, room: &Warehouse) -> Result<(), Refused> {
    let drawing = Drawing::read(&Value::String(room.layout().join("\n"))).ok_or(Refused)?;
    let mut text = document.text_with(&drawing)?;
    if !room.title.is_empty() && !document.is_computed("name") {
        text = Source::parse(text).with("name", &quoted(&room.title));
    }
    document.commit(document.read_text(text), None);
    Ok(())
}

pub fn fault_of(document: &Document) -> Option<RoomFault> {
    let count = |wanted| document.drawing().cells().filter(|&(_, symbol)| symbol == wanted).count();
    let [bears, loose, free_goals, stored, bears_on_goals] = SYMBOLS.map(count);
    let (crates, goals) = (loose + stored, free_goals + stored + bears_on_goals);
    // A piece can also be written as the number of its kind.
    let has_numbers = document.drawing().cells().any(|(_, symbol)| symbol.parse::<u8>().is_ok());
    if !is_room(document) || has_numbers {
        None
    } else if bears + bears_on_goals != 1 {
        Some(RoomFault::Bears(bears + bears_on_goals))
    } else if crates == 0 {
        Some(RoomFault::NoCrates)
    } else if crates > goals {
        Some(RoomFault::TooFewGoals { crates, goals })
    } else {
        (loose == 0).then_some(RoomFault::AlreadySolved)
    }
}
