//! How a game describes itself. Code outside the rules asks this, and never which game it has.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    pub players: Players,
    pub look: Look,
    pub gestures: Gestures,
    /// Whether the score is worth showing and ranking by.
    pub has_score: bool,
    pub can_shuffle: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Players {
    One,
    Two,
}

/// How the board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Tiles on a plain plate.
    Tiles,
    /// Stones on the crossings of lines.
    Stones,
    /// Pieces inside the squares of a grid.
    Squares,
}

/// What the player does to make a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gestures {
    /// Picks two tiles.
    Pairs,
    /// Picks one point.
    Points,
    /// Whatever the list of legal moves calls for: a click, a drag, a direction or a button.
    Listed,
}
