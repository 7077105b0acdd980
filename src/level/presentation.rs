//! All that the screens know of a level. It is plain data, and holds no rule and no secret.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Colours, Decor, MoveChoices, Names, RuleNote, Rulebook, SideNames, Traits};
use crate::model::{Face, Millis, Status};
use crate::text::Text;

const MOST_ASSISTED_STARS: usize = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Presentation {
    pub name: Text,
    pub description: Text,
    pub rules: Rulebook,
    pub traits: Traits,
    /// How many may play it. `traits` has the count of this game.
    pub player_counts: RangeInclusive<u8>,
    /// Where its rules differ from the game's usual ones.
    pub notes: Vec<RuleNote>,
    /// The names of those that are stacked on it.
    pub modifiers: Vec<Text>,
    /// Score thresholds, rising.
    pub stars: Vec<i64>,
    /// As the game begins. Scripts may change them.
    pub time_limit: Option<Millis>,
    pub move_limit: Option<u32>,
    /// Whether the opening lets the seats trade players.
    pub may_trade_sides: bool,
    pub theme: Option<String>,
    /// The name of the scenery behind the board.
    pub backdrop: Option<String>,
    pub colours: Colours,
    pub decor: Decor,
    pub sides: SideNames,
    pub choices: MoveChoices,
    #[serde(default)]
    pub names: Names,
    /// By player, the face of its pieces.
    pub pieces: Vec<Option<Face>>,
}

impl Presentation {
    /// Whether links may not run outside the board.
    pub fn is_fenced(&self) -> bool {
        self.notes.contains(&RuleNote::Fenced)
    }

    /// Whether the level's own computer is to be beaten within a limit of moves.
    pub fn is_puzzle(&self) -> bool {
        self.traits.opponent.is_some() && self.move_limit.is_some()
    }

    /// The thresholds of the stars that a win can be given: none with modifiers, and fewer with help.
    pub fn stars_on_offer(&self, assisted: bool) -> &[i64] {
        match assisted {
            _ if !self.modifiers.is_empty() => &[],
            true => &self.stars[..self.stars.len().min(MOST_ASSISTED_STARS)],
            false => &self.stars,
        }
    }

    /// As [`Presentation::stars_earned`], less those that are not on offer.
    pub fn stars_kept(&self, status: Status, score: i64, assisted: bool) -> usize {
        self.stars_earned(status, score).min(self.stars_on_offer(assisted).len())
    }

    /// Only a win earns stars.
    pub fn stars_earned(&self, status: Status, score: i64) -> usize {
        let reached = self.stars.iter().filter(|&&threshold| score >= threshold);
        if status == Status::Won { reached.count() } else { 0 }
    }
}
