//! The game's clock, and the hurry of its last seconds.

use crate::level::Presentation;
use crate::model::Millis;
use crate::room::View;
use crate::scene::{Canvas, Color, GameScene, Icon, Rect, TextStyle};

pub const LAST_SECONDS: Millis = Millis(10_000);

/// In the last ten seconds of a running clock: a beat that jumps to 1 as each second starts and
/// then dies away.
pub fn hurry(view: &View) -> Option<f32> {
    let left = view.time_left(view.turn.seat())?;
    if left > LAST_SECONDS || view.is_over() || view.question.is_some() {
        return None;
    }
    let of_this_second = (left.0 + 999) % 1000;
    Some((of_this_second as f32 / 1000.0).powi(3))
}

/// Rounded up, so that 0:00 is shown only once time has run out.
pub fn countdown(left: Millis) -> String {
    (left + Millis(999)).to_string()
}

/// How full the clock's bar is. Time that a script adds refills the bar, and does not lengthen it.
fn share_left(level: &Presentation, view: &View) -> Option<f32> {
    let (left, limit) = (view.time_left(view.turn.seat())?, view.time_limit?);
    let full = level.time_limit.unwrap_or(limit).min(limit);
    Some(left.0.next_multiple_of(1000).min(full.0) as f32 / full.0.max(1) as f32)
}

/// The time that is left, with a bar; or, where there is no limit, the time that has passed.
pub fn draw(canvas: &mut Canvas, scene: &GameScene, mut area: Rect) {
    let view = scene.view;
    let left = view.time_left(view.turn.seat());
    let is_short = left.is_some_and(|left| left <= LAST_SECONDS);
    let color = if is_short { Color::BAD } else { canvas.ink() };
    let size = (area.h * 0.72).min(20.0);
    let style = TextStyle::new(size, color).bold().centered();
    let text = left.map_or(view.now.to_string(), countdown);
    // Measured in zeros, so that the bar does not shift as the digits change.
    let text_width = style.width(&text.replace(|c: char| c != ':', "0")) + 12.0;
    if left.is_none() {
        area = area.no_wider_than(size + 4.0 + text_width);
    }

    let beat = if scene.motion.reduced { 0.0 } else { hurry(view).unwrap_or(0.0) };
    let tilt = (beat * 25.0).sin() * 0.35 * beat;
    canvas.icon_turned(Icon::Clock, area.cut_left(size + 4.0).center(), size + 2.0, 1.0, tilt, color);
    let digits = area.cut_left(text_width);
    canvas.zoomed(digits.center(), 1.0 + 0.3 * beat, |canvas| canvas.text(&text, digits, style));

    let Some(share) = share_left(scene.level, view) else { return };
    let fill = if is_short || share < 0.15 {
        Color::BAD
    } else if share < 0.35 {
        Color::GOLD
    } else {
        Color::GOOD
    };
    if area.w > 24.0 {
        canvas.bar(area.centered(area.w, (area.h * 0.6).min(18.0)), share, fill);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::referee::fixtures::start;

    #[test]
    fn added_time_refills_the_bar_however_long_the_game_has_run() {
        let refill = "on_second = function(game) if game:time() % 50 == 0 then game:add_time(50) end end";
        let mut game = start(&format!("return {{ time_limit = 100, {refill} }}"), 1);
        for (seconds, share) in [(25, 0.75), (1000, 1.0), (1025, 0.75)] {
            game.advance(Millis(seconds * 1000)).unwrap();
            assert_eq!(share_left(game.level(), &View::of(&game, &[])), Some(share));
        }
    }
}
