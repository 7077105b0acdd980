//! A read-only tree of files that looks the same in a folder, in a zip and in the program itself.

mod archive;
mod folder;
mod listing;
mod paths;
mod tree;

pub(super) use self::archive::entry_name;
pub use self::listing::{MAX_PACK_BYTES, MAX_PACK_FILES};
pub use self::paths::is_litter;
pub use self::tree::{Files, MAX_SCRIPT_BYTES};
