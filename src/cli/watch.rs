//! `watch`: opens a replay in the window.

use std::path::PathBuf;
use std::sync::Arc;

use super::game_argument::{GameNumber, games_in};
use super::{Outcome, short_link};
use crate::app::Route;
use crate::content::Home;
use crate::library::catalog;
use crate::replay::Reading;
use crate::window;
use crate::wire::Target;

/// Opens a replay in the window
#[derive(clap::Args)]
pub struct Args {
    /// A replay, a share code, a link, another program's record, or a position such as h8i9h10
    file: PathBuf,
    /// A theme's name, folder or zip
    #[arg(long, value_name = "T")]
    theme: Option<String>,
    #[command(flatten)]
    game: GameNumber,
}

pub fn run(Args { file, theme, game }: Args) -> Outcome {
    let home = Home::locate();
    let games = games_in(&file)?;
    if let Some(link) = short_link::in_place_of_file(&file).filter(|link| link.target == Target::Shared) {
        short_link::follow(&home, &link, &game.open(&games, Reading::default())?)?;
    }
    let route = if games.count() > 1 && game.index_in(&games)?.is_none() {
        Route::GameList(Box::new(games))
    } else {
        Route::Watch(Arc::new(game.open(&games, Reading::default())?))
    };
    if let Some(name) = &theme {
        catalog::find_theme(&home, name)?;
    }
    Ok(window::open(home, Some(route), theme)?)
}
