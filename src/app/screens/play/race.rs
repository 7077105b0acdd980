//! A replay's ghost, playing the same deal beside the player.

use crate::app::ui::Ui;
use crate::replay::Timeline;
use crate::rules::{State, Status};
use crate::scene::{Color, Rect, draw_thumbnail};

pub fn show(ui: &mut Ui, ghost: &Timeline, own: &State, area: Rect) {
    let index = ghost.frame_at(own.now);
    let (first, theirs) = (&ghost.frames[0].state, &ghost.frames[index].state);
    if let Some(next) = ghost.frames.get(index + 1).filter(|_| !ui.inert && !own.is_over()) {
        ui.redraw_in((next.state.now - own.now).as_seconds());
    }
    let card = area.centered(area.w - 10.0, 250.0).moved(5.0, 0.0);
    ui.canvas.card(card, 16.0);
    let mut room = card.inset(10.0);
    ui.canvas.text(&ui.text("race.title"), room.cut_top(24.0), ui.body(16.0).bold().centered());
    let thumbnail = room.cut_top(100.0);
    if !ui.inert {
        draw_thumbnail(&mut ui.canvas, &theirs.board, &ghost.level, thumbnail);
    }
    for (key, state, color) in [("race.ghost", theirs, ui.canvas.soft_ink()), ("race.you", own, Color::GOOD)]
    {
        let mut row = room.cut_top(52.0).padded(0.0, 6.0);
        let label = row.cut_top(24.0);
        ui.canvas.text(&ui.text(key), label, ui.aside(14.0));
        ui.canvas.text(&state.score.to_string(), label, ui.body(15.0).bold().right());
        ui.canvas.pill(row, ui.canvas.ink().faded(0.13));
        ui.canvas.pill(Rect { w: (row.w * progress(first, state)).max(row.h), ..row }, color);
    }
}

/// Toward the target score or toward a clear board, whichever is nearer.
fn progress(first: &State, state: &State) -> f32 {
    let cleared = 1.0 - state.board.tiles().count() as f32 / first.board.tiles().count().max(1) as f32;
    let scored = state.target_score.map_or(0.0, |target| state.score as f32 / target.max(1) as f32);
    cleared.max(scored).clamp(0.0, 1.0)
}

/// The message key for how the race ended.
pub fn verdict(ghost: &Timeline, own: &State) -> &'static str {
    let rank = |state: &State| {
        let won = state.status() == Status::Won;
        (won, if won { -i64::from(state.now.0) } else { state.score })
    };
    let theirs = ghost.frames.last().map(|frame| rank(&frame.state));
    if Some(rank(own)) > theirs { "race.won" } else { "race.lost" }
}
