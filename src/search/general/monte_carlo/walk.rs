//! One way down the tree: choose moves, judge the position at the end, and book that on the way back.

use super::grower::Grower;
use super::playout::Start;
use super::selection::{Manner, select};
use super::tree::{Edge, NodeId};
use crate::model::Action;
use crate::rules::{Rng, State};
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::judge::{Judge, Reliance};
use crate::search::general::worths::Worths;

/// A node keeps its state from this many visits on, and records of moves from that many.
const STATE_FROM: u32 = 6;
const RECORDS_FROM: u32 = 12;
/// Its records are used in place of those above it once they hold this many playouts.
const TRUSTED_PLAYOUTS: u32 = 40;
const MAX_DEPTH: usize = 400;

/// The grower's `path` and `line` hold the way so far.
pub(super) struct Walk<'w, 'a, 'b> {
    pub grower: &'w mut Grower,
    pub explorer: &'w mut Explorer<'a, 'b>,
    pub judge: Option<&'w mut dyn Judge>,
    /// The real position, and the same as its player may imagine it.
    pub real: &'w State,
    pub root_state: &'w State,
}

/// Moves are made only once their position is needed.
enum Whereabouts {
    /// This node kept its state, and that many steps of the path lie before it.
    Kept(NodeId, usize),
    /// The state after that many steps.
    Made(Box<State>, usize),
}

