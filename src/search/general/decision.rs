//! Chooses a move at a strength: by tactics, by the game's suggestion, or by the search that suits it.

use std::sync::Arc;

use super::explorer::{Explorer, Halt};
use super::hunch::Observer;
use super::judge::Judge;
use super::learned::{Appraiser, Learned};
use super::limits::Limits;
use super::method::{Method, is_certain};
use super::model::Model;
use super::monte_carlo::{Ballot, Grower, Terms};
use super::ranking::{Prospect, Ranking};
use super::table::Table;
use super::tactics::Tactics;
use super::{alpha_beta, expectimax, greedy, monte_carlo};
use crate::model::Action;
use crate::problem::Problem;
use crate::rules::{Rng, State};
use crate::search::{Budget, Strength};

/// Wins and losses in one turn are looked for outside the caller's budget, within this many nodes.
const TACTICS_NODES: u64 = 5_000_000;
/// Where there is chance, a tactic counts only if it works with this many different lucks.
const TACTICS_WORLDS: usize = 4;

pub struct Decision {
    pub action: Action,
    pub prospect: Prospect,
    /// A script failed while looking ahead, so the move was chosen on what was known by then.
    pub fault: Option<Problem>,
}

/// One searcher of one game. It keeps what it has found from move to move.
#[derive(Default)]
pub struct Thinker {
    grower: Grower,
    learned: Option<Learned>,
    /// For the judge that it has learned.
    appraiser: Option<Appraiser>,
    observer: Observer,
    team: Arc<Team>,
    /// Among those who share the team. The one who chooses is 0.
    number: usize,
}

/// What searchers on several cores tell each other.
#[derive(Default)]
struct Team {
    table: Table,
    ballot: Ballot,
}

impl Thinker {
    pub fn knowing(learned: Option<Learned>) -> Self {
        let judge = learned.as_ref().and_then(|learned| learned.judge.clone());
        Self {
            appraiser: judge.map(|(valuer, reliance)| Appraiser::new(valuer, reliance)),
            learned,
            ..Self::default()
        }
    }

    /// A searcher for another core, whose [`Thinker::ponder`] helps this one. `number` counts them from 1.
    pub fn colleague(&self, number: usize) -> Self {
        Self { team: self.team.clone(), number, ..Self::knowing(self.learned.clone()) }
    }

    /// Whether a few amounts tell who wins from `state` on, as far as `budget` can show.
    pub fn finds_hunch(model: &mut dyn Model, state: &State, budget: &mut Budget, rng: &mut Rng) -> bool {
        Observer::default()
            .observe(&mut Explorer::new(model, budget, rng), state)
            .is_ok_and(|hunch| hunch.is_some())
    }

    /// Drops what it knows of positions. What it has noticed about the rules stays.
    pub fn forget_positions(&mut self) {
        self.grower.forget_tree();
        self.team.table.clear();
        self.team.ballot.clear();
    }

    /// How often its tree search has walked from a root to a leaf.
    pub fn walks(&self) -> u64 {
        self.grower.walks()
    }

    #[cfg(test)]
    pub fn shortcuts(&self) -> (bool, usize) {
        self.grower.shortcuts()
    }

