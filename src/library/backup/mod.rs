//! Moving a player's data between browsers and desktops. An import adds to what is here, and takes
//! nothing away but the settings.

mod export;
mod import;
mod imported;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use self::export::export_into;
pub use self::export::{ExportData, Exported};
pub use self::import::import;
use super::catalog::SWITCHED_OFF;
pub use super::merging::merge_file;
use crate::content::is_litter;

/// Exports can be made again, a server's data is other people's, and hidden files are locks and leftovers.
fn is_kept(name: &str) -> bool {
    !matches!(name.split('/').next(), Some("exports" | "server"))
        && name.split('/').all(|part| part == SWITCHED_OFF || !is_litter(part))
}
