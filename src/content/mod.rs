//! Files: packs, text decoding and the player's folder.

mod bundle;
mod decode;
mod disk;
mod files;
mod home;
pub mod lexer;
mod pack;
mod saved;
pub mod theme_files;
pub mod versioned;

pub use bundle::{Bundle, Script};
pub use decode::decode;
pub use disk::{
    MIB, cannot_write, io_problem, read_text, too_large, write_atomic, write_atomic_with, write_durably,
};
pub use files::{Files, MAX_PACK_FILES, MAX_SCRIPT_BYTES, is_litter};
pub use home::Home;
pub use pack::{MANIFEST_NAME, Manifest, Pack, PackTheme, ScriptFile, is_script, module_path, pack_around};
pub use saved::SavedFile;
