//! The figures round a board: score, clocks, chips and messages.

mod chips;
mod clock;
mod dice;
mod notice;
mod one_player;
mod score;
mod seats;
mod spoken;

pub use self::chips::rule_notes;
pub(super) use self::clock::hurry;
use super::{Canvas, GameLayout, GameScene};

pub(super) fn draw(canvas: &mut Canvas, scene: &GameScene, layout: &GameLayout) {
    canvas.card(layout.hud, 16.0);
    if scene.view.turn.is_solo() {
        one_player::draw(canvas, scene, layout.hud);
    } else {
        seats::draw(canvas, scene, layout.hud);
    }
    notice::draw(canvas, scene, layout);
}
