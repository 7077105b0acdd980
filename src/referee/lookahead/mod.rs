//! A second copy of a whole game's scripts, in which search makes its moves.

mod belief;
mod worlds;

use std::sync::Arc;

use self::belief::Belief;
use super::Referee;
use super::simulation::Simulation;
use crate::content::Bundle;
use crate::games::scripted::{
    EVALUATE, GUESS, ScriptedGame, ScriptedState, forget_hidden, legal_moves, seen_by,
};
use crate::level::Api;
use crate::model::Action;
use crate::problem::Problem;
use crate::rules::{Call, DealLog, Hooks, ON_BUTTON, Rng, State};
use crate::script::{self, Loaded};
use crate::search::general::Model;

/// It has a Lua state and an instruction budget of its own, so nothing that happens in it can reach
/// the live game.
pub struct Lookahead {
    /// The scripts as the game loaded them, and then those of each made-up world. A state is played
    /// in the one that its `vars.world` names. See `worlds.rs`.
    worlds: Vec<Simulation>,
    game: ScriptedGame,
    drew_while_loading: bool,
    /// Whether making a move depends on the list that it is in, so that a glance must keep that list true.
    needs_move_list: bool,
    /// The real game: each state but the present, with the move that was made in it.
    past: Vec<(State, Action)>,
    present: State,
    /// The state that was last imagined from, and what its player knows of it.
    standpoint: Option<(State, Knowledge)>,
}

enum Knowledge {
    /// The state as the player sees it, with nothing to guess but luck and `game.vars.hidden`.
    Sight(Box<State>),
    Belief(Belief),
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
        let needs_move_list = game.reads_move_list || worlds[0].hooks.has(ON_BUTTON);
        let (past, present) = (past_of(referee), referee.state().clone());
        Ok(Self {
            worlds,
            game: game.clone(),
            drew_while_loading: drew,
            needs_move_list,
            past,
            present,
            standpoint: None,
        })
    }

    /// Serves `referee` from now on, which has the same scripts. It loads them again only where it must.
    pub fn follow(&mut self, referee: &Referee) -> Result<(), Problem> {
        if self.drew_while_loading {
            *self = Self::of(referee, &self.game.clone())?;
        } else {
            (self.past, self.present, self.standpoint) = (past_of(referee), referee.state().clone(), None);
        }
        Ok(())
    }

    /// Forms at once, and roughly, what the player to move believes. In a game of a few milliseconds a move, that
    /// would otherwise take all of the search's time.
    pub fn guess_hastily(&mut self, rng: &mut Rng) -> Result<(), Problem> {
        /// Enough to find out whether guesses can be refuted, which is what takes long.
        const FIRST_GUESSES: usize = 4;
        let state = self.present.clone();
        let Knowledge::Belief(mut belief) = self.knowledge_of(&state) else { return Ok(()) };
        belief.is_hasty = true;
        self.standpoint = Some((state.clone(), Knowledge::Belief(belief)));
        (0..FIRST_GUESSES).try_for_each(|_| self.imagine(&state, rng).map(drop))
    }

    /// Whether a search keeps the `game.vars.hidden` that the rules make when they run on made-up luck.
    fn makes_up_hidden(&self) -> bool {
        self.worlds[0].level.api >= Api::V3 && !self.worlds[0].hooks.has(GUESS)
    }

    fn knowledge_of(&self, state: &State) -> Knowledge {
        let sight = seen_by(state, state.player());
        let guesses_hidden = state.own.has_secrets() && self.makes_up_hidden();
        if !guesses_hidden && !belief::has_unseen_tiles(&sight) {
            return Knowledge::Sight(Box::new(sight));
        }
        let moves_before = if *state == self.present {
            self.past.len()
        } else {
            self.past.iter().position(|(earlier, _)| earlier == state).unwrap_or(0)
        };
        Knowledge::Belief(Belief::new(&self.past[..moves_before], state))
    }

    fn world_of(&mut self, state: &State) -> &mut Simulation {
        &mut self.worlds[ScriptedState::of(state).vars.world]
    }
}

