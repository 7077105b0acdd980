//! Reads a level's table after every `setup` has edited it, and lays each fault on the script that made it.

use super::table::Values;
use super::{api, diagnose};
use crate::content::Script;
use crate::level::{Api, KeyContext, KeyError, KeyFault, Keys};
use crate::problem::Problem;
use crate::rules::Level;

/// The level's table as it was returned, or after one script's `setup`.
pub struct Edition<'a> {
    pub script: &'a Script,
    pub values: Values,
    /// The newest version among the scripts that have written it so far.
    pub api: Api,
}

impl Edition<'_> {
    fn read(&self, context: &KeyContext, stem: &str) -> Result<Level, Vec<KeyError>> {
        let keys = Keys::in_context(self.values.clone(), KeyContext { api: self.api, ..context.clone() });
        match (crate::games::read_level(keys, stem), overlong_texts(&self.values)) {
            (level, overlong) if overlong.is_empty() => level,
            (level, overlong) => Err([level.err().unwrap_or_default(), overlong].concat()),
        }
    }
}

/// The level that the last of `editions` describes. A fault is laid on the script since which it has been there.
pub fn read(editions: &[Edition], context: &KeyContext) -> Result<Level, Vec<Problem>> {
    let stem = editions[0].script.stem();
    let (last, earlier) = editions.split_last().expect("the level itself is the first edition");
    let faults_of = |edition: &Edition| edition.read(context, stem).err().unwrap_or_default();
    // A modifier does not lend its version to the scripts before it.
    for older in editions.windows(2).filter(|pair| pair[0].api < pair[1].api).map(|pair| &pair[0]) {
        let too_new = faults_of(older).into_iter().find(|error| error.fault == KeyFault::NeedsLaterApi);
        if let Some(error) = too_new {
            return Err(vec![diagnose::key_error(&error, older.script)]);
        }
    }
    last.read(context, stem).map_err(|errors| {
        let earlier: Vec<_> = earlier.iter().map(faults_of).collect();
        let blamed =
            |error: &KeyError| earlier.iter().rposition(|seen| !seen.contains(error)).map_or(0, |n| n + 1);
        let mut problems: Vec<_> =
            errors.iter().map(|error| diagnose::key_error(error, editions[blamed(error)].script)).collect();
        problems.sort_by_key(|problem| (problem.file.clone(), problem.line));
        problems
    })
}

pub fn overlong_texts(values: &Values) -> Vec<KeyError> {
    let fault = |key: &str| {
        let message = format!("`{key}` {}", api::check_text(&values.get(key)?.text()?).err()?);
        Some(KeyError { key: key.into(), fault: KeyFault::BadValue, message, help: None, row_text: None })
    };
    ["name", "description", "theme", "backdrop"].into_iter().filter_map(fault).collect()
}
