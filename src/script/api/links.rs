//! The link game's finder and dealer, lent to a board game.

use std::sync::Arc;

use super::answer::Answer;
use super::board::{TABLE_COST, list_cells};
use super::method::Impact::{Bends, Reads};
use super::method::{Context, Fault, Method, Reply, done, failed};
use super::moves;
use crate::games::link::{self, Reach, find_link, pairs};
use crate::level::{Keys, Value};
use crate::model::{Action, Board, Cell, Event, Form, Link, Square};
use crate::rules::{Game, State};
use crate::script::table::Values;

/// Instructions charged for each cell of a board on which links are looked for.
const SEARCH_COST: u64 = 10;

pub(super) const METHODS: &[Method] = &[
    Method::of_api_3("links", Reads, links),
    Method::of_api_3("link", Reads, link),
    Method::of_api_3("match", Bends, take_pair),
];

/// The board without its zones, and with a wall for each absent cell.
fn plain_board(call: &Context) -> Result<Board, Fault> {
    let board = &call.state.board;
    let is_flat = *board.topology().form() == Form::Squares && board.topology().stack() == 1;
    let fits = [board.rows(), board.cols()].iter().all(|side| (1..=Board::MAX_SIDE).contains(side));
    if !call.caller.shared.level.spec.is_whole_game() || !is_flat || !fits {
        return Err("works only in a board game on one flat grid of squares".to_owned().into());
    }
    call.charge_each_cell(SEARCH_COST)?;
    let mut plain = Board::empty(board.rows(), board.cols());
    for cell in plain.cells() {
        plain.replace(cell, board.get(cell).cloned().unwrap_or(Square::Wall));
    }
    Ok(plain)
}

/// The level's keys that say how far a link may wander.
fn reach_keys(call: &Context) -> Values {
    let keys = call.caller.shared.keys.borrow();
    Reach::KEYS.iter().filter_map(|&key| Some((key.into(), keys.get(key)?.clone()))).collect()
}

fn reach(call: &Context) -> Reach {
    Reach::read(&mut Keys::new(reach_keys(call)))
}

/// Each pair is listed both ways, so that either tile can be picked first.
fn links(call: &mut Context) -> Reply {
    let pairs = pairs(&plain_board(call)?, reach(call));
    call.charge(pairs.len(), 6 * TABLE_COST)?;
    let (lua, both_ways) = (call.lua()?, |(one, other)| [Action::Move(one, other), Action::Move(other, one)]);
    let listed = pairs.into_iter().flat_map(both_ways).map(|action| moves::to_lua(lua, action));
    call.reply(listed.collect::<mlua::Result<Vec<_>>>()?)
}

/// Reads two cells, and finds the link from the first to the second. It takes the same way from either end.
fn link_between(call: &mut Context) -> Result<(Cell, Cell, Option<Link>), Fault> {
    let (from, to) = (call.arguments.cell(&call.state.board)?, call.arguments.cell(&call.state.board)?);
    let mut link = find_link(&plain_board(call)?, from.min(to), from.max(to), reach(call));
    if let Some(link) = link.as_mut().filter(|_| to < from) {
        link.points.reverse();
    }
    Ok((from, to, link))
}

fn link(call: &mut Context) -> Reply {
    let (_, _, link) = link_between(call)?;
    link.map_or(Ok(Answer::Nil), |link| list_cells(call, link.points))
}

fn take_pair(call: &mut Context) -> Reply {
    let (from, to, link) = link_between(call)?;
    let board = &mut call.state.board;
    let kind = board.tile(to).and(board.tile(from)).map(|tile| tile.kind);
    let Some((kind, link)) = kind.zip(link) else {
        return Err(format!("needs two tiles that a link joins, and none joins {from} and {to}").into());
    };
    board.take(from);
    board.take(to);
    call.state.events.push(Event::Matched { link, kind, points: 0 });
    done()
}

/// The rules and the start of a link level with these keys, and with the board game's own reach and gravity.
fn link_level(call: &Context, mut values: Values) -> Result<(Arc<dyn Game>, State), Fault> {
    values.extend(reach_keys(call));
    let mut keys = Keys::new(values);
    let (game, start) = (link::SPEC.setup)(&mut keys);
    match keys.abandon().into_iter().next() {
        Some(error) => Err(failed(error.message)),
        None => Ok((game, State { gravity: call.state.gravity, ..start })),
    }
}

/// Fills the empty cells so that the board can be cleared. Returns whether the dealer found a way.
pub(super) fn deal(call: &mut Context, mut given: Values) -> Result<bool, Fault> {
    Value::Record(given.clone()).allow_only(&["tiles"]).map_err(failed)?;
    let mut plain = State { board: plain_board(call)?, ..call.state.clone() };
    let symbol = |&code: &i8| match code {
        0 => "? ".into(),
        -1 => "# ".into(),
        kind => format!("{kind} "),
    };
    let rows = plain.board.codes().into_iter().map(|row| Value::String(row.iter().map(symbol).collect()));
    given.insert("layout".into(), Value::List(rows.collect()));
    let (game, start) = link_level(call, given)?;
    let deals = call.caller.shared.deals.borrow().drawing_from(&mut call.state.rng);
    let dealt = game.dealer().and_then(|dealer| deals.deal(dealer, &start, &mut plain));
    call.state.script_deals = plain.script_deals;
    for (cell, tile) in dealt.iter().flat_map(Board::tiles).filter(|(cell, _)| plain.board.is_empty_at(*cell))
    {
        call.state.board.put(cell, tile.kind);
    }
    Ok(dealt.is_some())
}

/// Rearranges the tiles so that they can be cleared. Returns whether the dealer found a way.
pub(super) fn shuffle(call: &mut Context) -> Result<bool, Fault> {
    let mut plain = State { board: plain_board(call)?, ..call.state.clone() };
    let (game, _) = link_level(call, Values::new())?;
    let mut rng = call.state.rng.clone();
    let deals = call.caller.shared.deals.borrow().drawing_from(&mut rng);
    let shuffled = game.dealer().and_then(|dealer| deals.shuffle(dealer, &mut plain));
    call.state.script_deals = plain.script_deals;
    // A shuffle that fails must not count as a change, or `on_stuck` would be called again for ever.
    if shuffled.is_some() {
        call.state.rng = rng;
    }
    for (cell, tile) in shuffled.iter().flat_map(Board::tiles) {
        call.state.board.replace(cell, Square::Tile(tile.clone()));
    }
    Ok(shuffled.is_some())
}
