//! The host in a web page and in its workers. The functions are those of `host::desktop`, which
//! describes them.

mod allocator;
pub mod backlog;
pub mod files;
pub mod fonts;
pub mod jobs;
pub mod net;
mod page;
mod time;

use std::path::PathBuf;
use std::sync::OnceLock;

pub use self::page::send;
pub use self::time::{Instant, local_time, now, processor_time};

static LOCALE: OnceLock<String> = OnceLock::new();

pub fn set_locale(locale: String) {
    LOCALE.get_or_init(|| locale);
}

pub fn locale() -> Option<String> {
    LOCALE.get().cloned()
}

pub fn random() -> u64 {
    u64::from(page::random_bits()) << 32 | u64::from(page::random_bits())
}

/// The page stores what is saved under this folder.
pub fn data_folder() -> PathBuf {
    "/home".into()
}

/// The page puts a picked or dropped file here while it is being opened.
pub fn downloads_folder() -> PathBuf {
    "/opened".into()
}
