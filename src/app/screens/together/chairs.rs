//! The lobby's list of seats.

use crate::app::ui::{Button, Ui, next_row};
use crate::model::MAX_PLAYERS;
use crate::play::remote::labelled;
use crate::replay::Occupant;
use crate::scene::{Icon, Rect};
use crate::wire::{Ask, Chair, Lobby, Sitter};

const BUTTON_GAP: f32 = 5.0;

/// Of a class's many free chairs, only the first.
fn listed(lobby: &Lobby) -> Vec<(Chair, Option<&Sitter>)> {
    let first_free = lobby.chairs.iter().position(Option::is_none);
    let chairs = Chair::all().zip(lobby.chairs.iter().map(Option::as_ref));
    let is_listed = |(chair, sitter): &(Chair, Option<&Sitter>)| {
        lobby.chairs.len() <= MAX_PLAYERS || sitter.is_some() || first_free == Some(chair.index())
    };
    chairs.filter(is_listed).collect()
}

pub fn row_count(lobby: &Lobby) -> usize {
    listed(lobby).len()
}

/// Takes its rows off the top of `form`. The computer would be seated at `strength`, which in a race is its pace.
pub fn show(ui: &mut Ui, form: &mut Rect, lobby: &Lobby, strength: u8) -> Option<Ask> {
    let mut asked = None;
    for (chair, sitter) in listed(lobby) {
        let mut row = next_row(form);
        let is_own = lobby.you == Some(chair);
        ui.canvas.rounded(
            row,
            11.0,
            if is_own { ui.canvas.accent().faded(0.16) } else { ui.canvas.ink().faded(0.055) },
        );
        let subject = match sitter {
            Some(_) => labelled(lobby, chair, ui.canvas.language),
            None => format!("{} {}", ui.text("lobby.free"), chair.number()),
        };
        for (button, width, ask) in buttons(lobby, chair, sitter, strength) {
            if ui.button(row.cut_right(width), button.about(&subject)) {
                asked = Some(ask);
            }
            row.cut_right(BUTTON_GAP);
        }
        let badge = row.cut_left(40.0);
        let (name, style) = match sitter {
            Some(sitter) => {
                let icon = if matches!(sitter.occupant, Occupant::Computer(_)) {
                    Icon::Computer
                } else {
                    Icon::Person
                };
                let color = if sitter.is_present { ui.canvas.accent() } else { ui.canvas.ink().faded(0.3) };
                ui.canvas.icon(icon, badge.center(), 24.0, color);
                (subject, ui.body(16.0).bold())
            }
            None => {
                ui.canvas.text(&chair.number().to_string(), badge, ui.aside(16.0).centered());
                (ui.text("lobby.free"), ui.aside(16.0))
            }
        };
        ui.canvas.text(&name, row, style);
    }
    asked
}

/// From the right, each with its width.
fn buttons(lobby: &Lobby, chair: Chair, sitter: Option<&Sitter>, strength: u8) -> Vec<(Button, f32, Ask)> {
    let named = |button: Button, name: &str| button.named(format!("{name} {}", chair.number()));
    let mut buttons = Vec::new();
    if sitter.is_some() && lobby.is_host && lobby.you != Some(chair) {
        let remove = Button::icon("lobby.remove", Icon::Close);
        buttons.push((named(remove, "lobby.remove"), 46.0, Ask::Fill(chair, None)));
    }
    if sitter.is_none() && lobby.is_host && lobby.takes_computer {
        let computer = Button::new("versus.computer", Icon::Computer).stacked(true);
        buttons.push((named(computer, "versus.computer"), 80.0, Ask::Fill(chair, Some(strength))));
    }
    // In a race, one chair is as good as another.
    if sitter.is_none() && (lobby.you.is_none() || !lobby.is_race) {
        let sit = Button::new("lobby.sit", Icon::Person).stacked(true);
        buttons.push((named(sit, "lobby.sit"), 70.0, Ask::Sit(Some(chair))));
    }
    buttons
}
