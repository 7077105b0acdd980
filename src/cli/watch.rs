//! `watch`: opens a replay in the window.

use std::path::PathBuf;
use std::sync::Arc;

use super::Outcome;
use super::game_argument::{GameNumber, games_in};
use crate::app::Route;
use crate::content::Home;
use crate::library::catalog;
use crate::replay::Reading;
use crate::window;

/// Opens a replay in the window
#[derive(clap::Args)]
pub struct Args {
    /// A replay, a share code, another program's record, or a position such as h8i9h10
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
