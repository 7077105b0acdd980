//! The tree, and which of its moves to try next.
//!
//! A move that has seldom been tried in a position is judged by how it did later in playouts through the
//! nearest position above that has had enough of them. This is GRAVE: generalised rapid action value
//! estimation.

use fnv::FnvHashMap;

use super::playout::Playouts;
use super::record::{Made, MoveKey, MoveRecords, Tally, Worths};
use crate::model::{Action, Player};
use crate::rules::State;
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::ranking::{Prospect, Ranking};

/// A node starts to keep records of moves after this many visits, which spares most nodes the memory.
const RECORDS_FROM: u32 = 12;
/// Its records are used in place of those above it once they hold this many playouts.
const TRUSTED_PLAYOUTS: u32 = 40;
/// A move's own playouts weigh as much as the records once it has this many for each legal move. Where
/// moves are few, their order matters more, and the records say less.
const OWN_VISITS_PER_MOVE: f32 = 3.0;
/// How much a move gains from having been tried seldom. It is divided among the legal moves.
const EXPLORATION: f32 = 3.5;
const MAX_EXPLORATION: f32 = 0.7;
const MAX_NODES: usize = 400_000;
const ROOT: usize = 0;

#[derive(Default)]
struct Node {
    /// For the player whose move led here.
    tally: Tally,
    /// How often that move was legal when its parent was visited. Luck and secrets make this vary.
    offered: u32,
    proved: Option<Worths>,
    children: FnvHashMap<MoveKey, usize>,
    records: MoveRecords,
}

/// A node that was left on the way down.
struct Passed {
    node: usize,
    move_count: usize,
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    /// Whether a move always leads to the same position.
    is_certain: bool,
}

impl Tree {
    pub fn new(is_certain: bool) -> Self {
        Self { nodes: vec![Node::default()], is_certain }
    }

    pub fn is_finished(&self) -> bool {
        self.nodes[ROOT].proved.is_some() || self.nodes.len() >= MAX_NODES
    }

    /// Walks down to a new node, plays on to the end, and books the result along the way.
    pub fn visit(
        &mut self,
        explorer: &mut Explorer,
        mut state: State,
        root_moves: &[Action],
        playouts: &mut Playouts,
    ) -> Result<(), Halt> {
        let (mut path, mut line) = (Vec::new(), Vec::new());
        let (mut node, mut guide) = (ROOT, ROOT);
        while !state.is_over()
            && self.nodes[node].proved.is_none()
            && (node == ROOT || self.nodes[node].tally.count > 0)
        {
            if self.nodes[node].records.playouts >= TRUSTED_PLAYOUTS {
                guide = node;
            }
            let listed = explorer.model.moves(&state);
            let moves = if node == ROOT { root_moves } else { &listed };
            let first = explorer.rng.below(moves.len());
            let Some(made) = self.select(node, guide, &state, moves, first) else { break };
            explorer.play(&mut state, made.action)?;
            path.push(Passed { node, move_count: moves.len() });
            line.push(made);
            node = self.child(node, made.key);
        }
        if self.is_certain && state.is_over() {
            self.nodes[node].proved = Some(Worths::of_result(&state));
        }
        let worths = match self.nodes[node].proved {
            Some(worths) => Some(worths),
            None => playouts.play_out(explorer, state, &mut line, &self.nodes[ROOT].records)?,
        };
        if let Some(worths) = worths {
            self.book(&path, node, &line, worths);
        }
        Ok(())
    }

    fn child(&mut self, parent: usize, key: MoveKey) -> usize {
        let fresh = self.nodes.len();
        let child = *self.nodes[parent].children.entry(key).or_insert(fresh);
        if child == fresh {
            self.nodes.push(Node::default());
        }
        child
    }

