//! Puzzles, in which one side must force five within a number of moves.

use super::engine::forcing::{Attack, Prover};
use super::query::{Query, cell};
use super::thinker::Thinker;
use crate::model::{Cell, Side};
use crate::rules::Rng;
use crate::search::{Budget, Strength};

/// The first move of the shortest chain of threes and fours that wins within `moves`.
pub fn winning_move(query: &Query, moves: u32, budget: &mut Budget) -> Option<Cell> {
    let (mut position, _) = query.for_engine()?;
    Some(cell(Prover::new(Attack::FoursAndThrees).shortest(&mut position, moves, budget)?.first))
}

/// How many moves that chain takes, the five included.
pub fn moves_to_win(query: &Query, at_most: u32, budget: &mut Budget) -> Option<u32> {
    let (mut position, _) = query.for_engine()?;
    Some(Prover::new(Attack::FoursAndThrees).shortest(&mut position, at_most, budget)?.moves)
}

impl Thinker {
    /// Whether `attacker` can no longer force five within `moves` more of its own: no chain of threes
    /// and fours does, and the full search finds no quiet win either. False where it cannot tell.
    pub fn is_win_gone(&mut self, query: &Query, attacker: Side, moves: u32, budget: &mut Budget) -> bool {
        if query.to_move != attacker {
            // One defence that holds is enough.
            let rng = &mut Rng::for_search(0);
            let defence = budget.lend(0.25, |part| self.choose(query, Strength::Master, part, rng));
            let Some(defence) = defence else { return true };
            let after = query.after(defence);
            let defender_has_won = query.lines.winning_line(&after.board, defence).is_some();
            return defender_has_won || self.is_win_gone(&after, attacker, moves, budget);
        }
        let Some((mut position, allowed)) = query.for_engine() else { return false };
        if winning_move(query, moves, budget).is_some() || budget.is_spent() {
            return false;
        }
        let found = budget.lend(0.1, |part| self.engine.assess(&mut position, &allowed, part));
        found.and_then(|choice| choice.moves_to_win()).is_none_or(|needed| needed > moves)
    }
}
