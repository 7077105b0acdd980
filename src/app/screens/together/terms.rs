//! The lobby's rows for the number of players, the clock and the level's options. Only the host can step them.

use crate::app::screens::words;
use crate::app::ui::{Ui, next_row};
use crate::model::Millis;
use crate::scene::Rect;
use crate::wire::{Lobby, Terms};

/// The minutes that each player may be given.
const CLOCKS: [u32; 8] = [1, 3, 5, 10, 15, 30, 60, 120];

fn player_counts(lobby: &Lobby) -> Vec<u8> {
    (lobby.player_range.0.max(2)..=lobby.player_range.1).collect()
}

pub fn row_count(lobby: &Lobby) -> usize {
    usize::from(player_counts(lobby).len() > 1)
        + 1
        + lobby.options.len()
        + usize::from(seats_computers(lobby))
}

fn seats_computers(lobby: &Lobby) -> bool {
    lobby.is_host && lobby.takes_computer
}

/// Takes its row off the top of `form`, if there is a choice. It goes above the seats, so that it stays under
/// the finger as they come and go.
pub fn show_players(ui: &mut Ui, form: &mut Rect, lobby: &Lobby) -> Option<Terms> {
    let counts = Some(player_counts(lobby)).filter(|counts| counts.len() > 1)?;
    let (players, label) =
        (lobby.terms.players.unwrap_or(lobby.chairs.len() as u8), ui.text("lobby.players"));
    let step = show_row(ui, next_row(form), lobby, "lobby.players", &label, &players.to_string());
    Some(Terms { players: Some(stepped(&counts, &players, step)?), ..lobby.terms.clone() })
}

/// Takes the other rows off the top of `form`, and returns the terms if the host has changed them. `strength` is
/// that of the next computer to be seated.
pub fn show(ui: &mut Ui, form: &mut Rect, lobby: &Lobby, strength: &mut u8) -> Option<Terms> {
    let (mut terms, language) = (lobby.terms.clone(), ui.canvas.language);
    if seats_computers(lobby) {
        let in_words = if lobby.is_race { words::pace } else { words::strength };
        let name = |&strength: &u8| in_words(language, strength);
        ui.choice(next_row(form), "lobby.strength", strength, &[1, 2, 3, 4, 5], name);
    }
    let mut row =
        |name: &str, label: &str, value: &str| show_row(ui, next_row(form), lobby, name, label, value);

    let clocks: Vec<_> = [None].into_iter().chain(CLOCKS.map(|minutes| Some(minutes * 60))).collect();
    let shown = terms.clock.map_or(language.say("lobby.no_clock"), |seconds| {
        language.fill("lobby.clock_each", &[&Millis(seconds.saturating_mul(1000))])
    });
    let step = row("lobby.clock", &language.say("lobby.clock"), &shown);
    terms.clock = stepped(&clocks, &terms.clock, step).unwrap_or(terms.clock);

    for option in &lobby.options {
        let chosen = option.choices.iter().find(|(id, _)| terms.options.get(&option.id) == Some(id));
        let Some(chosen) = chosen.or(option.choices.first()) else { continue };
        let step = row(&format!("option.{}", option.id), option.name.get(language), chosen.1.get(language));
        terms.options.extend(stepped(&option.choices, chosen, step).map(|(id, _)| (option.id.clone(), id)));
    }
    (terms != lobby.terms).then_some(terms)
}

/// The value that many steps round from `current`. `None` for no step.
fn stepped<T: Clone + PartialEq>(values: &[T], current: &T, step: i32) -> Option<T> {
    let index = values.iter().position(|value| value == current).map_or(0, |index| index as i32 + step);
    (step != 0).then(|| values[index.rem_euclid(values.len() as i32) as usize].clone())
}

/// Returns the host's step. For the others it only shows the value.
fn show_row(ui: &mut Ui, rect: Rect, lobby: &Lobby, name: &str, label: &str, value: &str) -> i32 {
    if lobby.is_host {
        return ui.labelled_stepper(rect, name, label, value);
    }
    ui.canvas.rounded(rect, 11.0, ui.canvas.ink().faded(0.055));
    let [left, right] = rect.padded(12.0, 0.0).columns(8.0);
    ui.canvas.text(label, left, ui.body(16.0));
    ui.canvas.text(value, right, ui.body(16.0).bold().right());
    0
}
