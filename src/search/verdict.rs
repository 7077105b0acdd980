/// What a solver found out about a game for one player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<Move> {
    /// With the moves that win, in order.
    Solvable(Vec<Move>),
    Unsolvable,
    /// The budget ran out.
    Unknown,
}

impl<Move> Verdict<Move> {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solvable(_) => "solvable",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
        }
    }
}
