//! The methods for zones, and for places that hold several pieces.

use super::answer::Answer;
use super::arguments::Arguments;
use super::board::{TABLE_COST, room_in};
use super::method::Impact::{Bends, Reads};
use super::method::{Context, Fault, Method, Reply, done};
use crate::level::Value;
use crate::model::{Board, Cell, MAX_KINDS, SeenBy, Square, Tile};
use crate::problem::did_you_mean;

/// Instructions charged for each cell of a zone that is searched or changed.
const CELL_COST: u64 = 2;

pub(super) const METHODS: &[Method] = &[
    Method::of_api_3("zone", Reads, zone).direct(),
    Method::of_api_3("pile", Reads, pile).direct(),
    Method::of_api_3("top", Reads, top).direct(),
    Method::of_api_3("zone_of", Reads, zone_of),
    Method::of_api_3("owner", Reads, owner).direct(),
    Method::of_api_3("fill", Bends, fill),
    Method::of_api_3("take", Bends, take).direct(),
    Method::of_api_3("close_up", Bends, close_up).direct(),
    Method::of_api_3("sort", Bends, sort).direct(),
];

/// The first cell of the zone that has this id. Where each player has one, it is that of the player to move.
fn named(call: &Context, id: &[u8], player: Option<i64>) -> Result<Cell, String> {
    let topology = call.state.board.topology();
    let with_id: Vec<_> = topology.zones().filter(|(_, zone)| zone.id.as_bytes() == id).collect();
    let wanted = player.unwrap_or(call.state.player().number().into());
    let owned =
        with_id.iter().find(|(_, zone)| zone.owner.is_some_and(|owner| i64::from(owner.number()) == wanted));
    let id = String::from_utf8_lossy(&id[..id.len().min(40)]);
    match (owned, &with_id[..]) {
        (Some(&(first, _)), _) => Ok(first),
        (None, &[(first, _)]) if player.is_none() => Ok(first),
        (None, []) => {
            let help = did_you_mean(&id, topology.zones().map(|(_, zone)| zone.id.as_str()));
            Err(format!("finds no zone `{id}`; {}", help.unwrap_or("the key `zones` lists them".into())))
        }
        (None, _) => Err(format!("finds no zone `{id}` that belongs to player {wanted}")),
    }
}

/// Takes the next argument as a zone or a place: an id, or any cell that is in it.
fn pile_argument(call: &mut Context) -> Result<Cell, String> {
    match call.arguments.if_word() {
        Some(id) => named(call, &id, None),
        None => call.arguments.cell(&call.state.board),
    }
}

fn charge_for(call: &Context, pile: Cell) -> mlua::Result<()> {
    let topology = call.state.board.topology();
    call.charge(topology.zone_at(pile).map_or(topology.stack(), |zone| zone.size).into(), CELL_COST)
}

fn list(call: &Context, pile: Cell) -> Reply {
    let board = &call.state.board;
    let (first, tiles) = (board.topology().foot_of(pile).unwrap_or(Cell::new(pile.row, 1)), board.pile(pile));
    charge_for(call, pile)?;
    call.charge(tiles.len() + 1, TABLE_COST)?;
    Ok(Answer::Pile(first, tiles))
}

fn zone(call: &mut Context) -> Reply {
    let id = call.arguments.if_word().ok_or("needs the id of a zone, such as \"hand\"".to_owned())?;
    let player = call.arguments.optional(Arguments::integer)?;
    list(call, named(call, &id, player)?)
}

fn pile(call: &mut Context) -> Reply {
    let pile = pile_argument(call)?;
    list(call, pile)
}

fn top(call: &mut Context) -> Reply {
    let pile = pile_argument(call)?;
    charge_for(call, pile)?;
    call.charge(1, TABLE_COST)?;
    Ok(call.state.board.pile(pile).pop().map_or(Answer::Nil, Answer::Tile))
}

fn zone_of(call: &mut Context) -> Reply {
    let place = call.arguments.place()?;
    call.reply(place.and_then(|cell| call.state.board.topology().zone_at(cell)).map(|zone| zone.id.as_str()))
}

