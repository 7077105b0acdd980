/// How far a link may wander.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    pub max_turns: u8,
    /// Whether it may run just outside the board.
    pub ring: bool,
}