    /// The move that promises most. Of equal ones it takes the first from the index `first` on.
    fn select(
        &mut self,
        parent: usize,
        guide: usize,
        state: &State,
        moves: &[Action],
        first: usize,
    ) -> Option<Made> {
        let exploration = (EXPLORATION / moves.len() as f32).min(MAX_EXPLORATION);
        let doubt =
            |offered: u32, visits: u32| (libm::logf((offered + 2) as f32) / (visits + 1) as f32).sqrt();
        let visits = self.nodes[parent].tally.count;
        let (doubt_of_untried, mut best) = (doubt(visits, 0), None::<(Made, f32)>);
        for &action in moves[first..].iter().chain(&moves[..first]) {
            let made = Made::of(state, action);
            let recorded = self.nodes[guide].records.of(made.key);
            let promise = match self.nodes[parent].children.get(&made.key).copied() {
                None => recorded.cautious_mean() + exploration * doubt_of_untried,
                Some(child) => {
                    let child = &mut self.nodes[child];
                    child.offered += 1;
                    let offered = if self.is_certain { visits } else { child.offered };
                    match child.proved.map(|worths| worths.to(made.player)) {
                        Some(0.0) => -1.0,
                        Some(worth) => worth,
                        None => {
                            blend(child.tally, recorded, moves.len())
                                + exploration * doubt(offered, child.tally.count)
                        }
                    }
                }
            };
            if best.is_none_or(|(_, highest)| promise > highest) {
                best = Some((made, promise));
            }
        }
        best.map(|(made, _)| made)
    }

    /// `line` has the move that left each node of `path`, and then those of the playout.
    fn book(&mut self, path: &[Passed], leaf: usize, line: &[Made], worths: Worths) {
        let mut child = leaf;
        for (depth, &Passed { node, move_count }) in path.iter().enumerate().rev() {
            let player = line[depth].player;
            self.nodes[child].tally.add(worths.to(player));
            if self.nodes[child].proved.is_some() {
                self.nodes[node].proved = self.proof(node, player, move_count);
            }
            if node == ROOT || self.nodes[node].tally.count >= RECORDS_FROM {
                self.nodes[node].records.add(&line[depth..], worths);
            }
            child = node;
        }
        self.nodes[ROOT].tally.add(0.0);
    }

    /// A position is decided once one move is known to win, or the result of every move is known.
    fn proof(&self, node: usize, player: Player, move_count: usize) -> Option<Worths> {
        // By the order in which they were made, which unlike a map's is the same on every machine.
        let known = || {
            let children = self.nodes[node].children.values();
            children.filter_map(|&child| Some((self.nodes[child].proved?, child)))
        };
        let (best, _) = known()
            .max_by(|one, other| one.0.to(player).total_cmp(&other.0.to(player)).then(one.1.cmp(&other.1)))?;
        (best.to(player) == 1.0 || known().count() == move_count).then_some(best)
    }

    /// Puts first a move that is proved to win, and otherwise the one that was tried most.
    pub fn rank(&self, state: &State, ranking: &mut Ranking) {
        const PROVED: f64 = 1e10;
        let (root, player, move_count) = (&self.nodes[ROOT], state.player(), ranking.moves.len());
        let node_of =
            |action| root.children.get(&MoveKey::of(state, action)).map(|&child| &self.nodes[child]);
        let merit = |&action: &Action| {
            let tally = node_of(action).map(|node| node.tally).unwrap_or_default();
            let mean = blend(tally, root.records.of(MoveKey::of(state, action)), move_count);
            let proved = match node_of(action).and_then(|node| node.proved).map(|worths| worths.to(player)) {
                Some(1.0) => PROVED,
                Some(0.0) => -PROVED,
                _ => 0.0,
            };
            proved + f64::from(tally.count) + f64::from(mean)
        };
        let merits: Vec<f64> = ranking.moves.iter().map(merit).collect();
        ranking.sort_by_values(&merits);
        let lead = |worth: f32| Prospect::Open(f64::from(2.0 * worth - 1.0));
        ranking.prospect = match ranking.moves.first().copied().and_then(node_of) {
            None => Prospect::Open(0.0),
            Some(best) => match best.proved.map(|worths| worths.to(player)) {
                Some(1.0) => Prospect::Win,
                Some(0.0) => Prospect::Loss,
                worth => lead(worth.unwrap_or(best.tally.mean())),
            },
        };
    }
}

/// A move's worth, from its `own` playouts and from its record elsewhere.
fn blend(own: Tally, recorded: Tally, move_count: usize) -> f32 {
    let (own_count, recorded_count) = (own.count as f32, (recorded.count + 2) as f32);
    let bias = own_count * recorded_count / (OWN_VISITS_PER_MOVE * move_count as f32);
    let recorded_share = recorded_count / (recorded_count + own_count + bias);
    own.mean() + recorded_share * (recorded.cautious_mean() - own.mean())
}