fn owner(call: &mut Context) -> Reply {
    let owner = call.arguments.place()?.and_then(|cell| call.state.board.topology().owner_of(cell));
    Ok(Answer::integer_or_nil(owner.map(|player| player.number())))
}

fn fill(call: &mut Context) -> Reply {
    let pile = pile_argument(call)?;
    for kind in kinds(call)? {
        charge_for(call, pile)?;
        let cell = room_in(&mut call.state.board, pile)?;
        call.state.board.put(cell, kind);
    }
    done()
}

/// A list of kinds, or one kind and how often.
fn kinds(call: &mut Context) -> Result<Vec<u8>, Fault> {
    if !call.arguments.next_is_table() {
        let (kind, count) = (call.arguments.kind()?, call.arguments.optional(count)?);
        // No zone holds this many, so a larger count fails in the same way.
        return Ok(vec![kind; count.unwrap_or(1).min(256)]);
    }
    let kind =
        |value: &Value| u8::try_from(value.integer()?).ok().filter(|kind| (1..=MAX_KINDS).contains(kind));
    let kinds: Option<Vec<u8>> =
        if let Some(Value::List(items)) = call.data()? { items.iter().map(kind).collect() } else { None };
    Ok(kinds.ok_or(format!("needs a list of kinds, each from 1 to the limit of {MAX_KINDS}"))?)
}

fn count(arguments: &mut Arguments) -> Result<usize, String> {
    let count = arguments.integer()?;
    if count < 0 {
        return Err(format!("needs a count of 0 or more, not {count}"));
    }
    Ok(usize::try_from(count).unwrap_or(usize::MAX))
}

/// Replies how many tiles it took: fewer than were asked for, if the one pile runs out or the other is full.
fn take(call: &mut Context) -> Reply {
    let (from, to) = (pile_argument(call)?, pile_argument(call)?);
    let count = call.arguments.optional(count)?.unwrap_or(1);
    if call.state.board.topology().pile_cells(from).contains(&to) {
        return Err("needs two different zones or places".to_owned().into());
    }
    charge_for(call, from)?;
    let mut taken = 0;
    for cell in call.state.board.pile(from).into_iter().rev().take(count) {
        charge_for(call, to)?;
        let Some(room) = call.state.board.make_room(to) else { break };
        let tile = call.state.board.take(cell);
        call.state.board.replace(room, tile);
        taken += 1;
    }
    Ok(Answer::Integer(taken))
}

fn close_up(call: &mut Context) -> Reply {
    let pile = pile_argument(call)?;
    charge_for(call, pile)?;
    call.state.board.close_up(pile);
    done()
}

fn sort(call: &mut Context) -> Reply {
    let pile = pile_argument(call)?;
    charge_for(call, pile)?;
    let board = &mut call.state.board;
    let is_secret = board.topology().zone_at(pile).is_some_and(|zone| zone.seen_by != SeenBy::All);
    rearrange(board, pile, is_secret, |tiles| tiles.sort_by_key(|tile| tile.kind));
    done()
}

/// `game:shuffle`, when it is given a zone.
pub(super) fn shuffle(call: &mut Context) -> Reply {
    let pile = pile_argument(call)?;
    charge_for(call, pile)?;
    let state = &mut *call.state;
    rearrange(&mut state.board, pile, true, |tiles| state.rng.shuffle(tiles));
    done()
}

/// Closes a pile up and reorders it. If that `is_secret`, each id and move number stays where it is, so that
/// nobody can follow a tile by them.
fn rearrange(board: &mut Board, pile: Cell, is_secret: bool, reorder: impl FnOnce(&mut [Tile])) {
    board.close_up(pile);
    let cells = board.pile(pile);
    let mut tiles: Vec<Tile> = cells.iter().filter_map(|&cell| board.tile(cell).cloned()).collect();
    reorder(&mut tiles);
    for (cell, mut tile) in cells.into_iter().zip(tiles) {
        if let Some(former) = board.tile(cell).filter(|_| is_secret) {
            (tile.id, tile.number) = (former.id, former.number);
        }
        board.replace(cell, Square::Tile(tile));
    }
}
