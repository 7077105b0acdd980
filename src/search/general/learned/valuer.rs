//! A network, with the senses that feed it.

use serde::{Deserialize, Serialize};

use super::network::Network;
use super::senses::{Mirror, Senses};
use super::symmetry::Symmetry;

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
