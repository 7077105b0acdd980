//! What a computer learns about a game by playing it against itself: how to judge a position, and which moves its
//! playouts should prefer.

mod adam;
mod appraiser;
mod foresight;
mod network;
mod practice;
mod row;
mod senses;
mod survey;
mod symmetry;
mod trainer;
mod valuer;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(super) use self::appraiser::Appraiser;
use self::network::Network;
use self::senses::{Sense, Senses};
pub use self::trainer::Trainer;
pub use self::valuer::Valuer;
use super::judge::Reliance;
use super::monte_carlo::Instincts;

/// It has only the parts that made the computer stronger.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Learned {
    pub judge: Option<(Arc<Valuer>, Reliance)>,
    pub instincts: Option<Arc<Instincts>>,
}

/// A [`Learned`] as a file has it, with each weight rounded to a byte.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stored {
    players: u8,
    judge: Option<StoredJudge>,
    instincts: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredJudge {
    reliance: Reliance,
    #[serde(default)]
    has_foresight: bool,
    senses: Vec<(Sense, f32)>,
    weights: String,
}

impl Learned {
    pub fn store(&self, players: u8) -> Stored {
        let judge = self.judge.as_ref().map(|(valuer, reliance)| StoredJudge {
            reliance: *reliance,
            has_foresight: valuer.has_foresight,
            senses: valuer.senses.clone().into(),
            weights: valuer.network.to_text(),
        });
        Stored { players, judge, instincts: self.instincts.as_ref().map(|instincts| instincts.to_text()) }
    }
}

impl Stored {
    pub fn is_whole(&self) -> bool {
        self.load(self.players).is_some()
    }

    /// `None` if it is damaged, or not for that many players.
    pub fn load(&self, players: u8) -> Option<Learned> {
        let mut learned = Learned { judge: None, instincts: None };
        if let Some(StoredJudge { reliance, has_foresight, senses, weights }) = &self.judge {
            let senses = Senses::from(senses.clone());
            let network = Network::from_text(weights, senses.len(), self.players.into())?;
            learned.judge = Some((
                Arc::new(Valuer { senses, network, has_foresight: *has_foresight, symmetries: Vec::new() }),
                *reliance,
            ));
        }
        if let Some(text) = &self.instincts {
            learned.instincts = Some(Arc::new(Instincts::from_text(text)?));
        }
        (self.players == players && (learned.judge.is_some() || learned.instincts.is_some()))
            .then_some(learned)
    }
}
