//! The methods for who is playing, what each of them sees, and dice.

use super::answer::Answer;
use super::arguments::Arguments;
use super::board::{list, tile_at};
use super::method::Impact::{Reads, Writes};
use super::method::{Context, Method, Reply, done};
use super::turns::require_board_game;
use crate::model::{Audience, Die};

const USUAL_SIDES: i64 = 6;
const AUDIENCES: [(&str, Audience); 2] = [("all", Audience::All), ("nobody", Audience::NOBODY)];

pub(super) const METHODS: &[Method] = &[
    Method::of_api_3("players", Reads, |call| Ok(Answer::Integer(call.state.turn.players().into()))).direct(),
    Method::of_api_3("still_in", Reads, |call| list(call, call.state.turn.still_in().iter().map(u8::from))),
    Method::of_api_3("winners", Reads, |call| list(call, call.state.winners().iter().map(u8::from))),
    Method::of_api_3("leaders", Reads, |call| list(call, call.state.leaders().iter().map(u8::from))),
    Method::of_api_3("roll", Writes, roll).direct(),
    Method::of_api_3("show_to", Writes, show_to).direct(),
    Method::of_api_3("sees", Reads, sees).direct(),
];

fn roll(call: &mut Context) -> Reply {
    let sides = call.arguments.optional(Arguments::integer)?.unwrap_or(USUAL_SIDES);
    if !(1..=Die::MAX_SIDES.into()).contains(&sides) {
        return Err(format!(
            "needs a number of sides from 1 to the limit of {}, not {sides}",
            Die::MAX_SIDES
        )
        .into());
    }
    Ok(Answer::Integer(call.state.roll(sides as u8).into()))
}

fn show_to(call: &mut Context) -> Reply {
    require_board_game(call)?;
    let (cell, count) = (call.arguments.cell(&call.state.board)?, call.state.turn.players());
    let audience = call.arguments.optional(|arguments| {
        if arguments.next_is_number() || arguments.next_is_list() {
            return arguments.players(count).map(Audience::Only);
        }
        arguments
            .one_of(&AUDIENCES)
            .map_err(|cause| cause.replacen("needs", "needs a player, a list of players, or", 1))
    })?;
    tile_at(call, cell)?.marks_mut().audience = audience;
    done()
}

fn sees(call: &mut Context) -> Reply {
    let player = call.arguments.player(call.state.turn.players())?;
    let cell = call.arguments.cell(&call.state.board)?;
    Ok(Answer::Boolean(call.state.sees(player, cell)))
}
