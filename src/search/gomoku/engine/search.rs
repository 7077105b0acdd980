//! Alpha-beta below the root. Depth is counted in fractions of a ply, so that forcing lines run deep.
//! The margins and rates here were tuned together, by matches between perturbed copies.

use super::depth::{MAX_PLY, PLY};
use super::grid::Point;
use super::model::Pressure;
use super::ordering::Ordering;
use super::position::Position;
use super::table::{Bound, Entry, Table};
use super::threat::Threat;
use crate::search::Budget;

/// The score of having five now. A win in n plies scores n less.
pub const WIN: i32 = 30_000;
/// Scores beyond this are proved.
pub const PROVED: i32 = WIN - 1000;

pub struct Search<'a, 'b> {
    pub position: &'a mut Position,
    pub budget: &'a mut Budget<'b>,
    table: &'a mut Table,
    ordering: Box<Ordering>,
    /// The blocks and fours of every node on the current line.
    pub(super) moves: Vec<Point>,
}

/// The natural logarithm in sixteenths, close enough for reductions and the same on every platform.
fn log(number: i32) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2() as i32;
    (whole * 16 + ((number << 4 >> whole) - 16)) * 45 / 64
}

/// How much less deeply to look at the move that is tried `count`th and looks worse than the best by `gap`.
pub fn reduction(depth: i32, count: i32, gap: i32, is_pv: bool) -> i32 {
    log(depth * 2 / PLY) * log(count) * 40 / 1024 + gap * 7 / 64 - if is_pv { 7 } else { 0 }
}