fn past_of(referee: &Referee) -> Vec<(State, Action)> {
    referee.earlier_states().cloned().zip(referee.standing_moves()).collect()
}

impl Model for Lookahead {
    fn moves(&self, state: &State) -> Arc<[Action]> {
        legal_moves(state)
    }

    fn play(&mut self, state: &mut State, action: Action) -> Result<(), Problem> {
        self.world_of(state).try_out(state, action, true)
    }

    fn glance(&mut self, state: &mut State, action: Action) -> Result<(), Problem> {
        let lists_moves = self.needs_move_list || matches!(action, Action::Answer(_));
        self.world_of(state).try_out(state, action, lists_moves)
    }

    fn list(&mut self, state: &mut State) -> Result<bool, Problem> {
        let (player, world) = (state.player(), self.world_of(state));
        let changes = world.hooks.changes();
        world.list_moves(state)?;
        Ok(world.hooks.changes() != changes || state.player() != player)
    }

    fn recover(&mut self) {
        self.worlds.iter_mut().for_each(|world| world.hooks.forgive());
    }

    fn play_in_place(&mut self, is_on: bool) {
        self.worlds.iter_mut().for_each(|world| world.hooks.leave_vars_in_lua(is_on));
    }

    fn has_opponent(&self) -> bool {
        !self.worlds[0].level.traits.is_solo()
    }

    fn has_evaluation(&self) -> bool {
        self.worlds[0].hooks.has(EVALUATE)
    }

    fn evaluates_each_player(&self) -> bool {
        *self.worlds[0].level.player_counts.end() > 2
    }

    fn evaluate(&mut self, state: &State) -> Result<f64, Problem> {
        Ok(self.world_of(state).hooks.evaluate(state)?.unwrap_or(state.score as f64))
    }

    fn has_secrets(&self, state: &State) -> bool {
        self.worlds.len() > 1 || state.hides_something()
    }

    fn imagine(&mut self, state: &State, rng: &mut Rng) -> Result<State, Problem> {
        let (standpoint, mut knowledge) = match self.standpoint.take() {
            Some(known) if known.0 == *state => known,
            _ => (state.clone(), self.knowledge_of(state)),
        };
        let world = if self.worlds.len() > 1 { 1 + rng.below(self.worlds.len() - 1) } else { 0 };
        let mut imagined = match &mut knowledge {
            Knowledge::Belief(belief) => belief.guess(&mut self.worlds[world], world, rng)?,
            Knowledge::Sight(sight) => {
                let mut sight = State::clone(sight);
                ScriptedState::change(&mut sight, |own| own.vars.world = world);
                sight
            }
        };
        let is_api_3 = self.worlds[0].level.api >= Api::V3;
        let asks_for_guess = state.own.has_secrets() || is_api_3 && matches!(knowledge, Knowledge::Belief(_));
        self.standpoint = Some((standpoint, knowledge));
        imagined.rng = Rng::for_hooks(rng.next_u64());
        if !self.makes_up_hidden() {
            forget_hidden(&mut imagined);
        }
        if asks_for_guess {
            self.world_of(&imagined).hooks.notify(&Call::bare(GUESS), &mut imagined)?;
        }
        Ok(imagined)
    }

    fn any_opening(&mut self, rng: &mut Rng) -> Result<State, Problem> {
        self.worlds[0].made_up_opening(rng.next_u64())
    }

    fn suggest(&mut self, state: &State) -> Result<Option<Action>, Problem> {
        if state.question().is_some() {
            return Ok(None);
        }
        Ok(self.world_of(state).hooks.suggest(state)?.filter(|action| !state.barred.contains_key(action)))
    }

    fn binds_to_suggestions(&self) -> bool {
        self.worlds[0].level.api < Api::V3
    }

    fn key(&self, state: &State) -> u64 {
        self.game.position_key(state)
    }

    fn key_in_sight(&self, state: &State) -> u64 {
        self.game.key_in_sight_of(state, state.player())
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
