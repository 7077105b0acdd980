//! `play`: opens a level in the window.

use std::sync::Arc;

use super::{GameOptions, Outcome};
use crate::app::Launch;
use crate::content::Home;
use crate::library::catalog;
use crate::window;

/// Opens a level in the window, and reloads it whenever its file is saved
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    /// A theme's name, folder or zip
    #[arg(long, value_name = "T")]
    theme: Option<String>,
}

pub fn run(Args { game, theme }: Args) -> Outcome {
    let home = Home::locate();
    let (bundle, seed) = game.resolve(&home)?;
    let launch = Launch::new(Arc::new(bundle), seed)?;
    if let Some(name) = &theme {
        catalog::find_theme(&home, name)?;
    }
    Ok(window::open(home, Some(launch.into()), theme)?)
}