impl Walk<'_, '_, '_> {
    fn reliance(&self) -> Option<Reliance> {
        self.judge.as_ref().map(|judge| judge.reliance())
    }

    /// The node of a position whose legal moves are `moves`, and whether it is new.
    pub fn node_for(
        &mut self,
        state: &State,
        moves: &[Action],
        must_add: bool,
    ) -> Result<Option<(NodeId, bool)>, Halt> {
        let model = &*self.explorer.model;
        let listing = moves.iter().fold(u64::from(state.moves), |sum, action| {
            sum.wrapping_add(action.fingerprint().rotate_left(29).wrapping_mul(action.fingerprint() | 1))
        });
        let (is_open, Grower { tree, book, .. }) = (!model.has_secrets(state), &mut *self.grower);
        let key = if is_open { model.key(state) } else { model.key_in_sight(state) } ^ listing;
        if let Some(node) = tree.find(key) {
            return Ok(Some((node, false)));
        }
        if !tree.has_room() && !must_add {
            return Ok(None);
        }
        let edges = moves.iter().map(|&action| Edge::new(book.id_of(state, action)));
        if self.judge.is_none() {
            let node = tree.add(Some(key), state, is_open, edges);
            self.explorer.rng.shuffle(tree.get_mut(node).1);
            return Ok(Some((node, true)));
        }
        let mut edges: Vec<_> = edges.collect();
        self.estimate(state, is_open, moves, &mut edges)?;
        let node = self.grower.tree.add(Some(key), state, is_open, edges.into_iter());
        self.sum_up(node);
        Ok(Some((node, true)))
    }

    /// Has the judge look at where each move leads. Where the moves have to be made for that, it stops at a sure win.
    fn estimate(
        &mut self,
        state: &State,
        is_open: bool,
        moves: &[Action],
        edges: &mut [Edge],
    ) -> Result<(), Halt> {
        let Some(judge) = &mut self.judge else { return Ok(()) };
        if let Some(foreseen) = judge.foresee(self.explorer, state, moves)? {
            for (edge, worths) in edges.iter_mut().zip(foreseen) {
                (edge.estimate, edge.mean) = (worths.to(state.player()), worths.to(state.player()));
            }
            return Ok(());
        }
        for (edge, &action) in edges.iter_mut().zip(moves) {
            let mut next = state.clone();
            self.explorer.glance(&mut next, action)?;
            if is_open && next.is_over() && next.rng == state.rng {
                edge.child = Some(self.grower.tree.add(None, &next, true, std::iter::empty()));
                (edge.is_proved, edge.estimate) = (true, Worths::of_result(&next).to(state.player()));
            } else {
                edge.estimate = judge.worths(&next).to(state.player());
            }
            edge.mean = edge.estimate;
            if edge.is_proved && edge.mean == 1.0 {
                break;
            }
        }
        Ok(())
    }

    pub fn visit(&mut self, root: NodeId) -> Result<(), Halt> {
        self.explorer.spend_step()?;
        self.grower.path.clear();
        self.grower.line.moves.clear();
        let reached = self.descend(root);
        self.explorer.model.play_in_place(false);
        if let Some((leaf, worths)) = reached? {
            self.book(leaf, worths);
        }
        Ok(())
    }

    /// Returns the node at the end of the path, if it ends in one, and what the game is worth there.
    fn descend(&mut self, root: NodeId) -> Result<Option<(Option<NodeId>, Worths)>, Halt> {
        let mut whereabouts = match self.grower.tree.node(root).state {
            Some(_) => Whereabouts::Kept(root, 0),
            None => Whereabouts::Made(Box::new(self.explorer.imagine(self.real)?), 0),
        };
        let (mut at, mut guide, reliance) = (root, root, self.reliance());
        // With secrets, a move's own playouts are spread over too many worlds to do without the records.
        let timing_matters =
            self.grower.playouts.picker.habits.timing_matters() && self.grower.tree.node(root).is_open;
        let is_judge_trained = self.judge.as_ref().is_some_and(|judge| judge.is_trained());
        let manner = Manner {
            reliance,
            is_judge_trained,
            is_duel_of_skill: self.grower.is_duel_of_skill,
            timing_matters,
        };
        loop {
            let (tree, depth) = (&self.grower.tree, self.grower.path.len());
            let node = tree.node(at);
            if let Some(worths) = node.proved {
                return Ok(Some((Some(at), worths)));
            }
            if node.records.playouts >= TRUSTED_PLAYOUTS {
                guide = at;
            }
            let index = select(node, tree.edges(at), &tree.node(guide).records, manner);
            let (edge, is_open) = (tree.edges(at)[index], node.is_open);
            let is_new_move = edge.visits == 0 && reliance != Some(Reliance::Alone);
            if node.state.is_some() {
                if !matches!(whereabouts, Whereabouts::Made(_, steps) if steps == depth) {
                    whereabouts = Whereabouts::Kept(at, depth);
                }
            } else if is_open && node.visits >= STATE_FROM && tree.has_room() {
                let state = self.catch_up(whereabouts, depth)?;
                self.grower.tree.keep_state(at, &state);
                whereabouts = Whereabouts::Made(state, depth);
            }
            self.grower.path.push((at, index));
            self.grower.line.moves.push(edge.id);
            if let Some(child) = edge.child.filter(|_| depth < MAX_DEPTH) {
                at = child;
                continue;
            }

            let ends_here = is_new_move || depth >= MAX_DEPTH;
            if ends_here && reliance.is_none() && !self.grower.playouts.is_careful() {
                self.explorer.model.play_in_place(true);
            }
            let mut state = self.catch_up(whereabouts, depth)?;
            let luck = state.rng.clone();
            self.explorer.glance(&mut state, self.grower.book.get(edge.id).action)?;
            if ends_here && !state.is_over() {
                return Ok(self.judge_leaf(*state, false)?.map(|worths| (None, worths)));
            }
            let needs_listing = !state.is_over() && (self.explorer.list(&mut state)? || state.is_over());
            let mut is_sure = is_open && state.rng == luck;
            let (child, is_new) = if !state.is_over() {
                let moves = self.explorer.model.moves(&state);
                let found = if moves.is_empty() { None } else { self.node_for(&state, &moves, false)? };
                let Some(found) = found else {
                    return Ok(self.judge_leaf(*state, true)?.map(|worths| (None, worths)));
                };
                is_sure &= self.grower.tree.node(found.0).is_open;
                found
            } else if is_sure && self.grower.tree.has_room() {
                (self.grower.tree.add(None, &state, true, std::iter::empty()), false)
            } else {
                return Ok(Some((None, Worths::of_playout(&state))));
            };
            if is_sure {
                let edge = &mut self.grower.tree.get_mut(at).1[index];
                (edge.child, edge.needs_listing) = (Some(child), needs_listing);
            }
            if is_new && reliance == Some(Reliance::Alone) {
                return Ok(Some((Some(child), self.first_impression(child, &state))));
            }
            (at, whereabouts) = (child, Whereabouts::Made(state, depth + 1));
        }
    }

    /// The state after the first `depth` steps of the path.
    fn catch_up(&mut self, whereabouts: Whereabouts, depth: usize) -> Result<Box<State>, Halt> {
        let Grower { tree, book, path, .. } = &*self.grower;
        let (mut state, steps) = match whereabouts {
            Whereabouts::Made(state, steps) => (state, steps),
            Whereabouts::Kept(node, steps) => {
                let mut state = tree.node(node).state.clone().expect("it was seen to keep its state");
                state.rng = Rng::for_hooks(self.explorer.rng.next_u64());
                (state, steps)
            }
        };
        for &(node, index) in &path[steps..depth] {
            let edge = tree.edges(node)[index];
            self.explorer.glance(&mut state, book.get(edge.id).action)?;
            if edge.needs_listing {
                self.explorer.list(&mut state)?;
            }
        }
        Ok(state)
    }

    fn judge_leaf(&mut self, state: State, is_listed: bool) -> Result<Option<Worths>, Halt> {
        if let Some(judge) = self.judge.as_mut().filter(|judge| judge.reliance() == Reliance::Alone) {
            return Ok(Some(judge.worths(&state)));
        }
        let Grower { tree, book, playouts, path, line, .. } = &mut *self.grower;
        let open_root = tree.node(path[0].0).is_open.then_some(self.root_state);
        playouts.play_out(self.explorer, Start { state, is_listed, open_root }, book, line)
    }

    /// What a new node is worth, going by the judge alone.
    fn first_impression(&mut self, at: NodeId, state: &State) -> Worths {
        let node = self.grower.tree.node(at);
        // With luck, each estimate is of one throw, and the best of them would flatter its player.
        if self.grower.is_duel_of_skill {
            let mut worths = Worths([1.0 - node.outlook; _]);
            worths.0[node.player.index()] = node.outlook;
            return node.proved.unwrap_or(worths);
        }
        node.proved.or_else(|| Some(self.judge.as_mut()?.worths(state))).unwrap_or_default()
    }

    fn book(&mut self, leaf: Option<NodeId>, worths: Worths) {
        let (plays_out, has_judge) = (self.reliance() != Some(Reliance::Alone), self.judge.is_some());
        let Grower { tree, book, playouts, line, .. } = &mut *self.grower;
        let known = book.all().len();
        if plays_out {
            line.close(|id| worths.to(book.get(id).player), known);
            playouts.picker.habits.learn(line, book);
        }
        if let Some(leaf) = leaf {
            let (node, _) = tree.get_mut(leaf);
            node.visits += 1;
            node.mean.approach(worths, 1.0 / node.visits as f32);
        }
        for depth in (0..self.grower.path.len()).rev() {
            let Grower { tree, path, line, is_duel_of_skill, .. } = &mut *self.grower;
            let (at, index) = path[depth];
            let (player, mut edge) = (tree.node(at).player, tree.edges(at)[index]);
            edge.visits += 1;
            edge.mean += (worths.to(player) - edge.mean) / (edge.visits + u32::from(!plays_out)) as f32;
            match edge.child.map(|child| tree.node(child)) {
                Some(child) if child.proved.is_some() => {
                    edge.mean = child.proved.unwrap_or_default().to(player);
                    (edge.is_proved, edge.estimate) = (true, edge.mean);
                }
                Some(child) => {
                    // The child has also been visited by way of other orders of moves.
                    if child.visits > edge.visits {
                        edge.mean = child.mean.to(player);
                    }
                    edge.estimate = match (*is_duel_of_skill, child.player == player) {
                        (true, true) => child.outlook,
                        (true, false) => 1.0 - child.outlook,
                        (false, _) => edge.mean,
                    };
                }
                None if !*is_duel_of_skill => edge.estimate = edge.mean,
                None => {}
            }
            let (node, edges) = tree.get_mut(at);
            edges[index] = edge;
            node.visits += 1;
            node.mean.approach(worths, 1.0 / node.visits as f32);
            if plays_out && (depth == 0 || node.visits >= RECORDS_FROM) {
                tree.record(at, line.after(depth), known);
            }
            if has_judge || edge.is_proved {
                self.sum_up(at);
            }
        }
    }

    /// Brings a node up to date with its moves. It is decided once one is known to win, or all are known.
    pub fn sum_up(&mut self, at: NodeId) {
        let tree = &mut self.grower.tree;
        let (mut outlook, mut best, mut are_all_proved) = (0.0_f32, None::<&Edge>, true);
        for edge in tree.edges(at) {
            outlook = if edge.estimate > outlook { edge.estimate } else { outlook };
            are_all_proved &= edge.is_proved;
            if edge.is_proved && best.is_none_or(|best| edge.mean > best.mean) {
                best = Some(edge);
            }
        }
        let deciding = best.filter(|best| best.mean == 1.0 || are_all_proved);
        let proved = deciding.and_then(|best| tree.node(best.child?).proved);
        let (node, _) = tree.get_mut(at);
        (node.outlook, node.proved) = (outlook, proved);
    }
}
