//! What would make a shared pack differ from what its author has in mind.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::binning::name_of;
use super::drafts;
use super::own_pack::OwnPack;
use crate::content::{Home, Script};
use crate::host::storage;
use crate::referee::Referee;
use crate::script::{self, Described, quietly};
use crate::text::Text;

/// A level that is not ready to be shared.
pub struct Unready {
    pub file: PathBuf,
    pub name: Text,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The friend would get it without the edits in its draft.
    Unsaved,
    /// The friend could not play it.
    Broken,
}

/// In the order of play.
pub fn unready_levels(pack: &OwnPack, home: &Home) -> Vec<Unready> {
    let edited = drafts::edited_files(home);
    let unready = |stem: &String| {
        let file = storage::absolute(&pack.file_of(stem)).ok()?;
        let cause = if edited.contains(&file) {
            Cause::Unsaved
        } else {
            is_broken(&file).then_some(Cause::Broken)?
        };
        Some(Unready { name: name_of(&file), file, cause })
    };
    pack.levels.iter().filter_map(unready).collect()
}

fn is_broken(file: &Path) -> bool {
    let Ok(script) = Script::from_file(file) else { return true };
    quietly(|| {
        let is_modifier = matches!(script::describe(&script), Ok(Described::Modifier { .. }));
        !is_modifier && Referee::start(Arc::new(script.into()), 0).is_err()
    })
}
