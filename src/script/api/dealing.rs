//! The methods that call the dealer.

use super::method::Impact::{Bends, Reads};
use super::method::{Context, Fault, Method, Reply, done, failed};
use super::{links, zones};
use crate::level::{Api, Keys, Value};
use crate::model::Event;
use crate::rules::ALIKE;
use crate::script::table::Values;

/// The keys that `game:deal` takes.
const DEAL_KEYS: [&str; 5] = ["rows", "cols", "layout", "tiles", "gravity"];
/// The level's other keys that decide whether a board can be cleared.
const RULE_KEYS: [&str; 3] = ["max_turns", "ring", ALIKE];
/// Instructions charged for each call of the dealer, and for each cell of its board.
const DEALER_COST: u64 = 200_000;
const CELL_COST: u64 = 500;

pub(super) const METHODS: &[Method] = &[
    Method::of_api_2("deal", Bends, deal),
    Method::of_api_2("shuffle", Bends, shuffle),
    Method::of_api_2("seed", Reads, |call| call.reply(call.caller.shared.deals.borrow().seed() as i64)),
];

fn deal(call: &mut Context) -> Reply {
    pay_dealer(call)?;
    let given = match call.data()? {
        None => Values::new(),
        Some(Value::List(empty)) if empty.is_empty() => Values::new(),
        Some(Value::Record(given)) => given,
        Some(other) => {
            return Err(format!(
                "needs a table of keys, as in `{{ rows = 6, cols = 8 }}`, not {}",
                other.describe()
            )
            .into());
        }
    };
    if borrows_the_dealer(call) {
        links::deal(call, given)?.then_some(()).ok_or_else(no_deal)?;
    } else {
        replace_board(call, given)?;
    }
    announce(call, Event::Dealt);
    call.charge_each_cell(CELL_COST)?;
    done()
}

fn replace_board(call: &mut Context, given: Values) -> Result<(), Fault> {
    Value::Record(given.clone()).allow_only(&DEAL_KEYS).map_err(failed)?;
    let shared = &call.caller.shared;
    let mut values = keys_for_deal(call, given);
    let mut keys = Keys::in_context(values.clone(), shared.context.clone());
    let (game, mut start) = (shared.level.spec.setup)(&mut keys);
    if let Some(error) = keys.abandon().into_iter().next() {
        return Err(failed(error.message + &error.help.map(|help| format!("; {help}")).unwrap_or_default()));
    }
    let dealer = game.dealer().ok_or_else(no_dealer)?;
    if let Some(alike) = &shared.context.alike
        && let Some(kind) = dealer.kinds(&start).into_iter().find(|&kind| !alike.was_asked_about(kind))
    {
        return Err(failed(format!(
            "`alike` was not asked about kind {kind}; add it to the level's `tiles` or `faces`"
        )));
    }
    if values.remove("gravity").is_none() {
        start.gravity = call.state.gravity;
    }
    let board = shared.deals.borrow().deal(dealer, &start, call.state);
    call.state.board = board.ok_or_else(no_deal)?;
    call.state.gravity = start.gravity;
    shared.level.faces.dress(&mut call.state.board);
    shared.keys.replace(values);
    Ok(())
}

/// The keys of the last deal, with `given` in their place. The gravity is there only if it is given.
fn keys_for_deal(call: &Context, given: Values) -> Values {
    let mut values = call.caller.shared.keys.borrow().clone();
    values.retain(|key, _| {
        key != "gravity" && (DEAL_KEYS.contains(&key.as_str()) || RULE_KEYS.contains(&key.as_str()))
    });
    if given.contains_key("layout") {
        values.retain(|key, _| key != "rows" && key != "cols");
    } else if given.contains_key("rows") || given.contains_key("cols") {
        values.remove("layout");
        values.insert("rows".into(), Value::Integer(call.state.board.rows().into()));
        values.insert("cols".into(), Value::Integer(call.state.board.cols().into()));
    }
    values.extend(given);
    values
}

/// Replies whether there was a shuffle: with no pair left on the board, there is none.
fn shuffle(call: &mut Context) -> Reply {
    if call.caller.api >= Api::V3 && !call.arguments.next_is_nil() {
        return zones::shuffle(call);
    }
    pay_dealer(call)?;
    call.charge_each_cell(CELL_COST)?;
    let shared = &call.caller.shared;
    let has_shuffled = match shared.level.game.dealer() {
        Some(dealer) => {
            shared.deals.borrow().shuffle(dealer, call.state).map(|board| call.state.board = board).is_some()
        }
        None => links::shuffle(call)?,
    };
    if has_shuffled {
        announce(call, Event::Shuffled);
    }
    call.reply(has_shuffled)
}

/// Since API 3, a board game may use the link game's.
fn borrows_the_dealer(call: &Context) -> bool {
    call.caller.api >= Api::V3 && call.caller.shared.level.spec.is_whole_game()
}

fn no_deal() -> Fault {
    failed("no deal was found that can be cleared with this layout and these rules".into())
}

fn pay_dealer(call: &Context) -> Result<(), Fault> {
    if !borrows_the_dealer(call) {
        call.caller.shared.level.game.dealer().ok_or_else(no_dealer)?;
    }
    Ok(call.charge(1, DEALER_COST)?)
}

fn no_dealer() -> Fault {
    "works only in a link level, or with `api = 3` in a board game".to_owned().into()
}

/// Once in a change is enough for the scene.
fn announce(call: &mut Context, event: Event) {
    if !call.state.events.contains(&event) {
        call.state.events.push(event);
    }
}
