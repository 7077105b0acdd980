//! A second copy of a whole game's scripts, in which search makes its moves.

mod worlds;

use std::sync::Arc;

use super::Referee;
use super::simulation::Simulation;
use crate::content::Bundle;
use crate::games::scripted::{EVALUATE, GUESS, ScriptedGame, ScriptedState};
use crate::model::Action;
use crate::problem::Problem;
use crate::rules::{Call, DealLog, Hooks, Rng, State};
use crate::script::{self, Loaded};
use crate::search::general::Model;

/// It has a Lua state and an instruction budget of its own, so nothing that happens in it can reach
/// the live game.
pub struct Lookahead {
    /// The scripts as the game loaded them, and then those of each made-up world. A state is played
    /// in the one that its `vars.world` names. See `worlds.rs`.
    worlds: Vec<Simulation>,
    game: ScriptedGame,
}

impl Lookahead {
    /// `game` is the rules of the referee's level.
    pub fn of(referee: &Referee, game: &ScriptedGame) -> Result<Self, Problem> {
        let start = |loaded: Result<Loaded, Vec<Problem>>| {
            let mut loaded = loaded.map_err(|mut problems| problems.remove(0))?;
            loaded.hooks.begin_search();
            let dealt = loaded.level.start.board.dealt_as(&loaded.level.start.board);
            Simulation::start(loaded, referee.seed, &dealt, DealLog::default())
        };
        let loaded = script::load(&referee.bundle_for_search(), referee.seed);
        let drew = loaded.as_ref().is_ok_and(|loaded| loaded.drew_from_seed);
        let mut worlds = vec![start(loaded)?];
        if drew {
            script::quietly(|| {
                for draws in worlds::made_up(referee)? {
                    worlds.push(start(
                        script::load_drawing(&referee.bundle_for_search(), draws).map(|(loaded, _)| loaded),
                    )?);
                }
                Ok::<(), Problem>(())
            })?;
        }
        Ok(Self { worlds, game: game.clone() })
    }

    fn world_of(&mut self, state: &State) -> &mut Simulation {
        &mut self.worlds[ScriptedState::of(state).vars.world]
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
            return ScriptedState::of(state).listed_moves.clone();
        }
        ScriptedState::of(state)
            .listed_moves
            .iter()
            .copied()
            .filter(|action| !state.barred.contains_key(action))
            .collect()
    }

    fn play(&mut self, state: &mut State, action: Action) -> Result<(), Problem> {
        self.world_of(state).try_out(state, action, true)
    }

    fn glance(&mut self, state: &mut State, action: Action) -> Result<(), Problem> {
        let lists_moves = self.game.reads_move_list;
        self.world_of(state).try_out(state, action, lists_moves)
    }

    fn has_opponent(&self) -> bool {
        !self.worlds[0].level.traits.is_solo()
    }

    fn has_evaluation(&self) -> bool {
        self.worlds[0].hooks.has(EVALUATE)
    }

    fn evaluate(&mut self, state: &State) -> Result<f64, Problem> {
        Ok(self.world_of(state).hooks.evaluate(state)?.unwrap_or(state.score as f64))
    }

    fn has_secrets(&self, state: &State) -> bool {
        self.worlds.len() > 1 || self.game.has_secrets(state)
    }

    fn imagine(&mut self, state: &State, rng: &mut Rng) -> Result<State, Problem> {
        let mut imagined = self.game.without_secrets(state, rng);
        if self.worlds.len() > 1 {
            ScriptedState::change(&mut imagined, |own| own.vars.world = 1 + rng.below(self.worlds.len() - 1));
        }
        if state.own.has_secrets() {
            self.world_of(&imagined).hooks.notify(&Call::bare(GUESS), &mut imagined)?;
        }
        Ok(imagined)
    }

    fn suggest(&mut self, state: &State) -> Result<Option<Action>, Problem> {
        if state.question().is_some() {
            return Ok(None);
        }
        Ok(self.world_of(state).hooks.suggest(state)?.filter(|action| !state.barred.contains_key(action)))
    }

    fn key(&self, state: &State) -> u64 {
        self.game.position_key(state)
    }

    fn instructions(&self) -> u64 {
        self.worlds.iter().map(|world| world.hooks.spent()).sum()
    }
}

impl Referee {
    /// With a log of its own, so that a picture which only a search asks for is not shared with the game.
    fn bundle_for_search(&self) -> Arc<Bundle> {
        self.bundle.clone().noting_requests()
    }
}
