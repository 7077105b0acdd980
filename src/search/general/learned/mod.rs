//! What a computer learns about a game by playing it against itself: how to judge a position.

mod judge;
mod network;
mod practice;
mod senses;
mod trainer;

use serde::{Deserialize, Serialize};

pub(super) use self::judge::Judge;
use self::network::Network;
use self::senses::{Census, Sense, Senses};
pub use self::trainer::Trainer;
use super::explorer::{Explorer, Halt};
use super::model::Model;
use crate::problem::Problem;
use crate::rules::Rng;
use crate::search::Budget;

/// How a search uses the judge. Games between the two ways decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reliance {
    /// It makes no playouts.
    Alone,
    WithPlayouts,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Learned {
    senses: Senses,
    network: Network,
    pub reliance: Reliance,
}

/// A [`Learned`] as a file has it, with each weight rounded to a byte.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stored {
    players: usize,
    reliance: Reliance,
    senses: Vec<(Sense, f32)>,
    weights: String,
}

impl Learned {
    /// One that knows nothing yet. Random games show what there is to see, for as long as `budget` lasts. It
    /// comes with the mean length of those.
    pub fn blank(
        model: &mut dyn Model,
        players: u8,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Result<(Self, f32), Problem> {
        const MAX_GAMES: usize = 3000;
        let (mut explorer, mut census) = (Explorer::new(model, budget, rng), Census::default());
        let (mut games, mut moves) = (0, 0);
        while games < MAX_GAMES {
            match practice::survey_one_game(&mut explorer, &mut census) {
                Ok(length) => (games, moves) = (games + 1, moves + length),
                Err(Halt::OutOfBudget) => break,
                Err(Halt::Fault(problem)) => return Err(problem),
            }
        }
        let senses = census.senses();
        let network = Network::random(senses.len(), players.into(), rng);
        Ok((Self { senses, network, reliance: Reliance::Alone }, moves as f32 / games.max(1) as f32))
    }

    pub fn relying(&self, reliance: Reliance) -> Self {
        Self { reliance, ..self.clone() }
    }

    pub fn store(&self) -> Stored {
        let (players, senses) = (self.network.players(), self.senses.clone().into());
        Stored { players, reliance: self.reliance, senses, weights: self.network.to_text() }
    }
}

impl Stored {
    pub fn is_whole(&self) -> bool {
        self.load(self.players as u8).is_some()
    }

    /// `None` if it is damaged, or not for that many players.
    pub fn load(&self, players: u8) -> Option<Learned> {
        let senses = Senses::from(self.senses.clone());
        let network = Network::from_text(&self.weights, senses.len(), self.players)?;
        (self.players == usize::from(players)).then_some(Learned { senses, network, reliance: self.reliance })
    }
}
