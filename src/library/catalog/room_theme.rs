//! A level's own theme, on its way to the guests of a room.

use super::find::{locate_theme, preferred_theme};
use crate::content::{Home, MIB, Pack, Script};
use crate::model::Media;
use crate::outgoing;
use crate::problem::Problem;

/// With a room's scripts and their pictures, it stays within what a server takes.
const MAX_ZIP_BYTES: u64 = 2 * MIB;

/// The theme that the level names by `key`, as a zip. `None` if everybody has it, or nobody has.
pub fn theme_to_send(home: &Home, level: &Script, key: &str) -> Result<Option<Media>, Problem> {
    let found = preferred_theme(home, level, key).and_then(|name| locate_theme(home, &name).ok());
    let Some(theme) = found.filter(|theme| theme.files.disk_path().is_some()) else { return Ok(None) };
    let (sent, _) = outgoing::of_pack(&Pack { id: "theme".into(), builtin: false, files: theme.files })?;
    let zip = sent.zip_bytes()?;
    if zip.len() as u64 > MAX_ZIP_BYTES {
        return Err(Problem::said("invite.theme_too_large", &[&(MAX_ZIP_BYTES / MIB)]));
    }
    Ok(Some(Media::new("theme.zip", zip)))
}
