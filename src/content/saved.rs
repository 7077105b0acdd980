//! A file in which the game keeps something of the player's. One that cannot be understood is never
//! overwritten: a damaged file is set aside, and one from a later release is left alone.

use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::decode::decode;
use super::errors::{MIB, cannot_write, io_problem};
use super::read::read_bytes;
use super::versioned;
use super::write::write_durably;
use crate::host::storage::{self, Lock};
use crate::problem::Problem;

const LIMIT_BYTES: u64 = 64 * MIB;

pub struct SavedFile {
    pub path: PathBuf,
    pub format: u32,
}

enum Unusable {
    Damaged(Problem),
    LeftAlone(Problem),
}

impl SavedFile {
    /// What is saved, or else the default and the reason. Reading a sound file writes nothing.
    pub fn load<T: DeserializeOwned + Default>(&self) -> (T, Option<Problem>) {
        let loaded = match self.read() {
            Ok(value) => Ok((value, None)),
            Err(Unusable::LeftAlone(problem)) => Err(problem),
            Err(Unusable::Damaged(_)) => self.lock().and_then(|_lock| self.read_or_set_aside()),
        };
        loaded.unwrap_or_else(|problem| (T::default(), Some(problem)))
    }

    /// Reads another copy of this file, such as one that is being imported.
    pub fn parse<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Problem> {
        let source = decode(bytes)?;
        versioned::check_format(&source, self.format)?;
        versioned::parse(&source)
    }

    /// Reads, changes and writes while no other game can.
    pub fn update<T>(&self, change: impl FnOnce(&mut T)) -> Result<(), Problem>
    where
        T: Serialize + DeserializeOwned + Default,
    {
        let _lock = self.lock()?;
        let (mut value, _) = self.read_or_set_aside()?;
        change(&mut value);
        let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        let text =
            ron::ser::to_string_pretty(&value, style).map_err(|error| Problem::error(error.to_string()))?;
        write_durably(&self.path, text + "\n")
    }

    fn read<T: DeserializeOwned + Default>(&self) -> Result<T, Unusable> {
        if !storage::exists(&self.path) {
            return Ok(T::default());
        }
        let named = |problem: Problem| problem.in_file(self.path.display());
        let bytes = read_bytes(&self.path, LIMIT_BYTES, "file").map_err(Unusable::LeftAlone)?;
        let source = decode(&bytes).map_err(named).map_err(Unusable::Damaged)?;
        versioned::check_format(&source, self.format).map_err(named).map_err(Unusable::LeftAlone)?;
        versioned::parse(&source).map_err(named).map_err(Unusable::Damaged)
    }

    fn read_or_set_aside<T: DeserializeOwned + Default>(&self) -> Result<(T, Option<Problem>), Problem> {
        let damage = match self.read() {
            Ok(value) => return Ok((value, None)),
            Err(Unusable::LeftAlone(problem)) => return Err(problem),
            Err(Unusable::Damaged(problem)) => problem,
        };
        let mut names = (1..u32::MAX).map(|number| self.path.with_extension(format!("damaged-{number}.ron")));
        let aside = names
            .find(|name| !storage::exists(name) && !storage::is_link(name))
            .ok_or_else(|| damage.clone())?;
        let failed =
            |error| io_problem("cannot set this damaged file aside", &error).in_file(self.path.display());
        storage::rename(&self.path, &aside).map_err(failed)?;
        let help = format!("the damaged file is kept as {}", aside.display());
        Ok((T::default(), Some(damage.with_help(help))))
    }

    /// On a file of its own, since each save replaces the other. Dropping it unlocks.
    fn lock(&self) -> Result<Lock, Problem> {
        storage::lock(&self.path.with_file_name(storage::LOCK_FILE))
            .map_err(|error| cannot_write(&self.path, &error))
    }
}
