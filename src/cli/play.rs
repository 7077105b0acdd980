//! `play`: opens a level in the window.

use std::sync::Arc;

use super::{Failure, GameOptions, Outcome};
use crate::content::Home;
use crate::experts::Brain;
use crate::library::catalog;
use crate::play::Launch;
use crate::window;

/// Opens a level in the window, and reloads it whenever its file is saved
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
}

pub fn run(Args { game, theme, opponent }: Args) -> Outcome {
    let home = Home::locate();
    let (bundle, seed) = game.resolve(&home)?;
    let mut launch = Launch::new(Arc::new(bundle), seed)?;
    if let Some(strength) = opponent {
        if launch.referee.level().traits.is_solo() {
            return Err(Failure::Usage("`--opponent` needs a game with two players".into()));
        }
        launch.seat(Brain::own(strength), true);
    }
    if let Some(name) = &theme {
        catalog::find_theme(&home, name)?;
    }
    Ok(window::open(home, Some(launch.into()), theme)?)
}
