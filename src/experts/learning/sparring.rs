//! Quick games between two ways of thinking, to see which is stronger.

use std::sync::Arc;
use std::time::Duration;

use crate::content::Bundle;
use crate::experts::registry::lookahead_for;
use crate::model::{Finish, MAX_PLAYERS, Player};
use crate::problem::Problem;
use crate::referee::{Lookahead, Referee, Stop};
use crate::rules::{Rng, State};
use crate::search::general::{LONGEST_GAME, Learned, Model, Thinker};
use crate::search::{Budget, Strength};

pub(super) struct Bout<'a> {
    pub bundle: &'a Arc<Bundle>,
    /// What the challenger and the holder know.
    pub sides: [Option<Learned>; 2],
    pub move_time: Duration,
}

/// The challenger's.
#[derive(Clone, Copy, Default)]
pub(super) struct Points {
    pub won: f64,
    pub games: usize,
}

impl Bout<'_> {
    /// Plays until `budget` is spent. The sides take every other seat, and change places after each game.
    pub fn play(&self, budget: &Budget, rng: &mut Rng) -> Result<Points, Problem> {
        let side = |side: usize| [(); MAX_PLAYERS].map(|()| Thinker::knowing(self.sides[side].clone()));
        let (mut thinkers, mut points, first) = ([side(0), side(1)], Points::default(), rng.below(2));
        let mut model = None;
        loop {
            let side_of = |player: Player| (player.index() + points.games + first) % 2;
            let mut referee = start(self.bundle, rng.next_u64())?;
            let model = match &mut model {
                Some(model) => model,
                None => model.insert(model_of(&referee)?),
            };
            thinkers.iter_mut().flatten().for_each(Thinker::forget_positions);
            for _ in 0..LONGEST_GAME {
                if budget.left() == 0.0 {
                    return Ok(points);
                }
                model.follow(&referee)?;
                if model.has_secrets(referee.state()) && model.guess_hastily(rng).is_err() {
                    model.recover();
                }
                let (state, time) = (referee.state(), &mut Budget::time(self.move_time));
                let thinker = &mut thinkers[side_of(state.player())][state.player().index()];
                let Some(decision) = thinker.choose(model, state, Strength::Master, time, rng) else { break };
                match decision.fault {
                    // It may come from a wrong guess at the secrets, and then no game need meet it.
                    Some(_) if model.has_secrets(state) => model.recover(),
                    Some(fault) => return Err(fault),
                    None => {}
                }
                if let Err(Stop::Fault(problem)) = referee.apply(state.now, decision.action) {
                    return Err(problem);
                }
            }
            points.won += share_of(referee.state(), |player| side_of(player) == 0);
            points.games += 1;
        }
    }
}

pub(super) fn start(bundle: &Arc<Bundle>, seed: u64) -> Result<Referee, Problem> {
    Referee::start(bundle.clone(), seed).map_err(|mut problems| problems.remove(0))
}

pub(super) fn model_of(referee: &Referee) -> Result<Lookahead, Problem> {
    lookahead_for(referee).unwrap_or_else(|| Err(Problem::error("this is no board game")))
}

/// How much of the game those players took, of all that was won or drawn.
fn share_of(state: &State, is_ours: impl Fn(Player) -> bool) -> f64 {
    let has_part = |&player: &Player| {
        state.outcome.as_ref().is_none_or(|outcome| outcome.finish_of(player) != Finish::Lost)
    };
    let parts: Vec<_> = Player::all(state.turn.players()).filter(has_part).collect();
    if parts.is_empty() {
        return 0.5;
    }
    parts.iter().filter(|&&player| is_ours(player)).count() as f64 / parts.len() as f64
}
