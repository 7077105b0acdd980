//! The host on Linux, macOS and Windows.

pub mod disk;
mod drafts;
pub mod fonts;
pub mod jobs;
pub mod net;
pub mod priority;

use std::path::PathBuf;
use std::time::Duration;
pub use std::time::Instant;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

pub use self::drafts::clear_abandoned_drafts;

/// The date and time of day.
pub fn now() -> Timestamp {
    Timestamp::now()
}

/// What the player's own calendar and clock showed at a Unix time.
pub fn local_time(unix_seconds: i64) -> DateTime {
    TimeZone::system().to_datetime(Timestamp::from_second(unix_seconds).unwrap_or_default())
}

/// How long this thread has been running. It stands still while the machine is busy with other
/// programs or is suspended, and it costs far more to read than an [`Instant`].
pub fn processor_time() -> Duration {
    cpu_time::ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}

/// A number that nobody can guess. It is for seeds, secrets and file names, never for rules.
pub fn random() -> u64 {
    getrandom::u64().expect("every system that the game runs on gives random numbers")
}

/// The player's language and region, as in `zh-CN`.
pub fn locale() -> Option<String> {
    sys_locale::get_locale()
}

/// Where the player's data is kept: `LIANLIAN_HOME`, else the system's data folder, else `.lianlian` here.
pub fn data_folder() -> PathBuf {
    let chosen = std::env::var_os("LIANLIAN_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    let usual = || Some(directories::BaseDirs::new()?.data_dir().join("lianlian"));
    chosen.or_else(usual).unwrap_or_else(|| ".lianlian".into())
}

/// Where a file that the player was sent is likely to be.
pub fn downloads_folder() -> PathBuf {
    let downloads = directories::UserDirs::new().and_then(|user| user.download_dir().map(PathBuf::from));
    downloads.filter(|folder| folder.is_dir()).or_else(|| std::env::current_dir().ok()).unwrap_or_default()
}
