//! The methods for all but the board: score, clock, allowances, what is shown, and the ending.
//! Sums saturate, and adding to what is unlimited leaves it unlimited.

use std::sync::Arc;

use super::answer::Answer;
use super::arguments::Arguments;
use super::method::Impact::{Reads, Shows, Writes};
use super::method::{Context, Method, Reply, done};
use crate::level::Api;
use crate::model::{Allowance, Finish, Hud, Millis, Player, Players, Reason, Side};
use crate::rules::State;

pub const MAX_COUNTERS: usize = 8;
/// Instructions charged for copying what is shown.
const HUD_COST: u64 = 100;

pub(super) const METHODS: &[Method] = &[
    Method::new("score", Reads, score).direct(),
    Method::new("set_score", Writes, |call| change_score(call, false)).direct(),
    Method::new("add_score", Writes, |call| change_score(call, true)).direct(),
    Method::new("target", Reads, |call| call.reply(call.state.target_score)),
    Method::new("set_target", Writes, set_target),
    Method::new("time", Reads, |call| call.reply(seconds(call.state.now))),
    Method::new("time_left", Reads, time_left),
    Method::new("set_time_left", Writes, set_time_left),
    Method::new("add_time", Writes, add_time),
    Method::new("moves", Reads, |call| Ok(Answer::Integer(call.state.moves.into()))).direct(),
    Method::new("move_limit", Reads, |call| call.reply(call.state.move_limit)),
    Method::new("moves_left", Reads, |call| call.reply(call.state.moves_left())),
    Method::new("set_move_limit", Writes, set_move_limit),
    Method::new("add_moves", Writes, add_moves),
    Method::new("allowance", Reads, allowance),
    Method::new("set_allowance", Writes, set_allowance),
    Method::new("add_allowance", Writes, add_allowance),
    Method::new("set_goal", Shows, set_goal),
    Method::new("set_counter", Shows, set_counter),
    Method::new("message", Shows, message),
    Method::new("to_move", Reads, |call| {
        call.reply((call.state.turn.players() == 2).then(|| call.state.side_to_move().name()))
    }),
    Method::new("status", Reads, |call| call.reply(call.state.status().name())),
    Method::new("winner", Reads, |call| call.reply(call.state.winning_side().map(Side::name))),
    Method::new("win", Writes, |call| decide(call, true)).direct(),
    Method::new("lose", Writes, |call| decide(call, false)).direct(),
    Method::new("draw", Writes, draw).direct(),
    Method::new("random", Writes, random).direct(),
];

/// Since API 3, the number of a player may come next.
fn named_player(call: &mut Context) -> Result<Option<Player>, String> {
    let is_named = call.caller.api >= Api::V3 && call.arguments.next_is_number();
    is_named.then(|| call.arguments.player(call.state.turn.players())).transpose()
}

fn score(call: &mut Context) -> Reply {
    let named = named_player(call)?;
    Ok(Answer::Integer(named.map_or(call.state.score, |player| call.state.score_of(player))))
}

/// The game's score is the sum of its players'. A change that names nobody is the mover's.
fn change_score(call: &mut Context, adds: bool) -> Reply {
    let (amount, named) = (call.arguments.amount()?, named_player(call)?);
    let state = &mut *call.state;
    let (before, own_before) = (state.score, named.map(|player| state.score_of(player)));
    state.score = match own_before {
        _ if adds => before.saturating_add(amount),
        Some(own) => before.saturating_sub(own).saturating_add(amount),
        None => amount,
    };
    if call.caller.shared.level.api >= Api::V3 && !state.turn.is_solo() {
        let own = &mut state.scores[named.unwrap_or(state.turn.to_move).index()];
        *own = own.saturating_add(state.score.saturating_sub(before));
    }
    done()
}

fn set_target(call: &mut Context) -> Reply {
    call.state.target_score = call.arguments.optional(Arguments::amount)?.map(|target| target.max(1));
    done()
}

/// Whole seconds are integers, so that they print as `3` and not `3.0`.
fn seconds(time: Millis) -> mlua::Value {
    match time.0 % 1000 {
        0 => mlua::Value::Integer((time.0 / 1000).into()),
        _ => mlua::Value::Number(time.as_seconds()),
    }
}

fn time_left(call: &mut Context) -> Reply {
    let player = match named_player(call)? {
        None => call.arguments.optional(|arguments| arguments.one_of(&Side::NAMED))?.map(Side::player),
        numbered => numbered,
    };
    let turn = &call.state.turn;
    let seat = player.map_or(turn.seat(), |player| turn.seat_of(player));
    call.reply(call.state.time_left(seat).map(seconds))
}

pub(super) fn clamped(millis: i64) -> Millis {
    Millis(millis.clamp(0, Millis::LIMIT.0.into()) as u32)
}

fn set_time_left(call: &mut Context) -> Reply {
    let left = call.arguments.optional(Arguments::millis)?;
    let state = &mut *call.state;
    match (left, state.time_left(state.turn.seat())) {
        (None, _) => state.time_limit = None,
        (Some(wanted), Some(left)) => extend_clock(state, wanted.saturating_sub(left.0.into())),
        (Some(wanted), None) => {
            let used = state.turn.time_used(state.turn.seat(), state.now);
            state.time_limit = Some(clamped(wanted.saturating_add(used.0.into())));
        }
    }
    done()
}

