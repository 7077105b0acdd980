//! How a game describes itself. Code outside the rules asks this, and never which game it has.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Traits {
    pub players: u8,
    /// The strength, from 1 to 5, at which the level wants the computer in every seat but the first.
    pub opponent: Option<u8>,
    pub look: Look,
    pub gestures: Gestures,
    /// Whether the score is worth showing and ranking by.
    pub has_score: bool,
    /// Whether each of several players has a score.
    pub has_scores: bool,
    /// Whether some tiles may be seen by only some of its players, or by none.
    pub has_secrets: bool,
    /// Whether it is a puzzle with no chance in it, in which a shorter solution is a better one.
    pub counts_moves: bool,
    pub can_shuffle: bool,
    /// What a match scores unless a script says otherwise.
    pub pair_points: i64,
}

impl Traits {
    pub fn is_solo(self) -> bool {
        self.players == 1
    }

    pub fn ranking(self) -> Ranking {
        if self.has_score {
            Ranking::Score
        } else if self.counts_moves {
            Ranking::Moves
        } else {
            Ranking::Time
        }
    }
}

/// What makes one win better than another. The shorter time decides between equals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ranking {
    Score,
    Moves,
    Time,
}

/// How the board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    /// Tiles on a plain plate.
    Tiles,
    /// Stones on the crossings of lines.
    Stones,
    /// Pieces inside the squares of a grid.
    Squares,
    /// Playing cards on a cloth.
    Cards,
}

/// What the player does to make a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gestures {
    /// Picks two tiles.
    Pairs,
    /// Picks one point.
    Points,
    /// Whatever the list of legal moves calls for: a click, a drag, a direction or a button.
    Listed,
}
