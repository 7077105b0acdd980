//! Brings a player's folder from an earlier release up to date. Each step runs once for each folder.

#[cfg(test)]
mod tests;
mod utf8;

use crate::content::{BackupZip, Home, write_durably};
use crate::host::storage;
use crate::problem::Problem;

/// Holds an empty file for each step that is done. A data export carries it along.
const DONE: &str = "migrations";

/// Returns what the player should be told. It may be interrupted and run again.
type Step = fn(&Home) -> Result<Vec<Problem>, Problem>;

/// In order. A name is stored, and so is never changed.
const STEPS: &[(&str, Step)] = &[(utf8::NAME, utf8::convert_folder)];

/// Runs the steps that the folder has not had, and returns what the player should be told. A step that
/// fails is tried again at the next start, and so are those after it.
pub fn run(home: &Home) -> Vec<Problem> {
    let mut notes = Vec::new();
    for (name, step) in STEPS {
        let mark = home.file(DONE).join(name);
        if storage::exists(&mark) {
            continue;
        }
        // A folder that is read-only cannot be locked or marked, but may well need no change.
        let _lock = storage::lock(&mark.with_file_name(".lock"));
        if storage::exists(&mark) {
            continue;
        }
        match step(home) {
            Ok(told) => notes.extend(told),
            Err(problem) => {
                notes.push(problem);
                break;
            }
        }
        write_durably(mark, "").ok();
    }
    notes
}

/// Has a data export of an earlier release read as one of today's.
pub fn update_export(zip: &mut BackupZip) -> Result<(), Problem> {
    let names = zip.names()?;
    if !names.contains(&format!("{DONE}/{}", utf8::NAME)) {
        utf8::convert_export(zip, &names);
    }
    Ok(())
}
