//! The keys that own what the player has put on servers. There is one for each folder that has been merged
//! into this one, since either may have published something.

use serde::{Deserialize, Serialize};

use crate::content::{Home, SavedFile};
use crate::problem::Problem;
use crate::remote::gallery::Signer;
use crate::wire::ServerUrl;
use crate::wire::gallery::Key;

pub(super) const FILE: &str = "keys.ron";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    format: u32,
    /// The first signs for whatever is new.
    secret: Vec<Key>,
}

impl Default for Keys {
    fn default() -> Self {
        Self { format: FORMAT, secret: Vec::new() }
    }
}

/// None until the player has uploaded something.
pub fn existing(home: &Home) -> Result<Vec<Key>, Problem> {
    let (keys, problem): (Keys, _) = file(home).load();
    problem.map_or(Ok(keys.secret), Err)
}

/// The first key is made now if there is none, and is saved before anything is sent.
pub fn signer(home: &Home, server: ServerUrl) -> Result<Signer, Problem> {
    let mut keys = existing(home)?;
    if keys.is_empty() {
        file(home).update(|saved: &mut Keys| {
            // Another window may have been quicker.
            if saved.secret.is_empty() {
                saved.secret.push(Key::random());
            }
            keys.clone_from(&saved.secret);
        })?;
    }
    Ok(Signer { server, keys })
}

/// Adds another copy of the file.
pub(super) fn merge_copy(home: &Home, bytes: &[u8]) -> Result<(), Problem> {
    let mut theirs: Keys = file(home).parse(bytes)?;
    file(home).update(|ours: &mut Keys| {
        theirs.secret.retain(|key| !ours.secret.contains(key));
        ours.secret.extend(theirs.secret);
    })
}

fn file(home: &Home) -> SavedFile {
    SavedFile { path: home.file(FILE), format: FORMAT }
}
