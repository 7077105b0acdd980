//! `edit`: opens the level editor.

use std::path::Path;

use super::Outcome;
use crate::app::Route;
use crate::content::{Home, is_script};
use crate::editor::{Document, Start, saving};
use crate::host::storage;
use crate::library::catalog;
use crate::problem::Problem;
use crate::text::Language;
use crate::window;

/// Opens the level editor
#[derive(clap::Args)]
pub struct Args {
    /// A Lua file to edit or to make, or the name of a level to edit a copy of
    #[arg(value_name = "FILE")]
    level: Option<String>,
}

pub fn run(Args { level }: Args) -> Outcome {
    let home = Home::locate();
    let route = match level {
        Some(name) => open(&home, &name)?.into(),
        None => Route::Editor,
    };
    Ok(window::open(home, Some(route), None)?)
}

fn open(home: &Home, name: &str) -> Result<Document, Problem> {
    let file = Path::new(name);
    if !is_script(name) {
        saving::open_listed(home, &catalog::find_level(home, name)?)
    } else if storage::exists(file) {
        saving::open(home, file)
    } else {
        Ok(saving::bind(home, Start::Link.document(Language::of_system()), file))
    }
}
