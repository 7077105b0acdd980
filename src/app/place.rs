//! What the frame loop knows about one screen of the stack.

use super::route::Route;
use crate::text::Text;

#[derive(Default)]
pub struct Place {
    /// The level that it shows.
    pub level_name: Option<Text>,
    /// Escape leaves any other screen, but only pauses a game.
    pub is_game: bool,
    pub explains_saving: bool,
}

impl Place {
    pub fn of(route: &Route) -> Self {
        Self {
            level_name: route.level_name(),
            is_game: matches!(route, Route::Play(_) | Route::Race(_) | Route::Join(_) | Route::PlayByLink(_)),
            explains_saving: matches!(route, Route::Saving { .. }),
        }
    }
}
