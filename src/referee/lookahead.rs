//! A second copy of a whole game's scripts, in which search makes its moves.

use std::sync::Arc;

use super::Referee;
use super::simulation::Simulation;
use crate::problem::Problem;
use crate::rules::scripted::{EVALUATE, GUESS, ScriptedGame};
use crate::rules::{Action, Call, DealLog, Players, Rng, State};
use crate::script;
use crate::search::general::Model;

/// It has a Lua state and an instruction budget of its own, so nothing that happens in it can reach
/// the live game.
pub struct Lookahead {
    simulation: Simulation,
    game: ScriptedGame,
}

impl Lookahead {
    /// `game` is the rules of the referee's level.
    pub fn of(referee: &Referee, game: &ScriptedGame) -> Result<Self, Problem> {
        let mut loaded =
            script::load(&referee.bundle, referee.seed).map_err(|mut problems| problems.remove(0))?;
        loaded.hooks.begin_search();
        let simulation = Simulation::start(loaded, referee.seed, &referee.dealt, DealLog::default())?;
        Ok(Self { simulation, game: game.clone() })
    }
}

impl Model for Lookahead {
    fn moves(&self, state: &State) -> Arc<[Action]> {
        if state.is_over() {
            return Arc::default();
        }
        if let Some(question) = state.question() {
            return (1..=question.choices.len() as u8).map(Action::Answer).collect();
        }
        if state.barred.is_empty() {
            return state.listed_moves.clone();
        }
        state.listed_moves.iter().copied().filter(|action| !state.barred.contains_key(action)).collect()
    }

    fn play(&mut self, state: &mut State, action: Action) -> Result<(), Problem> {
        self.simulation.try_out(state, action, true)
    }

    fn glance(&mut self, state: &mut State, action: Action) -> Result<(), Problem> {
        self.simulation.try_out(state, action, self.game.reads_move_list)
    }

    fn has_opponent(&self) -> bool {
        self.simulation.level.traits().players == Players::Two
    }

    fn has_evaluation(&self) -> bool {
        self.simulation.hooks.has(EVALUATE)
    }

    fn evaluate(&mut self, state: &State) -> Result<f64, Problem> {
        Ok(self.simulation.hooks.evaluate(state)?.unwrap_or(state.score as f64))
    }

    fn has_secrets(&self, state: &State) -> bool {
        self.game.has_secrets(state)
    }

    fn imagine(&mut self, state: &State, rng: &mut Rng) -> Result<State, Problem> {
        let mut imagined = self.game.without_secrets(state, rng);
        if state.vars.has_hidden() {
            self.simulation.hooks.notify(&Call::bare(GUESS), &mut imagined)?;
        }
        Ok(imagined)
    }

    fn suggest(&mut self, state: &State) -> Result<Option<Action>, Problem> {
        if state.question().is_some() {
            return Ok(None);
        }
        Ok(self.simulation.hooks.suggest(state)?.filter(|action| !state.barred.contains_key(action)))
    }

    fn key(&self, state: &State) -> u64 {
        self.game.position_key(state)
    }

    fn instructions(&self) -> u64 {
        self.simulation.hooks.spent()
    }
}
