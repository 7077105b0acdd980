//! The card that asks players with secrets to pass the device on.

use super::command::Command;
use super::offer::{Offer, show_row};
use super::table::Table;
use crate::app::screens::rulebook;
use crate::app::ui::{Button, Ui};
use crate::play::session::Session;
use crate::scene::{Icon, draw_player};

/// Seconds for which the holder sees what their move has done.
const LAST_LOOK: f64 = 1.4;
const PORTRAIT: f32 = 64.0;

#[derive(Default)]
pub struct Passing {
    /// When the holder's secrets will be hidden.
    due_at: Option<f64>,
}

impl Passing {
    /// Puts the device down once the holder's turn is over, and has been seen.
    pub fn follow(&mut self, session: &mut Session, table: &mut Table, ui: &mut Ui) {
        if session.passes_to().is_none() || session.is_put_down() || session.conditions().is_paused {
            self.due_at = None;
            return;
        }
        let due_at = *self.due_at.get_or_insert(table.motion.settles_at().max(ui.now) + LAST_LOOK);
        if ui.has_reached(due_at) && !session.conditions().is_undoing {
            session.put_device_down();
            table.reload();
        }
    }
}

pub fn show(ui: &mut Ui, session: &Session, from_editor: bool) -> Option<Command> {
    let (level, language) = (session.level(), ui.canvas.language);
    let player = session.view().turn.player_of(session.passes_to()?);
    let mut room = ui.dialog_around("pass", &ui.text("device.title"), 380.0, PORTRAIT + 156.0);
    draw_player(
        &mut ui.canvas,
        level,
        player,
        room.cut_top(PORTRAIT).centered(PORTRAIT, PORTRAIT).scaled(0.9),
    );
    let note = level.sides.fill("device.note", player, language);
    ui.canvas.paragraph(&note, room.cut_top(46.0), ui.body(16.0).centered());

    let take =
        Button::text(level.sides.fill("device.take", player, language), Icon::Eye).named("device.take");
    let is_taken = ui.button(room.cut_top(56.0), take.main());
    let mut offers = vec![Offer::exit(from_editor)];
    if !level.rules.is_empty() {
        offers.insert(0, Offer(rulebook::button(), Command::Rules));
    }
    let row = room.cut_bottom(46.0).no_wider_than(150.0 * offers.len() as f32);
    show_row(ui, row, offers).or(is_taken.then_some(Command::TakeDevice))
}
