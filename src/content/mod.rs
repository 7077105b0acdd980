//! Files: packs, text decoding and the player's folder.

mod backup_zip;
mod bundle;
mod carried_theme;
mod decode;
mod errors;
mod files;
mod home;
mod learned;
pub mod lexer;
mod pack;
mod read;
pub mod released_text;
mod saved;
pub mod theme_files;
pub mod versioned;
pub mod word_list;
mod write;
mod zip_names;

pub use backup_zip::BackupZip;
pub use bundle::{Bundle, LearnedText, Script};
pub use carried_theme::CarriedTheme;
pub use decode::{decode, decode_as, decode_xml, encoding_named, tidy};
pub use errors::{MIB, io_problem, too_large};
pub use files::{Files, MAX_PACK_FILES, MAX_SCRIPT_BYTES, is_litter};
pub use home::Home;
pub use learned::{LearnedFile, Lesson, learned_beside, learned_path};
pub use pack::{
    Edition, MANIFEST_NAME, Manifest, MediaNames, Naming, Pack, PackTheme, ScriptFile, is_media, is_script,
    module_path, new_uid, pack_around, uid_from, with_key, with_next_revision,
};
pub use read::{read_bytes, read_text};
pub use saved::SavedFile;
pub use write::{write_atomic, write_atomic_with, write_durably};
pub use zip_names::zip_names;
