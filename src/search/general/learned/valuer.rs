//! A network, with the senses that feed it.

use serde::{Deserialize, Serialize};

use super::network::Network;
use super::senses::{Mirror, Senses};
use super::survey::{has_regular_moves, take_census};
use super::symmetry::Symmetry;
use crate::problem::Problem;
use crate::rules::Rng;
use crate::search::Budget;
use crate::search::general::explorer::Explorer;
use crate::search::general::model::Model;

/// The shares of the time for random games that show what there is to see, and whether moves can be foreseen. The
/// rest is for finding symmetries.
const CENSUS_SHARE: f32 = 0.4;
const REGULARITY_SHARE: f32 = 0.15;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Valuer {
    pub(super) senses: Senses,
    pub(super) network: Network,
    /// See [`Foresight`](super::foresight::Foresight). Then the network also has to tell where a game has ended.
    pub(super) has_foresight: bool,
    /// They are for practice only, so a file does not keep them.
    pub(super) symmetries: Vec<Symmetry>,
}

impl Valuer {
    /// One that knows nothing yet. It watches random games for as long as `budget` lasts, and comes with their mean
    /// length.
    pub fn blank(
        model: &mut dyn Model,
        players: u8,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Result<(Self, f32), Problem> {
        let left = budget.left();
        let (senses, game_length) =
            budget.lend(CENSUS_SHARE * left, |part| take_census(&mut Explorer::new(model, part, rng)))?;
        let network = Network::random(senses.len(), players.into(), rng);
        let blank = Self { senses, network, has_foresight: false, symmetries: Vec::new() };
        let has_foresight = budget.lend(REGULARITY_SHARE * left, |part| {
            has_regular_moves(&mut Explorer::new(model, part, rng), &blank)
        })?;
        let symmetries = Symmetry::all(&mut Explorer::new(model, budget, rng))?;
        Ok((Self { has_foresight, symmetries, ..blank }, game_length))
    }

    /// It takes over the senses and the network of one that has learned the same game.
    pub fn go_on_from(&mut self, former: &Self) {
        (self.senses, self.network) = (former.senses.clone(), former.network.clone());
    }

    pub(super) fn mirrors(&self) -> Vec<Mirror> {
        self.symmetries.iter().map(|symmetry| self.senses.mirror(symmetry)).collect()
    }

    /// Whether it foresees moves, and how many symmetries it knows.
    #[cfg(test)]
    pub fn shortcuts(&self) -> (bool, usize) {
        (self.has_foresight, self.symmetries.len())
    }
}
