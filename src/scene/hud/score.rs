//! The score, and the way to the next star.

use crate::scene::easing::swell;
use crate::scene::{Canvas, Color, GameScene, Icon, Rect};

/// More stars than this are not drawn.
const MOST_STARS: usize = 5;

/// The score as it counts toward the real one. It goes in a few jumps, since each number is a new picture.
fn shown(scene: &GameScene) -> i64 {
    const JUMPS: f32 = 6.0;
    let score = scene.view.score;
    let Some((from, progress)) = scene.motion.counting_score(scene.now) else { return score };
    let share = f64::from((progress * JUMPS).ceil() / JUMPS);
    from.saturating_add(((score as f64 - from as f64) * share) as i64)
}

pub fn text(scene: &GameScene) -> String {
    let score = shown(scene);
    match scene.view.target_score {
        Some(target) => format!("{score} / {target}"),
        None => score.to_string(),
    }
}

/// The thresholds of the stars that this game can be given.
pub fn stars<'a>(scene: &GameScene<'a>) -> &'a [i64] {
    let stars = scene.level.stars_on_offer(false);
    &stars[..scene.pointers.most_stars.unwrap_or(usize::MAX).min(stars.len())]
}

/// The score at which the next star is earned.
pub fn next_star(scene: &GameScene) -> Option<i64> {
    stars(scene).iter().copied().find(|&threshold| threshold > scene.view.score)
}

/// A bar that fills with the score, with a star at each threshold.
pub fn draw_star_track(canvas: &mut Canvas, scene: &GameScene, area: Rect) {
    let thresholds = &stars(scene)[..stars(scene).len().min(MOST_STARS)];
    let score = shown(scene);
    let size = area.h.min(22.0);
    let track = Rect { w: area.w - size / 2.0, ..area.centered(area.w, size * 0.55) };
    canvas.bar(track, share_of_track(thresholds, score), Color::GOLD);
    for (index, &threshold) in thresholds.iter().enumerate() {
        let center = track.at(star_place(index, thresholds.len()), 0.5);
        let (edge, fill) = if score >= threshold {
            (Color::hex(0xc77800), Color::GOLD)
        } else {
            (canvas.paper().mixed(canvas.ink(), 0.45), canvas.paper())
        };
        let zoom = match scene.motion.counting_score(scene.now) {
            Some((from, progress)) if from < threshold && threshold <= scene.view.score => {
                1.0 + 0.8 * swell(progress)
            }
            _ => 1.0,
        };
        canvas.icon_turned(Icon::Star, center, size, zoom, 0.0, edge);
        canvas.icon_turned(Icon::Star, center.moved(0.0, size * 0.02), size * 0.74, zoom, 0.0, fill);
    }
}

/// Thresholds often lie close together, so the stars are spread evenly over the end of the track.
fn star_place(index: usize, count: usize) -> f32 {
    1.0 - 0.72 * (count - 1 - index) as f32 / count as f32
}

fn share_of_track(thresholds: &[i64], score: i64) -> f32 {
    let (mut passed_score, mut passed_place) = (0.0, 0.0);
    for (index, &threshold) in thresholds.iter().enumerate() {
        let place = star_place(index, thresholds.len());
        if score < threshold {
            let share = (score as f32 - passed_score) / (threshold as f32 - passed_score).max(1.0);
            return passed_place + (place - passed_place) * share.max(0.0);
        }
        (passed_score, passed_place) = (threshold as f32, place);
    }
    1.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_reaches_each_star_at_its_threshold() {
        let thresholds = [3200, 3950, 4300];
        assert_eq!(share_of_track(&thresholds, -50), 0.0);
        assert_eq!(share_of_track(&thresholds, 1600), star_place(0, 3) / 2.0);
        for (index, threshold) in thresholds.into_iter().enumerate() {
            assert!(share_of_track(&thresholds, threshold - 10) < star_place(index, 3));
            assert_eq!(share_of_track(&thresholds, threshold), star_place(index, 3));
        }
    }
}
