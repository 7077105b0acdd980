//! What a pack holds, judged by its files alone. No Lua runs here.

mod contents;
mod identity;
mod layout;
mod loose;
mod manifest;
mod media;
mod requires;
mod themes;
mod zipping;

pub use self::contents::{Pack, ScriptFile};
pub use self::identity::{Edition, new_uid, uid_from};
pub use self::layout::{is_media, is_script};
pub use self::loose::pack_around;
pub use self::manifest::{MANIFEST_NAME, Manifest, with_key, with_next_revision};
pub use self::media::{MediaNames, Naming};
pub use self::requires::module_path;
pub use self::themes::PackTheme;
