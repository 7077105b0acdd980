//! Words that come and go: floats and callouts.

use crate::scene::easing::{come_and_go, ease_out, pop_in};
use crate::scene::motion::Visual;
use crate::scene::{Canvas, Color, GameScene, Rect, TextStyle};
use crate::text::Text;

/// The outline of a callout of each size.
const CALLOUT_COLORS: [u32; 5] = [0x1f9d5c, 0x1f7fe0, 0x8e4fe0, 0xf07412, 0xe02d55];

/// Rises from `cell`. `line` is how many floats above it are in its way.
pub fn draw_float(canvas: &mut Canvas, text: &Text, cell: Rect, line: usize, progress: f32, reduced: bool) {
    let (text, bounds) = (text.get(canvas.language), canvas.bounds().inset(4.0));
    let size = (cell.w * 0.45).clamp(16.0, 24.0);
    let is_loss = text.starts_with(['-', '−']);
    let outline = if is_loss { Color::SHADE.lighter(0.1) } else { canvas.accent().darker(0.2) };
    let style = TextStyle::new(size, Color::WHITE).bold().centered().outlined(outline);
    let travel = if reduced { 0.0 } else { 26.0 * ease_out(progress) };
    let center = cell.center().moved(0.0, -cell.h * 0.3 - travel - line as f32 * size * 1.15);
    let rect = Rect::around(center, (style.width(text) + 6.0).min(bounds.w), size * 1.4).kept_within(bounds);
    let zoom = if reduced { 1.0 } else { 0.5 + 0.5 * pop_in((progress * 5.0).min(1.0)) };
    canvas.faded(come_and_go(progress), |canvas| {
        canvas.zoomed(rect.center(), zoom, |canvas| canvas.text(text, rect, style));
    });
}

/// How much of a callout is showing, from 0 to 1.
pub fn callout_opacity(scene: &GameScene) -> f32 {
    newest_callout(scene).map_or(0.0, |(.., progress)| come_and_go(progress))
}

/// Centred on `place`, which is beside the board so that no tile is hidden.
pub fn draw_callout(canvas: &mut Canvas, scene: &GameScene, place: Rect) {
    let Some((text, size, progress)) = newest_callout(scene) else { return };
    let text = text.get(canvas.language);
    let rank = usize::from(size).clamp(1, CALLOUT_COLORS.len()) - 1;
    let outline = Color::hex(CALLOUT_COLORS[rank]);
    let mut style =
        TextStyle::new(26.0 + 5.0 * rank as f32, Color::WHITE).bold().centered().outlined(outline);
    style.size = (style.size * (place.w / style.width(text).max(1.0)).min(1.0)).floor().max(16.0);
    let rect = place.centered(place.w, style.line_height() * 2.1);
    // Its layers would show through one another if it faded, so it shrinks away where it may move.
    let (zoom, opacity) = if scene.motion.reduced {
        (1.0, come_and_go(progress))
    } else {
        (pop_in((progress * 4.5).min(1.0)).min((1.0 - progress) * 10.0), 1.0)
    };
    canvas.faded(opacity, |canvas| {
        canvas.zoomed(rect.center(), zoom, |canvas| {
            let rim = TextStyle { weight: 0.17, ..style.outlined(Color::WHITE) };
            canvas.paragraph(text, rect, rim);
            canvas.paragraph(text, rect, style);
        });
    });
}

fn newest_callout<'a>(scene: &GameScene<'a>) -> Option<(&'a Text, u8, f32)> {
    let mut newest = None;
    for (visual, progress) in scene.motion.showing(scene.now) {
        if let Visual::Callout { text, size } = visual {
            newest = Some((text, *size, progress));
        }
    }
    newest
}
