//! The methods behind rules such as check, capture by surrounding, and repetition.

use std::hash::Hasher;

use fnv::FnvHasher;

use super::answer::Answer;
use super::arguments::Arguments;
use super::geometry::way;
use super::method::Impact::Reads;
use super::method::{Context, Fault, Method, Reply};
use crate::games::scripted::surroundings;
use crate::model::{Board, Way};

/// Instructions charged for each cell whose neighbours are looked at.
const VISIT_COST: u64 = 8;

pub(super) const METHODS: &[Method] = &[
    Method::of_api_3("look", Reads, look).direct(),
    Method::of_api_3("liberties", Reads, liberties).direct(),
    Method::of_api_3("influence", Reads, influence).direct(),
    Method::of_api_3("position", Reads, position),
];

/// As [`way`], but a step is read in a direct call too.
fn quick_way(call: &mut Context) -> Result<Way, Fault> {
    if !call.arguments.next_is_table() {
        return way(call);
    }
    let is_step = |&(rows, cols): &(i64, i64)| {
        (1..=Board::MAX_SIDE.into()).contains(&rows.unsigned_abs().max(cols.unsigned_abs()))
    };
    let step = call.arguments.coordinates().ok().filter(is_step);
    let (rows, cols) =
        step.ok_or_else(|| "needs a direction: a name, or a step such as { -1, 1 }".to_owned())?;
    Ok((rows as i32, cols as i32))
}

fn look(call: &mut Context) -> Reply {
    let (cell, way) = (call.arguments.cell(&call.state.board)?, quick_way(call)?);
    let (empty, end) = surroundings::look(&call.state.board, cell, way);
    Ok(Answer::Integers(empty as i64, end.map(i64::from)))
}

fn liberties(call: &mut Context) -> Reply {
    let cell = call.arguments.cell(&call.state.board)?;
    let (free, size) = surroundings::liberties(&call.state.board, cell);
    call.charge(size, VISIT_COST)?;
    Ok(Answer::Integers(free as i64, Some(size as i64)))
}

fn influence(call: &mut Context) -> Reply {
    let (kind, range) = (call.arguments.kind()?, call.arguments.optional(Arguments::integer)?);
    call.charge_each_cell(VISIT_COST)?;
    let range = range.map_or(usize::MAX, |range| range.clamp(0, u16::MAX.into()) as usize);
    Ok(Answer::Integer(surroundings::influence(&call.state.board, kind, range) as i64))
}

/// Scripts keep it in `game.vars`, so replays depend on its being the same for ever.
fn position(call: &mut Context) -> Reply {
    call.charge_each_cell(1)?;
    let mut hash = FnvHasher::default();
    call.state.board.squares().for_each(|(_, square)| hash.write_i8(square.code()));
    call.reply(format!("{:016x}", hash.finish()))
}
