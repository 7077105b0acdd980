//! A network, with the senses that feed it.

use serde::{Deserialize, Serialize};

use super::network::Network;
use super::senses::{Census, Senses};
use crate::problem::Problem;
use crate::rules::Rng;
use crate::search::Budget;
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::model::Model;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Valuer {
    pub(super) senses: Senses,
    pub(super) network: Network,
}

impl Valuer {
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
            match survey_one_game(&mut explorer, &mut census) {
                Ok(length) => (games, moves) = (games + 1, moves + length),
                Err(Halt::OutOfBudget) => break,
                Err(Halt::Fault(problem)) => return Err(problem),
            }
        }
        let senses = census.senses();
        let network = Network::random(senses.len(), players.into(), rng);
        Ok((Self { senses, network }, moves as f32 / games.max(1) as f32))
    }
}

/// Adds the positions of one random game. Returns how many moves it had.
fn survey_one_game(explorer: &mut Explorer, census: &mut Census) -> Result<usize, Halt> {
    const MAX_MOVES: usize = 400;
    let mut state = explorer.model.any_opening(explorer.rng)?;
    for number in 0..MAX_MOVES {
        census.add(&state);
        let Some(action) = explorer.random_move(&state) else { return Ok(number) };
        explorer.play(&mut state, action)?;
    }
    Ok(MAX_MOVES)
}
