use crate::level::Keys;

/// How far a link may wander.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    pub max_turns: u8,
    /// Whether it may run just outside the board.
    pub ring: bool,
}

impl Reach {
    pub const KEYS: [&str; 2] = ["max_turns", "ring"];

    pub fn read(keys: &mut Keys) -> Self {
        let [max_turns, ring] = Self::KEYS;
        Self {
            max_turns: keys.integer(max_turns, 0..=4).unwrap_or(2),
            ring: keys.boolean(ring).unwrap_or(true),
        }
    }
}
