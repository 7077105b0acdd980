//! A replay's ghost, playing the same deal beside the player.

use std::cmp::Ordering;

use crate::app::ui::Ui;
use crate::level::{Gestures, Ranking};
use crate::model::Status;
use crate::room::{Rerun, View};
use crate::scene::{Color, Rect, draw_thumbnail};

/// Takes its room off the side of `board`, or on a narrow screen off the top.
pub fn show(ui: &mut Ui, ghost: &Rerun, own: &View, board: &mut Rect) {
    let index = ghost.frame_at(own.now);
    // Its clock runs between its frames too, until its game is over.
    let theirs = &View { now: own.now.min(ghost.duration), ..ghost.frames[index].view.clone() };
    if let Some(next) = ghost.frames.get(index + 1).filter(|_| !ui.inert && !own.is_over()) {
        ui.redraw_in((next.view.now - own.now).as_seconds());
    }
    let rows = if board.w < board.h * 1.2 {
        let card = board.cut_top(70.0).padded(0.0, 2.0);
        ui.canvas.card(card, 14.0);
        let mut room = card.padded(12.0, 6.0);
        ui.canvas.text(&aim(ui, ghost), room.cut_top(18.0), ui.body(14.0).bold().centered());
        room.table(1, 2, 16.0)
    } else {
        let card = board.cut_right(146.0).cut_right(138.0);
        let card = card.centered(card.w, card.h.min(256.0));
        ui.canvas.card(card, 16.0);
        let mut room = card.inset(10.0);
        ui.canvas.text(&ui.text("ghost.title"), room.cut_top(24.0), ui.body(16.0).bold().centered());
        ui.canvas.text(&aim(ui, ghost), room.cut_top(20.0).padded(-6.0, 0.0), ui.aside(13.0).centered());
        let rows = room.cut_bottom(80.0).table(2, 1, 8.0);
        // A card hides the board, and the ghost's must not give it away.
        if !ui.inert {
            draw_thumbnail(&mut ui.canvas, &theirs.board, &ghost.level, room.padded(0.0, 4.0));
        }
        rows
    };
    let racers = [("ghost.name", theirs, ui.canvas.soft_ink()), ("race.you", own, Color::GOOD)];
    for (mut row, (key, view, color)) in rows.into_iter().zip(racers) {
        let label = row.cut_top(24.0);
        ui.canvas.text(&ui.text(key), label, ui.aside(14.0));
        ui.canvas.text(&figure(ghost, view), label, ui.body(15.0).bold().right());
        ui.canvas.pill(row, ui.canvas.ink().faded(0.13));
        ui.canvas.pill(Rect { w: (row.w * progress(ghost, view).clamp(0.0, 1.0)).max(row.h), ..row }, color);
    }
}

/// With pairs, toward the target score or a clear board, whichever is nearer. In any other game,
/// toward the score or the number of moves with which the ghost ended.
fn progress(ghost: &Rerun, view: &View) -> f32 {
    let (first, last) = (&ghost.frames[0].view, ghost.last_view());
    let traits = ghost.level.traits;
    let toward = |target: i64| view.score as f32 / target.max(1) as f32;
    if traits.gestures == Gestures::Pairs && last.script_deals == 0 {
        let cleared = 1.0 - view.board.tiles().count() as f32 / first.board.tiles().count().max(1) as f32;
        cleared.max(view.target_score.map_or(0.0, toward))
    } else if traits.has_score {
        toward(last.score)
    } else {
        view.moves as f32 / last.moves.max(1) as f32
    }
}

/// The figure that the race is judged by.
fn figure(ghost: &Rerun, view: &View) -> String {
    match ghost.level.traits.ranking() {
        Ranking::Score => view.score.to_string(),
        Ranking::Moves => view.moves.to_string(),
        Ranking::Time => view.now.to_string(),
    }
}

/// What it takes to beat the ghost.
fn aim(ui: &Ui, ghost: &Rerun) -> String {
    let last = ghost.last_view();
    let key = match ghost.level.traits.ranking() {
        Ranking::Score => "ghost.score_to_beat",
        _ if last.status() != Status::Won => return ui.text("ghost.win_to_beat"),
        Ranking::Moves => "ghost.moves_to_beat",
        Ranking::Time => "ghost.time_to_beat",
    };
    ui.fill(key, &[&figure(ghost, last)])
}

/// How the race ended, and what decided it. A win beats a loss, and two wins are ranked as best results are.
pub fn verdict(ui: &Ui, ghost: &Rerun, own: &View) -> String {
    let (theirs, ranking) = (ghost.last_view(), ghost.level.traits.ranking());
    let has_won = |view: &View| view.status() == Status::Won;
    let by_figure = match ranking {
        Ranking::Score => own.score.cmp(&theirs.score),
        Ranking::Moves if has_won(own) => theirs.moves.cmp(&own.moves),
        Ranking::Moves | Ranking::Time => Ordering::Equal,
    };
    let (order, decider) = if has_won(own) != has_won(theirs) {
        (has_won(own).cmp(&has_won(theirs)), None)
    } else if by_figure.is_eq() && has_won(own) {
        (theirs.now.cmp(&own.now), Some("ghost.on_time"))
    } else {
        (by_figure, Some(if ranking == Ranking::Score { "ghost.on_score" } else { "ghost.on_moves" }))
    };
    let result = match order {
        Ordering::Greater => ui.text("ghost.won"),
        Ordering::Less => ui.text("ghost.lost"),
        Ordering::Equal => return ui.text("ghost.tied"),
    };
    decider.map(|key| ui.fill(key, &[&result])).unwrap_or(result)
}
