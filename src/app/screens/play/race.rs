//! A replay's ghost, playing the same deal beside the player.

use crate::app::ui::Ui;
use crate::replay::Timeline;
use crate::rules::{Gestures, State, Status};
use crate::scene::{Color, Rect, draw_thumbnail};

/// Takes its room off the side of `board`, or on a narrow screen off the top.
pub fn show(ui: &mut Ui, ghost: &Timeline, own: &State, board: &mut Rect) {
    let index = ghost.frame_at(own.now);
    let theirs = &ghost.frames[index].state;
    if let Some(next) = ghost.frames.get(index + 1).filter(|_| !ui.inert && !own.is_over()) {
        ui.redraw_in((next.state.now - own.now).as_seconds());
    }
    let rows = if board.w < board.h * 1.2 {
        let card = board.cut_top(52.0).padded(0.0, 2.0);
        ui.canvas.card(card, 14.0);
        card.padded(12.0, 6.0).table(1, 2, 16.0)
    } else {
        let card = board.cut_right(146.0).cut_right(138.0);
        let card = card.centered(card.w, card.h.min(236.0));
        ui.canvas.card(card, 16.0);
        let mut room = card.inset(10.0);
        ui.canvas.text(&ui.text("race.title"), room.cut_top(24.0), ui.body(16.0).bold().centered());
        let rows = room.cut_bottom(80.0).table(2, 1, 8.0);
        // A card hides the board, and the ghost's must not give it away.
        if !ui.inert {
            draw_thumbnail(&mut ui.canvas, &theirs.board, &ghost.level, room.padded(0.0, 4.0));
        }
        rows
    };
    let racers = [("race.ghost", theirs, ui.canvas.soft_ink()), ("race.you", own, Color::GOOD)];
    for (mut row, (key, state, color)) in rows.into_iter().zip(racers) {
        let label = row.cut_top(24.0);
        let figure = if ghost.level.traits().has_score { state.score } else { state.moves.into() };
        ui.canvas.text(&ui.text(key), label, ui.aside(14.0));
        ui.canvas.text(&figure.to_string(), label, ui.body(15.0).bold().right());
        ui.canvas.pill(row, ui.canvas.ink().faded(0.13));
        ui.canvas.pill(Rect { w: (row.w * progress(ghost, state).clamp(0.0, 1.0)).max(row.h), ..row }, color);
    }
}

/// With pairs, toward the target score or a clear board, whichever is nearer. In any other game,
/// toward the score or the number of moves with which the ghost ended.
fn progress(ghost: &Timeline, state: &State) -> f32 {
    let (first, last) = (&ghost.frames[0].state, &ghost.frames[ghost.frames.len() - 1].state);
    let traits = ghost.level.traits();
    let toward = |target: i64| state.score as f32 / target.max(1) as f32;
    if traits.gestures == Gestures::Pairs && last.script_deals == 0 {
        let cleared = 1.0 - state.board.tiles().count() as f32 / first.board.tiles().count().max(1) as f32;
        cleared.max(state.target_score.map_or(0.0, toward))
    } else if traits.has_score {
        toward(last.score)
    } else {
        state.moves as f32 / last.moves.max(1) as f32
    }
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
