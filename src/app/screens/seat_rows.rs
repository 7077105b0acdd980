//! The rows of a form in which each seat of a game for many is given to a person or to the computer.

use super::words;
use crate::app::ui::{Control, ROW_GAP, Ui, next_row, rows_height};
use crate::experts::Brain;
use crate::level::Presentation;
use crate::library::custom::Versus;
use crate::model::{Player, Seat};
use crate::scene::{Icon, Rect, draw_player};

/// Whether a level is set up with these rows, and not as a game for two.
pub fn suit(level: &Presentation) -> bool {
    level.player_counts != (2..=2)
}

/// How many rows [`show`] takes. It is the same for any number of players, so that nothing moves.
pub fn count(level: &Presentation) -> usize {
    usize::from(level.player_counts.end().div_ceil(2)) + 1
}

/// By seat; `None` is a person.
pub fn brains(level: &Presentation, versus: Versus) -> Vec<Option<Brain>> {
    let seats = Seat::all(level.traits.players);
    seats.map(|seat| Brain::own(versus.strength).filter(|_| !is_person(level, versus, seat))).collect()
}

fn is_person(level: &Presentation, versus: Versus, seat: Seat) -> bool {
    level.traits.is_solo() || versus.people.contains(seat)
}

/// Takes its rows off the top of `form`.
pub fn show(ui: &mut Ui, form: &mut Rect, level: &Presentation, versus: &mut Versus) {
    let (rows, most) = (count(level) - 1, *level.player_counts.end());
    let slots = form.cut_top(rows_height(rows)).table(rows, 2, ROW_GAP);
    form.cut_top(ROW_GAP);
    for ((seat, player), slot) in Seat::all(most).zip(Player::all(most)).zip(slots) {
        if seat.number() > level.traits.players {
            ui.canvas.ring(slot, 16.0, 1.5, ui.canvas.ink().faded(0.12));
        } else if show_seat(ui, slot, level, player, is_person(level, *versus, seat)) {
            let people = versus.people;
            versus.people =
                Seat::all(u8::MAX).filter(|&other| people.contains(other) != (other == seat)).collect();
        }
    }
    let (row, language) = (next_row(form), ui.canvas.language);
    if brains(level, *versus).iter().any(Option::is_some) {
        let name = |&strength: &u8| words::strength(language, strength);
        ui.choice(row, "versus.strength", &mut versus.strength, &[1, 2, 3, 4, 5], name);
    }
}

/// Returns whether it was pressed.
fn show_seat(ui: &mut Ui, slot: Rect, level: &Presentation, player: Player, is_person: bool) -> bool {
    let response = ui.widget(&format!("seat.{}", player.number()), slot, false, Control::card());
    let (paper, accent) = (ui.canvas.paper(), ui.canvas.accent());
    let face = ui.raised(slot, 13.0, if is_person { paper.mixed(accent, 0.2) } else { paper }, response);
    let mut room = face.padded(7.0, 3.0);
    draw_player(&mut ui.canvas, level, player, room.cut_left(28.0).centered(28.0, 28.0));
    room.cut_left(6.0);
    let (key, icon, color) = if is_person {
        ("seating.person", Icon::Person, accent)
    } else {
        ("versus.computer", Icon::Computer, ui.canvas.soft_ink())
    };
    ui.canvas.icon(icon, room.cut_right(24.0).center(), 22.0, color);
    ui.canvas.text(&ui.text(key), room.cut_bottom(16.0), ui.aside(13.0));
    ui.canvas.text(&level.sides.of(player, ui.canvas.language), room, ui.body(15.0).bold());
    response.activated
}
