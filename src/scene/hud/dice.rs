//! The dice of the last throw, which tumble before they come to rest.

use crate::model::Die;
use crate::scene::easing::swell;
use crate::scene::{Canvas, Color, GameScene, Rect, TextStyle};

const LARGEST: f32 = 54.0;
const GAP: f32 = 6.0;
/// The share of a roll in which the dice move, and how often they turn over in that time.
const TUMBLING: f32 = 0.6;
const TURNS: f32 = 5.0;
/// From one face to the next. It is a prime above any number of sides, so no face follows itself.
const STRIDE: u32 = 101;

/// Takes room for the dice off `area`: at its left, or in a column at its top.
pub fn draw(canvas: &mut Canvas, scene: &GameScene, area: &mut Rect) {
    let dice = &scene.view.dice;
    if dice.is_empty() {
        return;
    }
    let (count, is_column) = (dice.len() as f32, area.w < 300.0 && area.h > 2.0 * LARGEST);
    let room = if is_column { area.w } else { area.w * 0.6 };
    let size = (room / count - GAP).min(area.h - 4.0).min(LARGEST);
    let width = count * (size + GAP);
    let place = if is_column { area.cut_top(size + 2.0 * GAP) } else { area.cut_left(width) };
    let tumbling =
        scene.motion.rolling(scene.now).map(|progress| progress / TUMBLING).filter(|&share| share < 1.0);
    for (&die, slot) in dice.iter().zip(place.centered(width, size).table(1, dice.len(), 0.0)) {
        let rect = slot.centered(size, size);
        let Some(share) = tumbling else {
            draw_die(canvas, scene, die, rect);
            continue;
        };
        // Each turn shows another face, and the last is the one that was rolled.
        let turns_left = TURNS * (1.0 - share);
        let value =
            (u32::from(die.value) + STRIDE * turns_left.round() as u32 - 1) % u32::from(die.sides.max(1)) + 1;
        let squeeze = 1.0 - 0.45 * swell(turns_left.fract());
        let rect = rect.moved(0.0, -size * 0.3 * (1.0 - share) * swell((share * 2.0).fract()));
        let (across, down) =
            if (turns_left as u32).is_multiple_of(2) { (squeeze, 1.0) } else { (1.0, squeeze) };
        canvas.stretched(rect.center(), across, down, |canvas| {
            draw_die(canvas, scene, Die { value: value as u8, ..die }, rect);
        });
    }
}

/// Its edge has the colour of whoever rolled it.
fn draw_die(canvas: &mut Canvas, scene: &GameScene, die: Die, rect: Rect) {
    let own = scene.level.sides.colour(die.player).map(Color::from);
    let radius = rect.w * 0.22;
    canvas.glow(rect.moved(0.0, 2.0), radius, 4.0, Color::SHADE.faded(0.3));
    canvas.rounded(rect, radius, own.unwrap_or(Color::SHADE.lighter(0.5)).darker(0.1));
    canvas.gradient(rect.inset(rect.w * 0.06), radius * 0.8, Color::WHITE, Color::WHITE.darker(0.07));
    if die.sides > 6 {
        let style = TextStyle::new(rect.h * 0.5, Color::SHADE).bold().centered();
        return canvas.text(&die.value.to_string(), rect.inset(3.0), style);
    }
    let mut pip = |across: f32, down: f32| canvas.dot(rect.at(across, down), rect.w * 0.17, Color::SHADE);
    if die.value % 2 == 1 {
        pip(0.5, 0.5);
    }
    for (across, down) in [(0.29, 0.71), (0.29, 0.29), (0.29, 0.5)].into_iter().take((die.value / 2).into()) {
        pip(across, down);
        pip(1.0 - across, 1.0 - down);
    }
}
