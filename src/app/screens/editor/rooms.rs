//! A Sokoban room that is pasted into the editor, or dropped on it.

use std::path::Path;

use crate::app::context::Context;
use crate::app::input::Input;
use crate::app::ui::Ui;
use crate::editor::{Start, drafts, room};
use crate::library::intake::{FileKind, Incoming};
use crate::problem::Problem;
use crate::replay::Format;
use crate::replay::rooms::Warehouse;

/// Takes a paste that no field has taken, if it is of Sokoban rooms.
pub fn take_pasted(ui: &mut Ui) -> Option<Result<Warehouse, Problem>> {
    let room = room_in(&Incoming::pasted(ui.pasted.as_deref()?))?;
    ui.took(Input::Command('v')).then_some(room)
}

pub fn in_file(path: &Path) -> Option<Result<Warehouse, Problem>> {
    let room = room_in(&Incoming::read(path).ok()?)?;
    Some(room.map_err(|problem| problem.in_file(path.display())))
}

fn room_in(incoming: &Incoming) -> Option<Result<Warehouse, Problem>> {
    Warehouse::read(&incoming.text).filter(|_| incoming.kind == FileKind::Games(Format::Rooms))
}

pub fn open_as_new_level(read: Result<Warehouse, Problem>, context: &mut Context) {
    let mut level = Start::Sokoban.document(context.language());
    match read {
        Ok(room) => {
            // Only a script that computes its board refuses a room.
            room::set(&mut level, &room).ok();
            if let Err(problem) = drafts::keep(&level, &context.home) {
                context.warn(&problem);
            }
            context.open(level);
        }
        Err(problem) => context.open(problem),
    }
}
