//! Answers questions with whichever of the players suits the strength and the rules.

use super::assessment::{Assessment, Standing};
use super::counting;
use super::engine::forcing::{Attack, Prover};
use super::engine::grid::Point;
use super::engine::model::SCORE_UNIT;
use super::engine::position::Position;
use super::engine::root::Engine;
use super::engine::threat::Threat;
use super::query::{Query, cell};
use crate::games::gomoku::Rule;
use crate::model::Cell;
use crate::rules::Rng;
use crate::search::Budget;
use crate::search::Strength;

/// Keeps what it learns, so one thinker should serve a whole game.
pub struct Thinker {
    pub(super) engine: Engine,
}

impl Thinker {
    /// A thinker whose memory of positions takes at most `table_bytes`.
    pub fn new(table_bytes: usize) -> Thinker {
        Thinker { engine: Engine::new(table_bytes) }
    }

    /// Builds every rule's tables now, where otherwise the first move under a rule builds its own.
    pub fn prepare() {
        Rule::NAMED.into_iter().for_each(|(_, rule)| drop(Position::new(rule, 0, 0, &[])));
    }

    /// One of the allowed points, or None if there are none. `rng` varies the weaker strengths' play.
    pub fn choose(
        &mut self,
        query: &Query,
        strength: Strength,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Option<Cell> {
        if strength == Strength::Beginner {
            return counting::beginner_move(query, rng);
        }
        let Some((mut position, allowed)) = query.for_engine() else {
            return counting::search(query, strength.number().into(), budget).map(|found| found.best);
        };
        let point = match strength {
            Strength::Casual => glance(&position, &allowed, rng),
            _ => query.moves_left.and_then(|moves| {
                let win = budget.lend(0.7, |part| {
                    Prover::new(Attack::FoursAndThrees).shortest(&mut position, moves, part)
                });
                win.map(|win| win.first).filter(|first| allowed.contains(first))
            }),
        };
        point.or_else(|| Some(self.engine.choose(&mut position, &allowed, budget)?.point)).map(cell)
    }

    /// The best allowed point and how the position stands.
    pub fn assess(&mut self, query: &Query, budget: &mut Budget) -> Option<Assessment> {
        let Some((mut position, allowed)) = query.for_engine() else {
            return counting::search(query, 3, budget);
        };
        let choice = self.engine.assess(&mut position, &allowed, budget)?;
        let standing = match choice {
            _ if choice.is_win() => Standing::Win,
            _ if choice.is_loss() => Standing::Loss,
            _ => Standing::Open((choice.score as f32 / SCORE_UNIT / 2.0).tanh()),
        };
        Some(Assessment { best: cell(choice.point), standing })
    }
}

/// One of the few moves that look best at first sight. It answers threes and fours, but no deeper threat.
fn glance(position: &Position, allowed: &[Point], rng: &mut Rng) -> Option<Point> {
    if position.sure_win().is_some_and(|plies| plies <= 3) {
        return None;
    }
    let (me, mut moves) = (position.to_move, Vec::new());
    if position.must_block() || position.tally(me.other()).has_unstoppable() {
        position.add_moves(&mut moves);
    } else {
        moves.extend(position.candidates().iter(position.rows));
    }
    moves.retain(|point| allowed.contains(point));
    position.sort_by_prior(&mut moves);
    let obvious = moves.first().is_some_and(|&first| position.threat(first, me) >= Threat::FourThree);
    moves.get(if obvious { 0 } else { rng.below(moves.len().min(4)) }).copied()
}
