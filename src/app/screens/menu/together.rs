//! The menu's ways to the player's rooms, and to hosting.

use crate::app::context::Context;
use crate::app::route::Route;
use crate::app::ui::{Button, Ui};
use crate::scene::{Icon, Rect};

const GAP: f32 = 8.0;

/// The buttons begin in the row of `corner`, which Help and Quit have.
pub fn show(ui: &mut Ui, context: &mut Context, corner: Rect) {
    let bounds = ui.canvas.bounds();
    let mut row = if corner.x < bounds.w / 2.0 {
        Rect { x: corner.right() + GAP, w: bounds.w * 0.36 - corner.w - GAP, ..corner }
    } else {
        let margin = bounds.w - corner.right();
        Rect { x: margin, w: corner.x - margin - GAP, ..corner }
    };
    let hosting_slot = context.platform.hosting().map(|hosting| {
        let (rect, button) = if ui.is_small() {
            (row.cut_right(44.0 + GAP).cut_right(44.0), Button::icon("hosting.title", Icon::Globe))
        } else {
            (
                Rect { y: row.bottom() + GAP, w: 150.0, h: 52.0, ..row },
                Button::new("hosting.title", Icon::Globe),
            )
        };
        (rect, button.pressed(hosting.url().is_some()))
    });
    if ui.button(row.cut_left(row.w.min(150.0)), Button::new("my_games.title", Icon::Friends)) {
        context.open(Route::MyGames);
    }
    if hosting_slot.is_some_and(|(rect, button)| ui.button(rect, button))
        && let Some(url) = context.start_hosting()
    {
        context.open(Route::Hosting(url));
    }
}
