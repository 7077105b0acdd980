//! The methods for turns, and for the steps of a long move.

use super::answer::Answer;
use super::method::Impact::{Reads, Shows, Writes};
use super::method::{Context, Method, Reply, done};
use crate::games::scripted::{ON_MOVE, PLAY, ScriptedState};
use crate::level::Gestures;
use crate::model::{Event, Player};

/// A move with more steps than this shows only its first ones, and then its result.
const MAX_STEPS: usize = 64;

pub(super) const METHODS: &[Method] = &[
    Method::of_api_2("player", Reads, |call| Ok(Answer::Integer(call.state.player().number().into())))
        .direct(),
    Method::of_api_2("opponent", Reads, opponent).direct(),
    Method::of_api_2("again", Writes, again).direct(),
    Method::of_api_2("pass", Writes, pass).direct(),
    Method::of_api_3("turn_to", Writes, turn_to).direct(),
    Method::of_api_2("show", Shows, show),
];

fn opponent(call: &mut Context) -> Reply {
    let turn = &call.state.turn;
    Ok(Answer::integer_or_nil((!turn.is_solo()).then(|| turn.next_player().number())))
}

fn again(call: &mut Context) -> Reply {
    if !is_making_a_move(call) {
        return Err("can be used only in a board game's `play` and `on_move`".to_owned().into());
    }
    give_turn(call, call.state.player())
}

fn turn_to(call: &mut Context) -> Reply {
    require_board_game(call)?;
    let player = call.arguments.player(call.state.turn.players())?;
    give_turn(call, player)
}

/// During a move, the turn changes hands only once that is over.
fn give_turn(call: &mut Context, player: Player) -> Reply {
    if !is_making_a_move(call) {
        ScriptedState::pass_to(call.state, player);
    } else if !call.state.turn.is_solo() {
        ScriptedState::change(call.state, |own| own.next_mover = Some(player));
    }
    done()
}

fn is_making_a_move(call: &Context) -> bool {
    [PLAY, ON_MOVE].contains(&call.caller.shared.running_hook.get())
}

pub(super) fn require_board_game(call: &Context) -> Result<(), String> {
    match call.caller.shared.level.traits.gestures {
        Gestures::Listed => Ok(()),
        Gestures::Pairs | Gestures::Points => Err("can be used only in a board game".into()),
    }
}

fn pass(call: &mut Context) -> Reply {
    require_board_game(call)?;
    if is_making_a_move(call) {
        return Err("is not needed here: after a move the turn passes by itself".to_owned().into());
    }
    ScriptedState::pass(call.state);
    done()
}

fn show(call: &mut Context) -> Reply {
    call.charge_each_cell(1)?;
    let steps = call.state.events.iter().filter(|event| matches!(event, Event::Step(_))).count();
    if steps < MAX_STEPS && !call.caller.shared.is_searching.get() {
        call.state.events.push(Event::Step(call.state.board.clone()));
    }
    done()
}
