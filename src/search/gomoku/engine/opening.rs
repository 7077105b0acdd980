//! Openings that favour neither colour, for swap2 and for matches.

use super::grid::Point;
use super::position::Position;
use super::root::Engine;
use crate::rules::Rng;
use crate::search::Budget;

/// Plays up to `stones` legal moves at random around a random point, and returns them.
pub fn scatter(position: &mut Position, stones: usize, rng: &mut Rng) -> Vec<Point> {
    let inside = |size: u8, rng: &mut Rng| (2 + rng.below(usize::from(size).saturating_sub(4))) as u8;
    let (row, col) = (inside(position.rows, rng), inside(position.cols, rng));
    let play_one = |_| {
        let mut points = position.legal_points();
        rng.shuffle(&mut points);
        let radius = 2 + rng.below(2) as u8;
        let point = points
            .into_iter()
            .min_by_key(|p| p.row().abs_diff(row).max(p.col().abs_diff(col)).max(radius))?;
        position.play(point);
        Some(point)
    };
    (0..stones).map_while(play_one).collect()
}

/// The most even of many scattered openings, by searches of `nodes` nodes. The position is left as it was.
pub fn balanced(position: &mut Position, stones: usize, nodes: u64, rng: &mut Rng) -> Vec<Point> {
    const TRIES: usize = 60;
    const EVEN: i32 = 50;
    let mut engine = Engine::new(1 << 20);
    let mut best = (i32::MAX, Vec::new());
    for _ in 0..TRIES {
        let opening = scatter(position, stones, rng);
        let legal = position.legal_points();
        let mut tilt =
            |nodes| engine.assess(position, &legal, &mut Budget::nodes(nodes)).map_or(0, |c| c.score.abs());
        let glance = tilt(nodes / 16);
        let tilt = if glance < 2 * EVEN { tilt(nodes) } else { glance };
        opening.iter().for_each(|_| position.undo());
        best = best.min((tilt, opening));
        if best.0 < EVEN {
            break;
        }
    }
    best.1
}
