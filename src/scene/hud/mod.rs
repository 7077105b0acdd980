//! The figures round a board: score, clocks, chips and messages.

mod chips;
mod clock;
mod notice;
mod one_player;
mod score;
mod two_players;

pub use self::chips::rule_notes;
pub(super) use self::clock::hurry;
use super::{Canvas, GameLayout, GameScene};

pub(super) fn draw(canvas: &mut Canvas, scene: &GameScene, layout: &GameLayout) {
    canvas.card(layout.hud, 16.0);
    match &scene.state.turn {
        Some(turn) => two_players::draw(canvas, scene, turn, layout.hud),
        None => one_player::draw(canvas, scene, layout.hud),
    }
    notice::draw(canvas, scene, layout);
}
