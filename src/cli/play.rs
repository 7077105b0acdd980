//! `play`: opens a level in the window.

use std::sync::Arc;

use super::{Failure, GameOptions, Outcome};
use crate::app::Route;
use crate::content::Home;
use crate::experts::Brain;
use crate::library::catalog;
use crate::play::Launch;
use crate::play::by_link::is_sent_move;
use crate::problem::Problem;
use crate::replay::Replay;
use crate::window;
use crate::wire::Link;

/// Opens a level in the window, and reloads it whenever its file is saved. It also takes a room's link or a short link
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    /// A theme's name, folder or zip
    #[arg(long, value_name = "T")]
    theme: Option<String>,
    /// In a game for two, the computer plays second, at this strength
    #[arg(long, value_name = "1-5", value_parser = clap::value_parser!(u8).range(1..=5))]
    opponent: Option<u8>,
    /// Races a level of pairs against the computer
    #[arg(long, conflicts_with_all = ["opponent", "seed"])]
    race: bool,
}

pub fn run(Args { game, theme, opponent, race }: Args) -> Outcome {
    let home = Home::locate();
    if let Some(name) = &theme {
        catalog::find_theme(&home, name)?;
    }
    if let Some(route) = route_of_link(&game.level)? {
        if opponent.is_some()
            || race
            || game.seed.seed.is_some()
            || !game.modifiers.is_empty()
            || !game.choices.chosen().is_empty()
        {
            return Err(Failure::Usage("a link brings its own game, so it takes only `--theme`".into()));
        }
        return Ok(window::open(home, Some(route), theme)?);
    }
    let (bundle, seed) = game.resolve(&home)?;
    let mut launch = Launch::new(Arc::new(bundle), seed)?;
    if let Some(strength) = opponent {
        if launch.referee.level().traits.is_solo() {
            return Err(Failure::Usage("`--opponent` needs a game with two players".into()));
        }
        launch.seat(Brain::own(strength), true);
    }
    let route = if race { Route::RaceSetup(Box::new(launch)) } else { launch.into() };
    Ok(window::open(home, Some(route), theme)?)
}

/// `None` if this is no link, and so names a level.
fn route_of_link(text: &str) -> Result<Option<Route>, Problem> {
    if is_sent_move(text) {
        return Ok(Some(Route::PlayByLink(Arc::new(Replay::from_text(text)?.0))));
    }
    Ok(Link::find(text).map(Route::Link))
}
