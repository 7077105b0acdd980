//! A wrong pair in a lesson.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Action, Board, Face, Refusal};

const MOST_CHARS: usize = 100;

/// What two tiles showed that do not belong together, in alphabetical order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "(String, String)")]
pub struct Mistake(String, String);

impl Mistake {
    /// Of one game.
    pub const MOST_KEPT: usize = 500;

    /// `None` unless both faces were in sight and one had words. A right pair with no link is no mistake.
    pub fn of(board: &Board, action: Action, refusal: &Refusal) -> Option<Self> {
        let (Action::Match(first, second), Refusal::DifferentKinds | Refusal::NotAlike) = (action, refusal)
        else {
            return None;
        };
        let faces = [board.tile(first)?.visible_face()?, board.tile(second)?.visible_face()?];
        let has_words = faces.iter().any(|face| matches!(face, Face::Text(_)));
        let [one, other] = faces.map(|face| match face {
            Face::Text(text) => text.english().to_owned(),
            Face::Picture(picture) => picture.path.to_string(),
            Face::Theme(kind) => format!("#{kind}"),
        });
        has_words.then(|| (one, other).into())
    }
}

impl From<(String, String)> for Mistake {
    fn from(sides: (String, String)) -> Self {
        let mut sides =
            <[String; 2]>::from(sides).map(|side| side.chars().take(MOST_CHARS).collect::<String>());
        sides.sort();
        let [one, other] = sides;
        Self(one, other)
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} ≠ {}", self.0, self.1)
    }
}