    /// The move for the player to move, or `None` if there is none. The game's own suggestion comes
    /// first. Against other players it gives way to a win in one turn, and without secrets, to avoiding a loss.
    pub fn choose(
        &mut self,
        model: &mut dyn Model,
        state: &State,
        strength: Strength,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Option<Decision> {
        let mut legal = model.moves(state).to_vec();
        rng.shuffle(&mut legal);
        let fallback = *legal.first()?;
        // With a limit on moves, a position is not the same when it comes up later.
        if strength < Strength::Master || state.move_limit.is_some() && model.has_evaluation() {
            self.forget_positions();
        }
        let chosen = self.choose_among(model, state, &legal, &Limits::of(strength), budget, rng);
        Some(chosen.unwrap_or_else(|problem| Decision {
            action: fallback,
            prospect: Prospect::Open(0.0),
            fault: Some(problem),
        }))
    }

    /// Searches at the top strength, only so that a choice here or after the next move is better. It sees what
    /// the player to move sees.
    pub fn ponder(&mut self, model: &mut dyn Model, state: &State, budget: &mut Budget, rng: &mut Rng) {
        let (limits, is_certain) = (&Limits::of(Strength::Master), is_certain(model, state, rng));
        let method = self.method(model, state, limits, is_certain);
        let explorer = &mut Explorer::new(model, budget, rng);
        let mut ranking = Ranking { moves: method.moves(explorer, state), prospect: Prospect::Open(0.0) };
        if matches!(method, Method::AlphaBeta | Method::MonteCarlo) && !ranking.moves.is_empty() {
            self.rank(method, explorer, state, limits, is_certain, &mut ranking);
        }
    }

    fn choose_among(
        &mut self,
        model: &mut dyn Model,
        state: &State,
        legal: &[Action],
        limits: &Limits,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Result<Decision, Problem> {
        let world = model.imagine(state, rng)?;
        // What it has learned was kept because it beat the suggestions.
        let knows_better = self.has_learned(limits) && !model.binds_to_suggestions();
        let suggested = if knows_better { None } else { model.suggest(&world)? };
        let as_suggested = |action| Ok(Decision { action, prospect: Prospect::Open(0.0), fault: None });
        if let Some(action) = suggested.filter(|_| !model.has_opponent()) {
            return as_suggested(action);
        }
        let is_certain = !model.has_secrets(state) && is_certain(model, &world, rng);
        let world_count = if is_certain { 1 } else { TACTICS_WORLDS };
        let worlds = (0..world_count).map(|_| model.imagine(state, rng)).collect::<Result<_, _>>()?;
        let (mut tactics, tactics_budget) = (Tactics::new(worlds), &mut Budget::nodes(TACTICS_NODES));
        if let Some(action) = tactics.winning_move(&mut Explorer::new(model, tactics_budget, rng), legal) {
            return Ok(Decision { action, prospect: Prospect::Win, fault: None });
        }

        let is_careless = rng.below(100) < limits.careless;
        let suggested = suggested.filter(|_| !is_careless || model.binds_to_suggestions());
        // Looking for a loss would credit the opponent with seeing this player's secrets.
        if let Some(action) = suggested.filter(|_| model.has_secrets(state)) {
            return as_suggested(action);
        }

        let method = self.method(model, state, limits, is_certain);
        let moves = method.moves(&Explorer::new(model, budget, rng), state);
        let mut ranking = Ranking { moves, prospect: Prospect::Open(0.0) };
        rng.shuffle(&mut ranking.moves);
        let mut fault = None;
        if !is_careless && suggested.is_none() && legal.len() > 1 {
            let share = if method == Method::MonteCarlo { limits.share } else { 1.0 };
            fault = budget.lend(share, |budget| {
                self.rank(
                    method,
                    &mut Explorer::new(model, budget, rng),
                    state,
                    limits,
                    is_certain,
                    &mut ranking,
                )
            });
        }

        let mut explorer = Explorer::new(model, tactics_budget, rng);
        let unranked = legal.iter().filter(|action| !ranking.moves.contains(action));
        let mut preferred = suggested.iter().chain(&ranking.moves).chain(unranked).copied();
        Ok(match preferred.find(|&action| !tactics.is_blunder(&mut explorer, action)) {
            Some(action) => Decision { action, prospect: ranking.prospect, fault },
            None => {
                // The next player may yet miss their win.
                let hopeful =
                    ranking.moves.iter().find(|&&action| !tactics.loses_at_once(&mut explorer, action));
                Decision { action: *hopeful.unwrap_or(&ranking.moves[0]), prospect: Prospect::Loss, fault }
            }
        })
    }

    fn has_learned(&self, limits: &Limits) -> bool {
        self.learned.is_some() && limits.uses_learning
    }

    fn method(&self, model: &dyn Model, state: &State, limits: &Limits, is_certain: bool) -> Method {
        if self.has_learned(limits) {
            Method::MonteCarlo
        } else {
            Method::for_position(model, state, is_certain)
        }
    }

    /// Returns the fault that ended the search, if one did.
    fn rank(
        &mut self,
        method: Method,
        explorer: &mut Explorer,
        state: &State,
        limits: &Limits,
        is_certain: bool,
        ranking: &mut Ranking,
    ) -> Option<Problem> {
        let ended = match method {
            Method::AlphaBeta => {
                alpha_beta::rank(explorer, state, limits.depth, (&self.team.table, self.number), ranking)
            }
            Method::Expectimax => expectimax::rank(explorer, state, limits.depth, is_certain, ranking),
            Method::Greedy => greedy::rank(explorer, state, limits.depth, is_certain, ranking),
            Method::MonteCarlo => self.grow_tree(explorer, state, limits, is_certain, ranking),
        };
        match ended {
            Ok(()) | Err(Halt::OutOfBudget) => None,
            Err(Halt::Fault(problem)) => Some(problem),
        }
    }

    fn grow_tree(
        &mut self,
        explorer: &mut Explorer,
        state: &State,
        limits: &Limits,
        is_certain: bool,
        ranking: &mut Ranking,
    ) -> Result<(), Halt> {
        let (judge, instincts) = match self.learned.as_ref().filter(|_| limits.uses_learning) {
            Some(learned) => {
                (self.appraiser.as_mut().map(|judge| judge as &mut dyn Judge), learned.instincts.clone())
            }
            None if limits.forms_hunches => {
                (self.observer.observe(explorer, state)?.map(|hunch| hunch as &mut dyn Judge), None)
            }
            None => (None, None),
        };
        let ballot = (&self.team.ballot, self.number);
        let terms = Terms { max_walks: limits.playouts, is_certain, judge, instincts, ballot };
        monte_carlo::rank(&mut self.grower, explorer, state, terms, ranking)
    }
}

/// The best move other than `except`, and how the position stands after it, as well as the budget allows.
pub fn assess(
    model: &mut dyn Model,
    state: &State,
    except: Option<Action>,
    budget: &mut Budget,
) -> Option<Decision> {
    let rng = &mut Rng::for_search(0);
    let is_certain = is_certain(model, state, rng);
    let method = Method::for_position(model, state, is_certain);
    let mut explorer = Explorer::new(model, budget, rng);
    let mut moves = method.moves(&explorer, state);
    moves.retain(|&action| Some(action) != except);
    let mut ranking = Ranking { moves, prospect: Prospect::Open(0.0) };
    ranking.moves.first()?;
    let fault = Thinker::default().rank(
        method,
        &mut explorer,
        state,
        &Limits { forms_hunches: false, ..Limits::of(Strength::Master) },
        is_certain,
        &mut ranking,
    );
    Some(Decision { action: ranking.moves[0], prospect: ranking.prospect, fault })
}
