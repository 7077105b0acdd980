//! A replay holds only the pictures and sounds that its game has asked for. Whoever has its scripts
//! has the others too, and gets them back when the game goes on or is shared.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::shelf::Shelf;
use crate::content::{Bundle, Home, MIB, Script, read_text, uid_from, write_atomic};
use crate::host::storage;
use crate::model::{Media, MediaFiles};
use crate::outgoing;
use crate::replay::Replay;

/// The replay, with every file that its scripts have on this machine.
pub fn with_own_media(home: &Home, replay: &Replay) -> Replay {
    let lacks_files = |script: &Script| {
        script.media.is_partial() || script.media.iter().any(|media| media.bytes.is_empty())
    };
    if !replay.bundle.scripts().any(lacks_files) {
        return replay.clone();
    }
    let (shelf, mut bundle) = (Shelf::open(home), (*replay.bundle).clone());
    for script in bundle.scripts_mut().filter(|script| lacks_files(script)) {
        let own = [shelf.with_id(&script.id), noted_file(home, script)];
        if let Some(own) = own.into_iter().flatten().find(|own| own.has_the_code_of(script)) {
            script.media = filled(&script.media, &own.media);
        }
    }
    let mut whole = replay.clone();
    whole.bundle = Arc::new(bundle);
    // The game may have used a file that has been renamed since.
    if whole.check().is_ok() { whole } else { replay.clone() }
}

/// The replay, with what the computer has learned about its level on this machine.
pub fn with_own_learned(home: &Home, mut replay: Replay) -> Replay {
    let level = &replay.bundle.level;
    let own = [Shelf::open(home).with_id(&level.id), noted_file(home, level)];
    let learned =
        own.into_iter().flatten().filter(|own| own.has_the_code_of(level)).find_map(|own| own.learned);
    if learned.is_some() {
        Arc::make_mut(&mut replay.bundle).level.learned = learned;
    }
    replay
}

fn filled(carried: &MediaFiles, own: &MediaFiles) -> MediaFiles {
    let (left_out, held): (Vec<&Media>, _) = carried.iter().partition(|media| media.bytes.is_empty());
    left_out.into_iter().chain(own.iter()).chain(held).cloned().collect()
}

/// Notes where the scripts of a game are, if it may need more of their files later. A replay cannot say
/// so itself, since it holds no path of this machine.
pub fn note_script_files(home: &Home, bundle: &Bundle) {
    if bundle.level.learned.is_none()
        && !outgoing::may_need_more(bundle, &bundle.requests().unwrap_or_default())
    {
        return;
    }
    for script in bundle.scripts().filter(|script| !script.id.contains('/')) {
        if let Some(file) =
            script.origin.as_deref().and_then(|origin| storage::canonicalize(Path::new(origin)).ok())
        {
            // Without the note, the game goes on with the names of those files in their place.
            write_atomic(note_of(home, script), file.to_string_lossy().as_bytes()).ok();
        }
    }
}

fn noted_file(home: &Home, script: &Script) -> Option<Script> {
    Script::from_file(Path::new(&read_text(note_of(home, script), MIB, "note").ok()?)).ok()
}

/// It is hidden, so no export of the player's data holds it.
fn note_of(home: &Home, script: &Script) -> PathBuf {
    home.file(".script-files").join(uid_from(script.source.as_bytes()))
}
