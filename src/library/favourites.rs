//! The replays that the player has marked, by the names of their files.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::content::{Home, SavedFile};
use crate::problem::Problem;

pub(super) const FILE: &str = "favourites.ron";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Favourites {
    format: u32,
    files: BTreeSet<String>,
}

impl Default for Favourites {
    fn default() -> Self {
        Self { format: FORMAT, files: BTreeSet::new() }
    }
}

/// None stand in for a file that cannot be used, and the problem says why.
pub(super) fn load(home: &Home) -> (BTreeSet<String>, Option<Problem>) {
    let (favourites, problem): (Favourites, _) = file(home).load();
    (favourites.files, problem)
}

/// Reads the file again first, so that what another window has marked is kept.
pub(super) fn set(home: &Home, name: &str, is_favourite: bool) -> Result<(), Problem> {
    file(home).update(|saved: &mut Favourites| {
        saved.files.remove(name);
        saved.files.extend(is_favourite.then(|| name.to_owned()));
    })
}

/// Lets the mark, if there is one, follow a record into another file.
pub(super) fn follow(home: &Home, from: &str, to: &str) -> Result<(), Problem> {
    if !load(home).0.contains(from) {
        return Ok(());
    }
    file(home).update(|saved: &mut Favourites| {
        saved.files.remove(from);
        saved.files.insert(to.into());
    })
}

/// Adds another copy of the file. `renamed` has the replays that are called something else here.
pub(super) fn merge_copy(
    home: &Home,
    bytes: &[u8],
    renamed: &BTreeMap<String, String>,
) -> Result<(), Problem> {
    let theirs: Favourites = file(home).parse(bytes)?;
    let names = theirs.files.iter().map(|name| renamed.get(name).unwrap_or(name).clone());
    file(home).update(|ours: &mut Favourites| ours.files.extend(names))
}

fn file(home: &Home) -> SavedFile {
    SavedFile { path: home.file(FILE), format: FORMAT }
}
