//! The PNG that stands for a replay, a level or a pack, in a link's preview and in the gallery.

use std::sync::Arc;

use super::look::ExportLook;
use super::poster;
use super::recording::Recording;
use crate::content::Pack;
use crate::level::Presentation;
use crate::library::catalog::{PackInfo, last_part};
use crate::model::Board;
use crate::play::Launch;
use crate::problem::Problem;
use crate::replay::Replay;
use crate::room::Rerun;
use crate::scene::{BoardStyle, Canvas, Grid, Icon, draw_still};
use crate::text::Language;
use crate::theme::Theme;

const SIDE: u32 = 360;

/// The board and the result.
pub fn of_ending(replay: &Replay) -> Result<Vec<u8>, Problem> {
    let look = ExportLook::new(Arc::new(theme_in(replay)), Language::English);
    poster::png_at(&Recording::new(replay, &look)?, 1.0)
}

/// The board as it is dealt.
pub fn of_opening(replay: &Replay) -> Result<Vec<u8>, Problem> {
    let deal = Launch::new(replay.bundle.clone(), replay.seed).map_err(|mut problems| problems.remove(0))?;
    let opening = Rerun::of(&deal.replay(&replay.meta()))?;
    square(theme_in(replay), |canvas| draw_level(canvas, &opening.last_view().board, &opening.level))
}

/// Its own cover, or else its first level. `theme` is what [`theme_of_pack`] gave.
pub fn of_pack(pack: &PackInfo, theme: Option<Theme>) -> Result<Vec<u8>, Problem> {
    square(theme.unwrap_or_else(Theme::builtin), |canvas| {
        let bounds = canvas.bounds();
        canvas.fill(bounds, canvas.paper());
        match (&pack.cover, pack.levels().next()) {
            (Some(cover), _) => canvas.picture(cover, bounds),
            (None, Some(first)) => draw_level(canvas, &first.level.sketch(), &first.level.presentation),
            (None, None) => canvas.icon(Icon::Mods, bounds.center(), bounds.w / 2.0, canvas.accent()),
        }
    })
}

/// The one among a pack's own themes that its first level names.
pub fn theme_of_pack(pack: &Pack, info: &PackInfo) -> Option<Theme> {
    let key = last_part(info.levels().next()?.level.presentation.theme.as_ref()?);
    let theme = pack.themes().into_iter().find(|theme| last_part(&theme.id).eq_ignore_ascii_case(key))?;
    Some(Theme::load(&theme.id, &theme.files).0)
}

fn theme_in(replay: &Replay) -> Theme {
    let carried = replay.bundle.level.theme.as_ref();
    carried.map_or_else(Theme::builtin, |theme| Theme::load(&theme.key, &theme.open()).0)
}

fn draw_level(canvas: &mut Canvas, board: &Board, level: &Presentation) {
    canvas.backdrop(level.backdrop.as_deref());
    let (style, area) = (BoardStyle::from(level), canvas.bounds().scaled(0.9));
    let grid = Grid::miniature(canvas, style.look, board, area, area.w / 4.0);
    draw_still(canvas, board, &style, &grid);
}

fn square(theme: Theme, draw: impl FnOnce(&mut Canvas)) -> Result<Vec<u8>, Problem> {
    let mut canvas = Canvas::new(SIDE, SIDE, Arc::new(theme), Language::English);
    draw(&mut canvas);
    poster::encode(&canvas, (SIDE, SIDE))
}
