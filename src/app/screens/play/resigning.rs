//! Asks before a resignation that cannot be undone.

use crate::app::ui::{Button, Ui};
use crate::scene::Icon;

/// Returns whether the player resigns, once they have answered.
pub fn confirm(ui: &mut Ui) -> Option<bool> {
    let answers = vec![
        (Button::new("together.keep_playing", Icon::Play).main(), false),
        (Button::new("button.resign", Icon::Flag), true),
    ];
    let (title, note) = (ui.text("together.resign_title"), ui.text("together.resign_note"));
    ui.ask("resign", &title, &note, answers, false)
}
