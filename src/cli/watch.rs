//! `watch`: opens a replay in the window.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Outcome, report};
use crate::app::Route;
use crate::content::Home;
use crate::library::catalog;
use crate::replay::Replay;
use crate::window;

/// Opens a replay in the window
#[derive(clap::Args)]
pub struct Args {
    /// A replay, psq or SGF file, a share code, or a position such as h8i9h10
    file: PathBuf,
    /// A theme's name, folder or zip
    #[arg(long, value_name = "T")]
    theme: Option<String>,
}

pub fn run(Args { file, theme }: Args) -> Outcome {
    let home = Home::locate();
    let (replay, notes) = Replay::from_argument(file, None)?;
    notes.iter().for_each(report);
    if let Some(name) = &theme {
        catalog::find_theme(&home, name)?;
    }
    Ok(window::open(home, Some(Route::Watch(Arc::new(replay))), theme)?)
}
