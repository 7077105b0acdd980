//! The positions that a search has met, and what it knows of their moves.
//!
//! A position is found by its key, so two orders of moves share one node, each throw of a die has its own,
//! and what was found before the last move is there for the next.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::records::MoveRecords;
use crate::model::Player;
use crate::rules::State;
use crate::search::general::book::MoveId;
use crate::search::general::worths::Worths;

/// About how much memory a tree may take.
const MAX_BYTES: usize = 64 << 20;
/// These are the sizes on a 64-bit machine, so that every machine grows the same tree.
const NODE_BYTES: usize = 160;
const EDGE_BYTES: usize = 28;
const STATE_BYTES: usize = 640;
const SQUARE_BYTES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(u32);

pub(super) struct Node {
    pub key: Option<u64>,
    /// How many moves of the game lie before it.
    ply: u32,
    pub player: Player,
    /// Whether nothing in it is secret, so that it is the same however it was reached.
    pub is_open: bool,
    edges: Range<u32>,
    pub visits: u32,
    pub mean: Worths,
    /// With a judge: the best estimate of any of its moves.
    pub outlook: f32,
    pub proved: Option<Worths>,
    /// A node that is visited often keeps these, so that the moves before it need not be made again.
    pub state: Option<Box<State>>,
    pub records: MoveRecords,
}

/// A move, with worths to the player who makes it.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub id: MoveId,
    /// Only where the move is known always to lead there.
    pub child: Option<NodeId>,
    pub visits: u32,
    pub mean: f32,
    /// What a judge makes of it, or of the best line below it.
    pub estimate: f32,
    /// Then `mean` is its true worth.
    pub is_proved: bool,
    /// Whether listing the next moves changes the position, as when a player must pass.
    pub needs_listing: bool,
}

impl Edge {
    pub fn new(id: MoveId) -> Self {
        Self { id, child: None, visits: 0, mean: 0.0, estimate: 0.5, is_proved: false, needs_listing: false }
    }
}

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    by_key: FxHashMap<u64, NodeId>,
    bytes: usize,
}

/// A state also has its list of moves, which is about as long as that of its edges.
fn bytes_of(state: &State, edges: usize) -> usize {
    STATE_BYTES + SQUARE_BYTES * state.board.all_squares().len() + EDGE_BYTES * edges + state.own.size()
}

impl Tree {
    pub fn has_room(&self) -> bool {
        self.bytes < MAX_BYTES
    }

    pub fn find(&self, key: u64) -> Option<NodeId> {
        self.by_key.get(&key).copied()
    }

    /// An ending needs no key.
    pub fn add(
        &mut self,
        key: Option<u64>,
        state: &State,
        is_open: bool,
        edges: impl Iterator<Item = Edge>,
    ) -> NodeId {
        let (id, first) = (NodeId(self.nodes.len() as u32), self.edges.len());
        self.edges.extend(edges);
        self.bytes += NODE_BYTES + EDGE_BYTES * (self.edges.len() - first);
        self.by_key.extend(key.map(|key| (key, id)));
        self.nodes.push(Node {
            key,
            ply: state.moves,
            player: state.player(),
            is_open,
            edges: first as u32..self.edges.len() as u32,
            visits: 0,
            mean: Worths::default(),
            outlook: 0.5,
            proved: state.is_over().then(|| Worths::of_result(state)),
            state: None,
            records: MoveRecords::default(),
        });
        id
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    #[inline]
    pub fn edges(&self, id: NodeId) -> &[Edge] {
        let Range { start, end } = self.node(id).edges;
        &self.edges[start as usize..end as usize]
    }

    #[inline]
    pub fn get_mut(&mut self, id: NodeId) -> (&mut Node, &mut [Edge]) {
        let node = &mut self.nodes[id.0 as usize];
        let Range { start, end } = node.edges;
        (node, &mut self.edges[start as usize..end as usize])
    }

    pub fn keep_state(&mut self, id: NodeId, state: &State) {
        self.bytes += bytes_of(state, self.edges(id).len());
        self.get_mut(id).0.state = Some(Box::new(state.clone()));
    }

    /// See [`MoveRecords::add`].
    pub fn record(&mut self, id: NodeId, moves: impl Iterator<Item = (MoveId, f32)>, known: usize) {
        let records = &mut self.nodes[id.0 as usize].records;
        let before = records.bytes();
        if before > 0 || self.bytes < MAX_BYTES {
            records.add(moves, known);
            self.bytes += records.bytes() - before;
        }
    }

    /// Once it is half full, drops what lies before `ply` and what was seldom visited.
    pub fn make_room(&mut self, ply: u32) {
        let mut fewest_visits = 4;
        while self.bytes > MAX_BYTES / 2 {
            self.retain(|node| {
                node.ply >= ply
                    && (node.visits >= fewest_visits || node.proved.is_some() && fewest_visits < 64)
            });
            fewest_visits = fewest_visits.saturating_mul(4);
        }
    }

    fn retain(&mut self, is_kept: impl Fn(&Node) -> bool) {
        let old = std::mem::take(self);
        let mut new_ids = Vec::with_capacity(old.nodes.len());
        for node in old.nodes {
            let id = is_kept(&node).then_some(NodeId(self.nodes.len() as u32));
            new_ids.push(id);
            let Some(id) = id else { continue };
            let (first, edges) =
                (self.edges.len() as u32, &old.edges[node.edges.start as usize..node.edges.end as usize]);
            self.edges.extend_from_slice(edges);
            self.bytes += NODE_BYTES + EDGE_BYTES * edges.len() + node.records.bytes();
            self.bytes += node.state.as_deref().map_or(0, |state| bytes_of(state, edges.len()));
            self.by_key.extend(node.key.map(|key| (key, id)));
            self.nodes.push(Node { edges: first..self.edges.len() as u32, ..node });
        }
        for edge in &mut self.edges {
            edge.child = edge.child.and_then(|child| new_ids[child.0 as usize]);
            // Its proof has gone with the node, and will be found again.
            edge.is_proved &= edge.child.is_some();
        }
    }
}
