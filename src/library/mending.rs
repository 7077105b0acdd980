//! Puts right what refers to the player's replays. It writes nothing where all is in order, so it runs
//! at each start, and whenever replays have come or gone.

use std::io;
use std::path::Path;

use super::favourites;
use super::progress::Progress;
use crate::content::{Home, io_problem};
use crate::host::storage;
use crate::play::reload::SCRATCH_FILE;
use crate::problem::Problem;
use crate::replay::Store;

pub fn mend(home: &Home) -> Result<(), Problem> {
    let store = Store::of(home);
    merge_second_copies(home, &store)?;
    keep_favourite_scratch(home, &store)?;
    Progress::relink(home)
}

/// An import by release 0.1.0 kept a game that had been played on as a second file, `NAME-hash.ron`,
/// and left its result and its favourite on `NAME.ron`.
fn merge_second_copies(home: &Home, store: &Store) -> Result<(), Problem> {
    let names = store.names();
    for second in &names {
        let Some((first, _)) = second.rsplit_once('-') else { continue };
        let first = format!("{first}.ron");
        if names.binary_search(&first).is_err() {
            continue;
        }
        if merge_second_copy(store, &first, second)? {
            favourites::follow(home, second, &first)?;
        }
    }
    Ok(())
}

/// Returns whether one of the two held the other, so that only `first` is left.
fn merge_second_copy(store: &Store, first: &str, second: &str) -> Result<bool, Problem> {
    let (_lock, path) = (store.lock(), store.path(second));
    let (Some(earlier), Some(copy)) = (store.read(first), store.read(second)) else { return Ok(false) };
    let removed = if earlier.holds(&copy) && earlier.check().is_ok() {
        storage::remove_file(&path)
    } else if copy.holds(&earlier) && copy.check().is_ok() {
        storage::rename(&path, &store.path(first))
    } else {
        return Ok(false);
    };
    settled(&path, removed).map(|()| true)
}

/// The next game of a level under edit replaces the scratch replay, so a favourite moves out of it.
pub(super) fn keep_favourite_scratch(home: &Home, store: &Store) -> Result<(), Problem> {
    if !favourites::load(home).0.contains(SCRATCH_FILE) {
        return Ok(());
    }
    let Some(replay) = store.read(SCRATCH_FILE) else { return Ok(()) };
    favourites::follow(home, SCRATCH_FILE, &store.add_unnamed(&replay)?)?;
    settled(&store.path(SCRATCH_FILE), storage::remove_file(&store.path(SCRATCH_FILE)))
}

/// Another window may be mending too, so a file that has gone already is no failure.
fn settled(path: &Path, removed: io::Result<()>) -> Result<(), Problem> {
    match removed {
        Err(error) if storage::exists(path) => {
            Err(io_problem("cannot move this", &error).in_file(path.display()))
        }
        _ => Ok(()),
    }
}