/// Whether that move, and so every later one, is not worth a look at all.
fn is_late(depth: i32, count: i32, gap: i32) -> bool {
    let plies = depth / PLY;
    count > 3 + 2 * plies + plies * plies * 5 / 16 || gap > 135 + 54 * depth / PLY
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(position: &'a mut Position, table: &'a mut Table, budget: &'a mut Budget<'b>) -> Self {
        table.next_search();
        Search { position, budget, table, ordering: Ordering::new(), moves: Vec::new() }
    }

    /// The score of playing `point`. Once the budget is spent, scores mean nothing.
    /// With a `reduction`, it is first shown cheaply, if it can be, that the move does not beat `alpha`.
    pub fn try_move(
        &mut self,
        point: Point,
        window: [i32; 2],
        depth: i32,
        reduction: Option<i32>,
        ply: usize,
    ) -> i32 {
        let [alpha, beta] = window;
        self.position.play(point);
        let mut reply = |beta: i32, depth| -self.node(-beta, -alpha, depth, ply + 1, true);
        let score = match reduction {
            None => reply(beta, depth),
            Some(reduction) => {
                let is_reduced = reduction > PLY / 4 && depth > 0;
                let mut score = reply(alpha + 1, if is_reduced { depth - reduction } else { depth });
                if is_reduced && score > alpha {
                    score = reply(alpha + 1, depth);
                }
                if alpha < score && score < beta { reply(beta, depth) } else { score }
            }
        };
        self.position.undo();
        score
    }

    fn node(&mut self, alpha: i32, beta: i32, depth: i32, ply: usize, may_pass: bool) -> i32 {
        let win_now = WIN - ply as i32;
        if let Some(plies) = self.position.sure_win() {
            return win_now - plies;
        }
        if !self.budget.afford(1) || ply >= MAX_PLY {
            return 0;
        }
        if self.position.must_block() {
            return self.block(alpha, beta, depth, ply);
        }
        if depth <= 0 {
            let value = self.position.value();
            return if value >= beta {
                value
            } else {
                self.quick_win().map_or(value, |plies| win_now - plies)
            };
        }
        if alpha >= win_now - 3 || beta <= 4 - win_now {
            return if alpha > 0 { alpha } else { beta };
        }

        let (known, is_pv) = (self.table.get(self.position.hash()), beta - alpha > 1);
        let mut value = self.position.value();
        if let Some(entry) = known {
            let score = shift_proof(entry.score, -(ply as i32));
            let (at_least, at_most) = (entry.bound != Bound::AtMost, entry.bound != Bound::AtLeast);
            let proved = at_least && score > PROVED || at_most && score < -PROVED;
            let decides = at_least && score >= beta || at_most && score <= alpha || at_least && at_most;
            if decides && (proved || !is_pv && entry.depth >= depth) {
                return score;
            }
            if score.abs() < PROVED && if score > value { at_least } else { at_most } {
                value = score;
            }
        } else if let Some(plies) = self.quick_win() {
            self.remember(win_now - plies, Bound::AtLeast, None, depth, ply);
            return win_now - plies;
        }
        if !is_pv && let Some(score) = self.shortcut(value, beta, depth, ply, may_pass) {
            return score;
        }
        // A deep node that no search has met yet is unlikely to matter much.
        let hinted = known.and_then(|entry| entry.best);
        let depth = if hinted.is_none() && depth >= 4 * PLY { depth - 11 } else { depth };
        self.try_moves([alpha, beta], depth, ply, hinted)
    }

    /// Settles a node without its moves: if its value is far from `beta`, or if even a pass reaches that.
    fn shortcut(&mut self, value: i32, beta: i32, depth: i32, ply: usize, may_pass: bool) -> Option<i32> {
        if beta.abs() >= PROVED {
            return None;
        }
        let pressure = self.position.pressure();
        let is_far_above = value - 8 - 96 * depth / PLY >= beta && pressure != Pressure::Threatened;
        if is_far_above || value + 155 + 96 * depth * depth / (PLY * PLY) < beta {
            return Some(value);
        }
        if !(may_pass && pressure == Pressure::Calm && depth >= 3 * PLY && value >= beta + 20) {
            return None;
        }
        self.position.pass();
        let score = -self.node(-beta, 1 - beta, depth * 2 / 3 - 3 * PLY, ply + 1, false);
        self.position.pass();
        (score >= beta).then_some(if score > PROVED { beta } else { score })
    }

    fn try_moves(&mut self, window: [i32; 2], depth: i32, ply: usize, hinted: Option<Point>) -> i32 {
        let ([mut alpha, beta], pressure) = (window, self.position.pressure());
        let next_depth = depth - if pressure == Pressure::Threatened { PLY * 3 / 4 } else { PLY };
        let (mut best, mut best_move, mut count) = (ply as i32 + 4 - WIN, None, 0);
        let mut queue = self.ordering.queue(hinted, ply);
        while let Some((point, gap)) = self.ordering.next(&mut queue, self.position) {
            count += 1;
            // A loss is a proof, so nothing is skipped until some move holds.
            if count > 1 && best > -PROVED && is_late(depth, count, gap) {
                break;
            }
            let forces = self.position.threat(point, self.position.to_move) >= Threat::Three;
            let reduction = (count > 1).then(|| reduction(depth, count, gap, beta - window[0] > 1));
            let score =
                self.try_move(point, [alpha, beta], next_depth + i32::from(forces) * PLY / 2, reduction, ply);
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(point));
            }
            if score >= beta || score > PROVED || self.budget.is_spent() {
                break;
            }
        }
        if count == 0 && pressure == Pressure::Calm {
            best = 0;
        }
        self.ordering.finish(queue, self.position, best_move.filter(|_| best >= beta), depth);
        let bound = match best {
            _ if best >= beta || best > PROVED => Bound::AtLeast,
            _ if best > window[0] => Bound::Exact,
            _ => Bound::AtMost,
        };
        self.remember(best, bound, best_move.or(hinted), depth, ply);
        best
    }

    fn remember(&mut self, score: i32, bound: Bound, best: Option<Point>, depth: i32, ply: usize) {
        if !self.budget.is_spent() {
            let depth = if score.abs() > PROVED { depth + 4 * PLY } else { depth };
            let entry = Entry { score: shift_proof(score, ply as i32), depth, bound, best };
            self.table.put(self.position.hash(), entry, 3 * PLY);
        }
    }

    /// Answers a four, which costs no depth.
    fn block(&mut self, alpha: i32, beta: i32, depth: i32, ply: usize) -> i32 {
        let start = self.moves.len();
        self.position.add_blocks(&mut self.moves);
        let mut best = ply as i32 + 2 - WIN;
        for at in start..self.moves.len() {
            if best < beta {
                best = best.max(self.try_move(self.moves[at], [alpha.max(best), beta], depth, None, ply));
            }
        }
        self.moves.truncate(start);
        best
    }
}

/// Makes a proved score count from `plies` further on, as the table needs it to count from its own node.
fn shift_proof(score: i32, plies: i32) -> i32 {
    if score.abs() > PROVED { score + score.signum() * plies } else { score }
}
