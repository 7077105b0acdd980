//! The card under a table that offers to enter the player's game. Nothing is sent until it is pressed.

use super::asking::Asking;
use crate::app::context::Context;
use crate::app::gallery_route::Attempt;
use crate::app::screens::name::name_field_with;
use crate::app::ui::{Button, ROW_GAP, ROW_HEIGHT, Tone, Ui};
use crate::scene::{Icon, Rect};
use crate::wire::gallery::Entered;

const NOTE_HEIGHT: f32 = 36.0;
const MARGIN: f32 = 8.0;

pub struct ScoreEntry {
    attempt: Attempt,
    name: String,
    /// Only until the player has given one.
    asks_name: bool,
    has_mistakes: bool,
    asking: Asking<Entered>,
}

impl ScoreEntry {
    pub fn new(attempt: Attempt, context: &Context) -> Self {
        let (name, has_mistakes) = (context.player_name(), !attempt.replay.mistakes().is_empty());
        Self { asks_name: name.is_empty(), name, has_mistakes, attempt, asking: Asking::default() }
    }

    /// Takes its room off the foot of `area`.
    pub fn show(&mut self, ui: &mut Ui, context: &mut Context, area: &mut Rect) -> Option<Entered> {
        let is_stacked = self.asks_name && ui.is_narrow();
        let rows = if is_stacked { 2.0 * ROW_HEIGHT + ROW_GAP } else { ROW_HEIGHT };
        let card = area.cut_bottom(NOTE_HEIGHT + rows + 2.0 * MARGIN);
        area.cut_bottom(ROW_GAP);
        ui.canvas.card(card, 16.0);
        let mut room = card.inset(MARGIN);
        let note = ui.text(if self.has_mistakes { "scores.consent_mistakes" } else { "scores.consent" });
        ui.canvas.paragraph(&note, room.cut_top(NOTE_HEIGHT), ui.aside(13.0).centered());
        let (mut button, mut is_wanted) = (room.cut_bottom(ROW_HEIGHT), false);
        if self.asks_name {
            let field = if is_stacked {
                room.cut_top(ROW_HEIGHT)
            } else {
                button.cut_left(button.w / 2.0).padded(4.0, 0.0)
            };
            is_wanted = name_field_with(ui, field, &mut self.name, "");
        }
        let (name, attempt) = (self.name.trim(), &self.attempt);
        let label =
            if self.asks_name { ui.text("scores.enter") } else { ui.fill("scores.enter_as", &[&name]) };
        let can_send = !name.is_empty() && !self.asking.is_waiting();
        let offer = Button::text(label, Icon::Trophy).named("scores.enter").toned(Tone::Chosen, true);
        is_wanted |= ui.button(button.no_wider_than(380.0), offer.enabled(can_send));
        if is_wanted && can_send {
            context.settings.name = Some(name.into());
            self.asking = Asking::signed(&attempt.board.server, context, |signer| {
                signer.enter(&attempt.board, &attempt.replay, name, attempt.is_assisted)
            });
        }
        if ui.inert { None } else { self.asking.take_or_tell(context) }
    }
}
