//! The method by which a board in a race reaches those of its rivals.

use super::method::Impact::Writes;
use super::method::{Context, Method, Reply, done, failed};
use crate::level::Value;
use crate::model::{Event, Volley};
use crate::rules::ON_ATTACK;

/// Of one move or one second.
const MAX_ATTACKS: usize = 8;

pub(super) const METHODS: &[Method] = &[Method::of_api_3("attack", Writes, attack)];

fn attack(call: &mut Context) -> Reply {
    if call.caller.shared.running_hook.get() == ON_ATTACK {
        return Err("cannot be used in `on_attack`, or two boards could answer each other for ever"
            .to_owned()
            .into());
    }
    let id = call.arguments.string("the `id` of an attack, such as \"fog\"")?;
    let id =
        id.parse().map_err(|_| "needs an `id` that is one word, within the limit of 24 bytes".to_owned())?;
    let extras = call.data()?.unwrap_or(Value::List(Vec::new()));
    extras.allow_only(&["amount", "all"]).map_err(failed)?;
    if extras.wording().is_some() {
        return Err("takes a table after its `id`, as in `{ amount = 2 }`".to_owned().into());
    }
    let amount = extras.field("amount").map_or(Some(1), |amount| u8::try_from(amount.integer()?).ok());
    let amount = amount.ok_or_else(|| "needs an `amount` that is a whole number from 0 to 255".to_owned())?;
    let is_for_all = match extras.field("all") {
        None => false,
        Some(Value::Boolean(all)) => *all,
        Some(other) => {
            return Err(format!("needs `all` to be true or false, not {}", other.describe()).into());
        }
    };
    let events = &mut call.state.events;
    if events.iter().filter(|event| matches!(event, Event::Attacked(_))).count() == MAX_ATTACKS {
        return Err(format!("is past the limit of {MAX_ATTACKS} attacks for one move").into());
    }
    events.push(Event::Attacked(Volley { id, amount, is_for_all }));
    done()
}
