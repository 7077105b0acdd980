//! Which of the scripts' pictures and sounds a replay carries.

use std::collections::BTreeSet;

use crate::content::{Bundle, MIB};
use crate::rules::Media;

/// For all the pictures and sounds of one replay. A replay is saved after every move, and is meant to be sent.
pub const MAX_MEDIA_BYTES: usize = 2 * MIB as usize;

/// The files that fit within the limit, each as its script's number and its path. Pictures come
/// before sounds, and small files before large ones.
pub(super) fn carried(bundle: &Bundle) -> BTreeSet<(usize, &str)> {
    let mut files = Vec::new();
    for (number, script) in bundle.scripts().enumerate() {
        files.extend(script.media.iter().map(|media| (number, media)));
    }
    files.sort_by_key(|(_, media)| (Media::names_sound(&media.path), media.bytes.len()));
    let (mut room, mut kept) = (MAX_MEDIA_BYTES, BTreeSet::new());
    for (number, media) in files {
        if let Some(rest) = room.checked_sub(media.bytes.len()) {
            room = rest;
            kept.insert((number, &*media.path));
        }
    }
    kept
}
