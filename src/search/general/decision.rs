//! Picks the search that suits a game, and holds it to a strength.

use super::explorer::{Explorer, Halt};
use super::model::Model;
use super::ranking::{Prospect, Ranking};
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
/// A game is taken to have no chance if this many random moves draw no random number.
const PROBE_MOVES: usize = 24;
const PROBE_NODES: u64 = 20_000;
/// With secrets and more moves than this, trying every reply in every world would take too long.
const MANY_MOVES: usize = 24;

pub struct Decision {
    pub action: Action,
    pub prospect: Prospect,
    /// A script failed while looking ahead, so the move was chosen on what was known by then.
    pub fault: Option<Problem>,
}

struct Limits {
    depth: u32,
    playouts: u32,
    /// The share of the budget that its playouts may take, which keeps the strengths apart in a slow game.
    share: f32,
    /// How many moves in a hundred are picked at random.
    careless: usize,
}

impl Limits {
    fn of(strength: Strength) -> Self {
        let (depth, playouts, share, careless) = match strength {
            Strength::Beginner => (1, 20, 0.06, 50),
            Strength::Casual => (2, 100, 0.15, 20),
            Strength::Club => (3, 500, 0.3, 5),
            Strength::Expert => (5, 3000, 0.55, 0),
            Strength::Master => (u32::MAX, u32::MAX, 1.0, 0),
        };
        Self { depth, playouts, share, careless }
    }
}

/// The move for the player to move, or `None` if there is none. The game's own suggestion comes
/// first. Against other players it gives way to a win in one turn, and without secrets, to avoiding a loss.
pub fn choose(
    model: &mut dyn Model,
    state: &State,
    strength: Strength,
    budget: &mut Budget,
    rng: &mut Rng,
) -> Option<Decision> {
    let mut legal = model.moves(state).to_vec();
    rng.shuffle(&mut legal);
    let fallback = *legal.first()?;
    let chosen = choose_among(model, state, &legal, &Limits::of(strength), budget, rng);
    Some(chosen.unwrap_or_else(|problem| Decision {
        action: fallback,
        prospect: Prospect::Open(0.0),
        fault: Some(problem),
    }))
}

fn choose_among(
    model: &mut dyn Model,
    state: &State,
    legal: &[Action],
    limits: &Limits,
    budget: &mut Budget,
    rng: &mut Rng,
) -> Result<Decision, Problem> {
    let world = model.imagine(state, rng)?;
    let suggested = model.suggest(&world)?;
    let as_suggested = |action| Ok(Decision { action, prospect: Prospect::Open(0.0), fault: None });
    if let Some(action) = suggested.filter(|_| !model.has_opponent()) {
        return as_suggested(action);
    }
    let is_certain = !model.has_secrets(state) && !shows_chance(model, &world, rng);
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

    let method = Method::for_position(model, state, is_certain);
    let moves = method.moves(&Explorer::new(model, budget, rng), state);
    let mut ranking = Ranking { moves, prospect: Prospect::Open(0.0) };
    rng.shuffle(&mut ranking.moves);
    let mut fault = None;
    if !is_careless && suggested.is_none() && legal.len() > 1 {
        let share = if method == Method::MonteCarlo { limits.share } else { 1.0 };
        fault = budget.lend(share, |budget| {
            method.rank(&mut Explorer::new(model, budget, rng), state, limits, is_certain, &mut ranking)
        });
    }

    let mut explorer = Explorer::new(model, tactics_budget, rng);
    let unranked = legal.iter().filter(|action| !ranking.moves.contains(action));
    let mut preferred = suggested.iter().chain(&ranking.moves).chain(unranked).copied();
    Ok(match preferred.find(|&action| !tactics.is_blunder(&mut explorer, action)) {
        Some(action) => Decision { action, prospect: ranking.prospect, fault },
        None => {
            // The next player may yet miss their win.
            let hopeful = ranking.moves.iter().find(|&&action| !tactics.loses_at_once(&mut explorer, action));
            Decision { action: *hopeful.unwrap_or(&ranking.moves[0]), prospect: Prospect::Loss, fault }
        }
    })
}

/// The best move other than `except`, and how the position stands after it, as well as the budget allows.
pub fn assess(
    model: &mut dyn Model,
    state: &State,
    except: Option<Action>,
    budget: &mut Budget,
) -> Option<Decision> {
    let rng = &mut Rng::for_search(0);
    let is_certain = !model.has_secrets(state) && !shows_chance(model, state, rng);
    let method = Method::for_position(model, state, is_certain);
    let mut explorer = Explorer::new(model, budget, rng);
    let mut moves = method.moves(&explorer, state);
    moves.retain(|&action| Some(action) != except);
    let mut ranking = Ranking { moves, prospect: Prospect::Open(0.0) };
    ranking.moves.first()?;
    let fault = method.rank(&mut explorer, state, &Limits::of(Strength::Master), is_certain, &mut ranking);
    Some(Decision { action: ranking.moves[0], prospect: ranking.prospect, fault })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    AlphaBeta,
    Expectimax,
    Greedy,
    MonteCarlo,
}

impl Method {
    fn for_position(model: &dyn Model, state: &State, is_certain: bool) -> Self {
        if !model.has_opponent() {
            Self::Expectimax
        } else if !model.has_evaluation() {
            Self::MonteCarlo
        } else if state.turn.players() > 2
            || model.has_secrets(state) && model.moves(state).len() > MANY_MOVES
        {
            Self::Greedy
        } else if is_certain {
            Self::AlphaBeta
        } else {
            Self::Expectimax
        }
    }

    /// The moves that it begins with.
    fn moves(self, explorer: &Explorer, state: &State) -> Vec<Action> {
        match self {
            Self::AlphaBeta | Self::Expectimax => explorer.candidates(state).to_vec(),
            Self::Greedy | Self::MonteCarlo => explorer.model.moves(state).to_vec(),
        }
    }

    /// Returns the fault that ended the search, if one did.
    fn rank(
        self,
        explorer: &mut Explorer,
        state: &State,
        limits: &Limits,
        is_certain: bool,
        ranking: &mut Ranking,
    ) -> Option<Problem> {
        let ended = match self {
            Self::AlphaBeta => alpha_beta::rank(explorer, state, limits.depth, ranking),
            Self::Expectimax => expectimax::rank(explorer, state, limits.depth, is_certain, ranking),
            Self::Greedy => greedy::rank(explorer, state, limits.depth, is_certain, ranking),
            Self::MonteCarlo => monte_carlo::rank(explorer, state, limits.playouts, is_certain, ranking),
        };
        match ended {
            Ok(()) | Err(Halt::OutOfBudget) => None,
            Err(Halt::Fault(problem)) => Some(problem),
        }
    }
}

/// Whether a few random moves draw a random number or make a secret.
fn shows_chance(model: &mut dyn Model, start: &State, rng: &mut Rng) -> bool {
    let budget = &mut Budget::nodes(PROBE_NODES);
    let (mut explorer, mut state) = (Explorer::new(model, budget, rng), start.clone());
    for _ in 0..PROBE_MOVES {
        let Some(action) = explorer.random_move(&state) else { break };
        if explorer.play(&mut state, action).is_err() {
            break;
        }
        if state.rng != start.rng || explorer.model.has_secrets(&state) {
            return true;
        }
    }
    false
}
