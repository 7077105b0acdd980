use std::fmt;
use std::io::Write;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::ButtonId;

/// The `choice` of a move: a whole number, or one word of up to 24 bytes. It is stored in place so that an
/// action can be copied.
///
/// ```
/// use lianlian::MoveChoice;
///
/// assert_eq!("queen".parse::<MoveChoice>()?.as_str(), "queen");
/// assert_eq!("7".parse::<MoveChoice>()?.as_number(), Some(7));
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct MoveChoice {
    spelling: ButtonId,
    /// A script gets back what it gave, so the word "7" is not the number 7.
    is_number: bool,
}

impl MoveChoice {
    /// The most choices that one move may have.
    pub(crate) const MAX_FOR_A_MOVE: usize = 36;
    pub(crate) const SHAPE: &str = "a choice is a whole number, or one word of letters, digits, `_` and `-` within the limit of 24 bytes";

    pub(crate) fn word(word: &str) -> Option<Self> {
        Some(Self { spelling: word.parse().ok()?, is_number: false })
    }

    /// The word, or the digits of the number.
    pub fn as_str(&self) -> &str {
        self.spelling.as_str()
    }

    /// `None` for a word.
    pub fn as_number(&self) -> Option<i64> {
        self.as_str().parse().ok().filter(|_| self.is_number)
    }
}

impl From<i64> for MoveChoice {
    fn from(number: i64) -> Self {
        let mut digits = [0; ButtonId::MAX_BYTES];
        write!(&mut digits[..], "{number}").expect("a number has at most 20 characters");
        Self { spelling: ButtonId::of_padded(digits), is_number: true }
    }
}

/// Digits are read as a number.
impl FromStr for MoveChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<i64>()
            .ok()
            .map(Self::from)
            .or_else(|| Self::word(text))
            .ok_or_else(|| Self::SHAPE.into())
    }
}

impl fmt::Display for MoveChoice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.as_str())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Stored {
    Number(i64),
    Word(String),
}

impl From<MoveChoice> for Stored {
    fn from(choice: MoveChoice) -> Self {
        choice.as_number().map_or_else(|| Self::Word(choice.as_str().into()), Self::Number)
    }
}

impl TryFrom<Stored> for MoveChoice {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        match stored {
            Stored::Number(number) => Ok(number.into()),
            Stored::Word(word) => Self::word(&word).ok_or(Self::SHAPE),
        }
    }
}
