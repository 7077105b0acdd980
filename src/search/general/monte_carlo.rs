//! Monte Carlo tree search, for a game for two that has no evaluation.
//!
//! The tree holds moves and no states. Each playout starts from the root with new luck, so the same
//! tree serves games with chance and with secrets. Without those, it also proves wins and losses.

use std::collections::BTreeMap;

use super::explorer::{Explorer, Halt, result_for};
use super::model::Model;
use super::ranking::{Prospect, Ranking};
use crate::model::{Action, Player};
use crate::problem::Problem;
use crate::rules::{Rng, State};
use crate::search::Budget;

/// How much a move gains from having been tried seldom, for results from -1 to 1.
const EXPLORATION: f64 = 1.4;
/// A playout that is still going after this many moves counts as a draw.
const MAX_PLAYOUT: usize = 400;
const MAX_NODES: usize = 400_000;
const ROOT: usize = 0;

/// Results are kept as Black sees them.
#[derive(Default)]
struct Node {
    visits: u32,
    total: f64,
    proved: Option<f64>,
    children: BTreeMap<Action, usize>,
}

struct Tree {
    nodes: Vec<Node>,
    /// Whether a move always leads to the same position.
    is_certain: bool,
}

/// Turns a result for the first player into one for `player`, and back.
fn sign(player: Player) -> f64 {
    if player == Player::FIRST { 1.0 } else { -1.0 }
}

pub(super) fn rank(
    explorer: &mut Explorer,
    state: &State,
    max_playouts: u32,
    is_certain: bool,
    ranking: &mut Ranking,
) -> Result<(), Halt> {
    let mut tree = Tree { nodes: vec![Node::default()], is_certain };
    let ended = tree.grow(explorer, state, &ranking.moves, max_playouts);

    let sign = sign(state.player());
    let node_of = |action: &Action| tree.nodes[ROOT].children.get(action).map(|&index| &tree.nodes[index]);
    let merit = |action: &Action| match node_of(action) {
        Some(Node { proved: Some(result), visits, .. }) if *result != 0.0 => {
            result * sign * 1e10 + f64::from(*visits)
        }
        Some(node) => f64::from(node.visits) + node.mean() * sign / 2.0,
        None => 0.0,
    };
    let merits: Vec<f64> = ranking.moves.iter().map(merit).collect();
    ranking.sort_by_values(&merits);
    ranking.prospect = match ranking.moves.first().and_then(node_of) {
        Some(Node { proved: Some(result), .. }) if result * sign > 0.0 => Prospect::Win,
        Some(Node { proved: Some(result), .. }) if result * sign < 0.0 => Prospect::Loss,
        best => Prospect::Open(best.map_or(0.0, Node::mean) * sign),
    };
    ended
}

impl Node {
    fn mean(&self) -> f64 {
        self.proved.unwrap_or(self.total / f64::from(self.visits.max(1)))
    }
}

impl Tree {
    fn grow(
        &mut self,
        explorer: &mut Explorer,
        root: &State,
        moves: &[Action],
        playouts: u32,
    ) -> Result<(), Halt> {
        for _ in 0..playouts {
            if self.nodes[ROOT].proved.is_some() || self.nodes.len() >= MAX_NODES {
                break;
            }
            let world = explorer.imagine(root)?;
            self.visit(explorer, world, moves)?;
        }
        Ok(())
    }

    /// Walks down to a new node, plays on at random, and books the result along the way.
    fn visit(
        &mut self,
        explorer: &mut Explorer,
        mut state: State,
        root_moves: &[Action],
    ) -> Result<(), Halt> {
        // Each node that was left, with who moved there and how many moves they had.
        let mut path: Vec<(usize, Player, usize)> = Vec::new();
        let mut node = ROOT;
        while !state.is_over()
            && self.nodes[node].proved.is_none()
            && (node == ROOT || self.nodes[node].visits > 0)
        {
            let moves = if node == ROOT { root_moves.into() } else { explorer.candidates(&state) };
            let Some(action) = self.select(explorer, node, state.player(), &moves) else { break };
            path.push((node, state.player(), moves.len()));
            explorer.play(&mut state, action)?;
            let fresh = self.nodes.len();
            node = *self.nodes[node].children.entry(action).or_insert(fresh);
            if node == fresh {
                self.nodes.push(Node::default());
            }
        }
        if self.is_certain && state.is_over() {
            self.nodes[node].proved = result_for(&state, Player::FIRST);
        }
        let result = match self.nodes[node].proved {
            Some(result) => result,
            None => play_out(explorer, &mut state, MAX_PLAYOUT)?,
        };
        self.book(node, result);
        let mut is_proved = self.nodes[node].proved.is_some();
        for (node, player, move_count) in path.into_iter().rev() {
            self.book(node, result);
            if is_proved {
                self.nodes[node].proved = self.proof(node, player, move_count);
                is_proved = self.nodes[node].proved.is_some();
            }
        }
        Ok(())
    }

    fn book(&mut self, node: usize, result: f64) {
        self.nodes[node].visits += 1;
        self.nodes[node].total += result;
    }

    /// An untried move if there is one, or else the one with the highest upper confidence bound.
    fn select(
        &self,
        explorer: &mut Explorer,
        parent: usize,
        player: Player,
        moves: &[Action],
    ) -> Option<Action> {
        let parent = &self.nodes[parent];
        let log_visits = libm::log(f64::from(parent.visits.max(1)));
        let first = explorer.rng.below(moves.len());
        let mut best: Option<(Action, f64)> = None;
        for &action in moves[first..].iter().chain(&moves[..first]) {
            let Some(&child) = parent.children.get(&action) else { return Some(action) };
            let child = &self.nodes[child];
            let mut bound = child.mean() * sign(player);
            if child.proved.is_none() {
                bound += EXPLORATION * (log_visits / f64::from(child.visits.max(1))).sqrt();
            }
            if best.is_none_or(|(_, highest)| bound > highest) {
                best = Some((action, bound));
            }
        }
        best.map(|(action, _)| action)
    }

    /// A position is decided once one move is known to win, or the result of every move is known.
    fn proof(&self, node: usize, player: Player, move_count: usize) -> Option<f64> {
        let (mut best, mut known) = (-1.0_f64, 0);
        for &child in self.nodes[node].children.values() {
            if let Some(result) = self.nodes[child].proved {
                best = best.max(result * sign(player));
                known += 1;
            }
        }
        (best == 1.0 || known == move_count).then_some(best * sign(player))
    }
}

fn play_out(explorer: &mut Explorer, state: &mut State, max_moves: usize) -> Result<f64, Halt> {
    for _ in 0..max_moves {
        let Some(action) = explorer.random_move(state) else { break };
        explorer.play(state, action)?;
    }
    Ok(result_for(state, Player::FIRST).unwrap_or(0.0))
}

/// How a game ends that is played on from `state` at random, as the search plays it.
pub fn random_playout(model: &mut dyn Model, state: &State, rng: &mut Rng) -> Result<State, Problem> {
    const MAX_MOVES: usize = 10_000;
    let mut state = model.imagine(state, rng)?;
    match play_out(&mut Explorer::new(model, &mut Budget::nodes(u64::MAX), rng), &mut state, MAX_MOVES) {
        Ok(_) | Err(Halt::OutOfBudget) => Ok(state),
        Err(Halt::Fault(problem)) => Err(problem),
    }
}
