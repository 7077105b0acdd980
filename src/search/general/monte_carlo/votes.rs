//! Adds up what several searchers have found about one position. Each has a tree of its own.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::model::Action;
use crate::search::general::ranking::{Prospect, Ranking};

/// What one searcher thinks of one move.
#[derive(Clone, Copy)]
pub(super) struct Vote {
    pub action: Action,
    pub visits: u32,
    pub worth: f32,
    pub is_proved: bool,
}

/// By searcher, the key of the position that it last spoke of, and what it said.
type Papers = Vec<Option<(u64, Vec<Vote>)>>;

#[derive(Default)]
pub(in crate::search::general) struct Ballot(Mutex<Papers>);

impl Ballot {
    fn papers(&self) -> MutexGuard<'_, Papers> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn clear(&self) {
        self.papers().clear();
    }

    pub(super) fn cast(&self, voter: usize, position: u64, votes: Vec<Vote>) {
        let mut papers = self.papers();
        if papers.len() <= voter {
            papers.resize_with(voter + 1, || None);
        }
        papers[voter] = Some((position, votes));
    }

    /// Puts first a move that is proved to win, and otherwise the one that was tried most.
    pub(super) fn count(&self, position: u64, ranking: &mut Ranking) {
        const PROVED: f64 = 1e10;
        let mut sums = FxHashMap::<Action, Vote>::default();
        let papers = self.papers();
        for vote in
            papers.iter().flatten().filter(|(about, _)| *about == position).flat_map(|(_, votes)| votes)
        {
            let sum = sums.entry(vote.action).or_insert(Vote { visits: 0, ..*vote });
            if vote.is_proved || !sum.is_proved && vote.visits > sum.visits {
                (sum.worth, sum.is_proved) = (vote.worth, vote.is_proved);
            }
            sum.visits += vote.visits;
        }
        let merit = |vote: &Vote| {
            let proved = match (vote.is_proved, vote.worth) {
                (true, 1.0) => PROVED,
                (true, 0.0) => -PROVED,
                _ => 0.0,
            };
            proved + f64::from(vote.visits) + f64::from(vote.worth)
        };
        let merits: Vec<f64> =
            ranking.moves.iter().map(|action| sums.get(action).map_or(0.0, merit)).collect();
        ranking.sort_by_values(&merits);
        ranking.prospect = match ranking.moves.first().and_then(|best| sums.get(best)) {
            None => Prospect::Open(0.0),
            Some(Vote { is_proved: true, worth: 1.0, .. }) => Prospect::Win,
            Some(Vote { is_proved: true, worth: 0.0, .. }) => Prospect::Loss,
            Some(best) => Prospect::Open(f64::from(2.0 * best.worth - 1.0)),
        };
    }
}
