//! Which part of the picture differs between two display lists.

use super::{Quad, Rect};

/// Whole pixels, outside of which both lists draw the same. `None` if they do so all over the window.
pub fn between(old: &[Quad], new: &[Quad], window: Rect) -> Option<Rect> {
    let is_same = |(old, new): &(&Quad, &Quad)| old == new;
    let same_at_end = old.iter().rev().zip(new.iter().rev()).take_while(is_same).count();
    let (old, new) = (&old[..old.len() - same_at_end], &new[..new.len() - same_at_end]);
    (0..old.len().max(new.len()))
        .map(|index| [old.get(index), new.get(index)])
        .filter(|[old, new]| old != new)
        .flatten()
        .filter_map(|quad| pixels_of(quad?).intersection(window))
        .reduce(Rect::union)
}

/// The pixels that the quad touches.
pub fn pixels_of(quad: &Quad) -> Rect {
    let bounds = quad.bounds();
    let (x, y) = (bounds.x.floor(), bounds.y.floor());
    Rect::new(x, y, bounds.right().ceil() - x, bounds.bottom().ceil() - y)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Color, Sprite};

    const WINDOW: Rect = Rect::new(0.0, 0.0, 200.0, 100.0);

    fn square(x: f32) -> Quad {
        let rect = Rect::new(x, 20.0, 10.0, 10.0);
        Quad { sprite: Sprite::Vignette, source: Rect::UNIT, rect, tint: [Color::WHITE; 2], angle: 0.0 }
    }

    /// The left and right edges of the damage, between lists of squares at these places.
    fn span(old: &[f32], new: &[f32]) -> Option<(f32, f32)> {
        let [old, new] = [old, new].map(|places| Vec::from_iter(places.iter().copied().map(square)));
        between(&old, &new, WINDOW).map(|damage| (damage.x, damage.right()))
    }

    #[test]
    fn it_covers_what_came_went_moved_or_changed_places_and_no_more() {
        assert_eq!(span(&[0.0, 50.0], &[0.0, 50.0]), None);
        assert_eq!(span(&[0.0, 100.0], &[0.0, 50.0, 100.0]), Some((50.0, 60.0)));
        assert_eq!(span(&[0.0, 50.0, 100.0], &[0.0, 100.0]), Some((50.0, 60.0)));
        assert_eq!(span(&[0.0, 50.0, 100.0], &[0.0, 52.5, 100.0]), Some((50.0, 63.0)));
        assert_eq!(span(&[0.0, 50.0, 55.0], &[0.0, 55.0, 50.0]), Some((50.0, 65.0)));
        assert_eq!(span(&[40.0, 150.0, 60.0], &[41.0, 150.0, 61.0]), Some((40.0, 71.0)));
    }

    #[test]
    fn it_stays_in_the_window_and_takes_in_the_corners_of_a_turned_quad() {
        assert_eq!(span(&[195.0], &[300.0]), Some((195.0, 200.0)));
        let turned = Quad { angle: std::f32::consts::FRAC_PI_4, ..square(50.0) };
        assert_eq!(between(&[], &[turned], WINDOW), Some(Rect::new(47.0, 17.0, 16.0, 16.0)));
    }
}