fn add_time(call: &mut Context) -> Reply {
    extend_clock(call.state, call.arguments.millis()?);
    done()
}

/// Only the clock of whoever is to act.
fn extend_clock(state: &mut State, millis: i64) {
    let Some(limit) = state.time_limit else { return };
    let extended = clamped(millis.saturating_add(limit.0.into()));
    let acting = state.turn.seat();
    if state.turn.is_solo() {
        return state.time_limit = Some(extended);
    }
    // The seats share one limit, so whoever is not to gain by a change is charged the difference.
    if millis < 0 {
        state.turn.charge(acting, clamped(millis.saturating_neg()));
    } else {
        for other in state.turn.seats().filter(|&seat| seat != acting) {
            state.turn.charge(other, extended - limit);
        }
    }
    state.time_limit = Some(limit.max(extended));
}

pub(super) fn count(amount: i64) -> u32 {
    amount.clamp(0, u32::MAX.into()) as u32
}

pub(super) fn added(to: Option<u32>, amount: i64) -> Option<u32> {
    to.map(|before| count(amount.saturating_add(before.into())))
}

fn set_move_limit(call: &mut Context) -> Reply {
    call.state.move_limit = call.arguments.optional(Arguments::amount)?.map(count);
    done()
}

fn add_moves(call: &mut Context) -> Reply {
    call.state.move_limit = added(call.state.move_limit, call.arguments.amount()?);
    done()
}

fn allowance(call: &mut Context) -> Reply {
    let which = call.arguments.one_of(&Allowance::NAMED)?;
    call.reply(call.state.allowances.left(which))
}

fn set_allowance(call: &mut Context) -> Reply {
    let which = call.arguments.one_of(&Allowance::NAMED)?;
    call.state.allowances.set(which, call.arguments.optional(Arguments::amount)?.map(count));
    done()
}

fn add_allowance(call: &mut Context) -> Reply {
    let which = call.arguments.one_of(&Allowance::NAMED)?;
    let left = added(call.state.allowances.left(which), call.arguments.amount()?);
    call.state.allowances.set(which, left);
    done()
}

pub(super) fn hud<'a>(call: &'a mut Context) -> mlua::Result<&'a mut Hud> {
    call.charge(1, HUD_COST)?;
    Ok(Arc::make_mut(&mut call.state.hud))
}

fn set_goal(call: &mut Context) -> Reply {
    hud(call)?.goal = call.arguments.optional(Arguments::text)?;
    done()
}

fn set_counter(call: &mut Context) -> Reply {
    let (label, value) = (call.arguments.text()?, call.arguments.optional(Arguments::text)?);
    let counters = &mut hud(call)?.counters;
    match (counters.iter().position(|(known, _)| known.english() == label.english()), value) {
        (Some(index), Some(value)) => counters[index] = (label, value),
        (Some(index), None) => drop(counters.remove(index)),
        (None, Some(_)) if counters.len() == MAX_COUNTERS => {
            return Err(format!("is past the limit of {MAX_COUNTERS} counters").into());
        }
        (None, value) => counters.extend(value.map(|value| (label, value))),
    }
    done()
}

fn message(call: &mut Context) -> Reply {
    hud(call)?.message = Some((call.arguments.text()?, call.state.now));
    done()
}

fn reason(call: &mut Context) -> Result<Reason, String> {
    call.arguments.optional(Arguments::text).map(Reason::Script)
}

/// Reads whom `game:win` or `game:lose` is about, if it says. With up to two players, a number that is
/// neither of them is the reason.
fn named_players(call: &mut Context) -> Result<Option<Players>, String> {
    let (count, api, arguments) = (call.state.turn.players(), call.caller.api, &mut call.arguments);
    if api >= Api::V3 && arguments.next_is_list() || api >= Api::V2 && count > 2 && arguments.next_is_number()
    {
        return arguments.players(count).map(Some);
    }
    let by_number = if api >= Api::V2 { arguments.if_player() } else { None };
    let side = if count > 1 { by_number.or_else(|| arguments.if_one_of(&Side::NAMED)) } else { None };
    Ok(side.map(|side| side.player().into()))
}

fn decide(call: &mut Context, wins: bool) -> Reply {
    let named = named_players(call)?;
    let reason = reason(call)?;
    if call.arguments.optional(Arguments::text)?.is_some() {
        return Err("takes a reason, and before it in Gomoku only \"black\" or \"white\"".to_owned().into());
    }
    match named {
        Some(nobody) if nobody.is_empty() && wins => {
            return Err("was given an empty list; for a game that nobody wins, call `game:draw`"
                .to_owned()
                .into());
        }
        Some(nobody) if nobody.is_empty() => {}
        Some(players) if wins => call.state.end_for(players, Finish::Won, reason),
        Some(players) => call.state.put_out(players, reason),
        None if wins => call.state.win(reason),
        None => call.state.lose(reason),
    }
    done()
}

fn draw(call: &mut Context) -> Reply {
    let reason = reason(call)?;
    call.state.draw(reason);
    done()
}

fn random(call: &mut Context) -> Reply {
    let (low, high) = (call.arguments.integer()?, call.arguments.integer()?);
    if low > high {
        return Err(format!("has nothing to pick from {low} to {high}").into());
    }
    Ok(Answer::Integer(call.state.rng.between(low, high)))
}
