//! Every command that writes to a path that the user names goes through here, so that none destroys work.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::output::{Failure, Outcome, report};
use crate::content::io_problem;
use crate::problem::{Problem, printable};

/// A command must not write over the file that it reads.
pub fn refuse_same_file(input: &Path, output: &Path) -> Outcome {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(read), Ok(written)) if read == written && read.is_file() => Err(Failure::Usage(format!(
            "{} is the file that is being read, which would be lost; name another file to write",
            output.display()
        ))),
        _ => Ok(()),
    }
}

/// Runs `write`. If that replaces a file at `path`, the old one is kept beside it, and a note says where.
pub fn with_backup<T>(path: &Path, write: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    if !fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0) {
        return write();
    }
    let backup = back_up(path)
        .map_err(|error| io_problem("cannot keep a copy of this file", &error).in_file(path.display()))?;
    let written = write();
    if !have_same_contents(path, &backup.path).unwrap_or(false) {
        let note = format!("note: the old {} is kept as {}", path.display(), backup.path.display());
        report(printable(&note));
    } else if backup.is_new {
        let _ = fs::remove_file(&backup.path);
    }
    written
}

struct Backup {
    path: PathBuf,
    /// False if an earlier backup holds the same bytes.
    is_new: bool,
}

/// Backups are numbered as `cp --backup` numbers them: `level.lua.~1~`. No backup is ever replaced, and
/// the closing `~` keeps them out of packs and lists.
fn back_up(path: &Path) -> io::Result<Backup> {
    let mut number = 1;
    loop {
        let mut name = path.as_os_str().to_owned();
        name.push(format!(".~{number}~"));
        let backup = PathBuf::from(name);
        match File::create_new(&backup) {
            Ok(_) => {
                fs::copy(path, &backup).inspect_err(|_| _ = fs::remove_file(&backup))?;
                return Ok(Backup { path: backup, is_new: true });
            }
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if have_same_contents(path, &backup).unwrap_or(false) => {
                return Ok(Backup { path: backup, is_new: false });
            }
            Err(_) => number += 1,
        }
    }
}

fn have_same_contents(one: &Path, other: &Path) -> io::Result<bool> {
    if fs::metadata(one)?.len() != fs::metadata(other)?.len() {
        return Ok(false);
    }
    let (mut one, mut other) = (BufReader::new(File::open(one)?), BufReader::new(File::open(other)?));
    loop {
        let (ours, theirs) = (one.fill_buf()?, other.fill_buf()?);
        let length = ours.len().min(theirs.len());
        if length == 0 || ours[..length] != theirs[..length] {
            return Ok(ours.is_empty() && theirs.is_empty());
        }
        one.consume(length);
        other.consume(length);
    }
}
