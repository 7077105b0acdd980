//! The methods for what the player is offered: buttons and questions.

use super::arguments::{Arguments, check_text};
use super::method::Impact::{Reads, Writes};
use super::method::{Context, Fault, Method, Reply, done, failed};
use super::progress::{added, count};
use crate::level::Value;
use crate::model::{ButtonId, Question};
use crate::problem::did_you_mean;
use crate::rules::ON_WIN;
use crate::text::{Language, Text};

pub(super) const METHODS: &[Method] = &[
    Method::of_api_2("uses", Reads, uses),
    Method::of_api_2("set_uses", Writes, set_uses),
    Method::of_api_2("add_uses", Writes, add_uses),
    Method::of_api_2("ask", Writes, ask),
];

/// Reads a button's id, and returns it with the uses that are left.
fn button(call: &mut Context) -> Result<(ButtonId, Option<u32>), String> {
    let id = call.arguments.string("the `id` of a button")?;
    let buttons = &call.state.buttons;
    if let Some(button) = buttons.iter().find(|button| button.id.as_str() == id) {
        return Ok((button.id, button.uses));
    }
    let help = did_you_mean(&id, buttons.iter().map(|button| button.id.as_str()));
    Err(format!(
        "found no button `{id}`; {}",
        help.unwrap_or_else(|| "add it to the level's `buttons`".into())
    ))
}

fn uses(call: &mut Context) -> Reply {
    let (_, left) = button(call)?;
    call.reply(left)
}

fn set_uses(call: &mut Context) -> Reply {
    let (id, _) = button(call)?;
    let left = call.arguments.optional(Arguments::amount)?.map(count);
    change_uses(call, id, left)
}

fn add_uses(call: &mut Context) -> Reply {
    let (id, left) = button(call)?;
    let left = added(left, call.arguments.amount()?);
    change_uses(call, id, left)
}

fn change_uses(call: &mut Context, id: ButtonId, left: Option<u32>) -> Reply {
    if let Some(button) = call.state.button_mut(id) {
        button.uses = left;
    }
    done()
}

fn ask(call: &mut Context) -> Reply {
    if call.caller.shared.running_hook.get() == ON_WIN {
        return Err("cannot be used in `on_win`, when the game is over; ask in `on_clear`".to_owned().into());
    }
    let (text, choices) = (call.arguments.text()?, choices(call)?);
    let extras = call.data()?.unwrap_or(Value::List(Vec::new()));
    extras.allow_only(&["id", "picture"]).map_err(failed)?;
    if extras.wording().is_some() {
        return Err("takes a table after its choices, as in `{ id = \"gift\" }`".to_owned().into());
    }
    let named = |field| extras.field(field).and_then(Value::wording);
    let picture =
        named("picture").map(|path| call.caller.media.picture(&path)).transpose().map_err(failed)?;
    call.state.questions.push(Question {
        text,
        choices,
        picture,
        id: named("id"),
        asker: call.caller.number,
    })?;
    done()
}

/// With none given, there is one that says to go on.
fn choices(call: &mut Context) -> Result<Vec<Text>, Fault> {
    let wanted = || {
        format!("needs its choices as a list of texts, from one up to the limit of {}", Question::MAX_CHOICES)
    };
    let listed = match call.data()? {
        None => return Ok(vec![Language::all_wordings("question.continue")]),
        Some(Value::List(listed)) if (1..=Question::MAX_CHOICES).contains(&listed.len()) => listed,
        Some(_) => return Err(wanted().into()),
    };
    let mut choices = Vec::new();
    for choice in listed {
        let text = choice.shown_text().ok_or_else(wanted)?;
        check_text(&text).map_err(|cause| format!("was given a choice that {cause}"))?;
        choices.push(text);
    }
    Ok(choices)
}
