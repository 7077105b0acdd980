//! How far the saving of the player's files has come.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// Every change has reached the disk, or the browser's database.
    #[default]
    Saved,
    /// Only a browser answers later.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    UnderWay,
    /// Some changes exist only in memory.
    Failed(Cause),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Full,
    /// In the system's words.
    Other(String),
}

/// The system's words for an error, as in "Connection refused (os error 111)", without the number.
pub fn without_error_number(words: &str) -> &str {
    words.split_once(" (os error").map_or(words, |(cause, _)| cause)
}
