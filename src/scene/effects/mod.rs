//! What is drawn over the board for a moment: links, words, particles and confetti.

mod particles;
pub(super) mod words;

use super::motion::Visual;
use super::{Canvas, Color, GameScene, Grid, Point};
use crate::model::Link;

pub(super) fn draw(canvas: &mut Canvas, scene: &GameScene, grid: &Grid) {
    let (motion, now) = (scene.motion, scene.now);
    for (visual, progress) in motion.showing(now) {
        match visual {
            Visual::Link(link) => draw_link(canvas, grid, link, progress, motion.reduced),
            Visual::Particles { place, .. } if motion.reduced => {
                particles::draw_still_blast(canvas, grid.rect_at(*place), progress);
            }
            Visual::Particles { kind, place } => {
                particles::draw(canvas, *kind, grid.rect_at(*place), place.position(), progress)
            }
            Visual::Confetti => particles::draw_confetti(canvas, progress),
            _ => {}
        }
    }
    // Words go over everything else.
    for (visual, progress) in motion.showing(now) {
        if let Visual::Float { text, place, line } = visual {
            words::draw_float(canvas, text, grid.rect_at(*place), *line, progress, motion.reduced);
        }
    }
}

/// How far the board is thrown from its place, in layout units.
pub(super) fn shake(scene: &GameScene) -> Point {
    let shaking = scene.motion.showing(scene.now).find(|(visual, _)| matches!(visual, Visual::Shake));
    let Some((_, progress)) = shaking else { return Point::default() };
    let reach = 8.0 * (1.0 - progress).powi(2);
    Point::new((progress * 31.0).sin() * reach, (progress * 43.0).sin() * reach * 0.6)
}

fn draw_link(canvas: &mut Canvas, grid: &Grid, link: &Link, progress: f32, reduced: bool) {
    let corners: Vec<_> = link.points.iter().map(|&cell| grid.ground(cell).center()).collect();
    let length: f32 = corners.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let drawn = if reduced { length } else { length * (progress * 3.5 + 0.1).min(1.0) };
    // It ends by thinning, not fading, so that the joints never show through.
    let width = (grid.cell_width * 0.17).clamp(4.0, 12.0) * ((1.0 - progress) * 3.0).min(1.0);
    if width < 1.0 {
        return;
    }
    let color = Color(canvas.theme.palette().link);
    for (width, color) in [(width * 1.5, Color::WHITE), (width, color), (width * 0.3, color.lighter(0.65))] {
        let mut left = drawn;
        for ends in corners.windows(2) {
            let stretch = ends[0].distance(ends[1]);
            if left > 0.0 {
                canvas.line(ends[0], ends[0].toward(ends[1], (left / stretch).min(1.0)), width, color);
            }
            left -= stretch;
        }
    }
}
