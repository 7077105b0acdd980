//! How a game is listed.

/// What tells one game of a file from the others. Any of it may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    /// The players, or the name of a room.
    pub title: String,
    pub event: String,
    pub date: String,
    pub result: String,
}

/// The two names with a dash between them, or nothing if neither is known.
pub(super) fn versus(players: [Option<&str>; 2]) -> String {
    let names = players.map(|name| name.unwrap_or("?"));
    if players == [None; 2] { String::new() } else { names.join(" – ") }
}
