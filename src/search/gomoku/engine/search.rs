//! Alpha-beta below the root. Depth is counted in fractions of a ply, so that forcing lines run deep.

use super::budget::Budget;
use super::grid::Point;
use super::model::Pressure;
use super::position::Position;
use super::table::{Bound, Entry, Table};
use super::threat::Threat;

/// The score of having five now. A win in n plies scores n less.
pub const WIN: i32 = 30_000;
/// Scores beyond this are proved.
pub const PROVED: i32 = WIN - 1000;
pub const PLY: i32 = 16;
const MAX_PLY: usize = 120;
/// The longest chain of fours tried at a leaf.
const LEAF_FOURS: u32 = 10;

/// What the search remembers about moves, as hints for ordering them elsewhere.
pub struct Experience {
    history: [[i16; Point::LIMIT]; 2],
    /// The move that last refuted each move.
    replies: [[Option<Point>; Point::LIMIT]; 2],
    killers: [Option<Point>; MAX_PLY + 2],
}

impl Experience {
    pub fn new() -> Box<Experience> {
        let replies = [[None; Point::LIMIT]; 2];
        Box::new(Experience { history: [[0; Point::LIMIT]; 2], replies, killers: [None; MAX_PLY + 2] })
    }

    fn reward(&mut self, colour: usize, point: Point, bonus: i32) {
        let history = &mut self.history[colour][point.index()];
        *history += (bonus - i32::from(*history) * bonus.abs() / 4096) as i16;
    }
}

pub struct Search<'a, 'b> {
    pub position: &'a mut Position,
    pub budget: &'a mut Budget<'b>,
    table: &'a mut Table,
    experience: Box<Experience>,
    /// The moves of every node on the current line, and the same with their ranks above the point's bits.
    moves: Vec<Point>,
    ranked: Vec<i32>,
    pub k: [i32; 32],
}

/// The natural logarithm in sixteenths, close enough for reductions and the same on every platform.
fn log(number: i32) -> i32 {
    let number = number.max(1);
    let whole = number.ilog2() as i32;
    (whole * 16 + ((number << 4 >> whole) - 16)) * 45 / 64
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        position: &'a mut Position,
        table: &'a mut Table,
        budget: &'a mut Budget<'b>,
        k: [i32; 32],
    ) -> Self {
        table.next_search();
        Search {
            position,
            budget,
            table,
            experience: Experience::new(),
            moves: Vec::new(),
            ranked: Vec::new(),
            k,
        }
    }

    /// The score of playing `point`. Once the budget is spent, scores mean nothing.
    pub fn try_move(&mut self, point: Point, alpha: i32, beta: i32, depth: i32, ply: usize) -> i32 {
        self.position.play(point);
        let score = -self.node(-beta, -alpha, depth, ply + 1, true);
        self.position.undo();
        score
    }

    /// How much less deeply to look at the move that is tried `count`th and looks worse than the best by `gap`.
    pub fn reduction(&self, depth: i32, count: i32, gap: i32) -> i32 {
        (log(depth * 2 / PLY) * log(count) * self.k[0] / 1024 + gap * self.k[1] / 64).max(0)
    }

    fn node(&mut self, mut alpha: i32, beta: i32, mut depth: i32, ply: usize, may_pass: bool) -> i32 {
        let win_now = WIN - ply as i32;
        if let Some(plies) = self.position.sure_win() {
            return win_now - plies;
        }
        if self.budget.spend() || ply >= MAX_PLY {
            return 0;
        }
        if self.position.must_block() {
            return self.block(alpha, beta, depth, ply);
        }
        if depth <= 0 {
            return self.leaf(alpha, beta, ply);
        }
        if alpha >= win_now - 3 || beta <= 4 - win_now {
            return if alpha > 0 { alpha } else { beta };
        }

        let (hash, is_pv) = (self.position.hash(), beta - alpha > 1);
        let known = self
            .table
            .get(hash)
            .map(|entry| Entry { score: shift_proof(entry.score, -(ply as i32)), ..entry });
        let mut value = self.position.value();
        if let Some(entry) = known {
            let (at_least, at_most) = (entry.bound != Bound::AtMost, entry.bound != Bound::AtLeast);
            let proved = at_least && entry.score > PROVED || at_most && entry.score < -PROVED;
            let decides = at_least && entry.score >= beta || at_most && entry.score <= alpha;
            if (proved || !is_pv && entry.depth >= depth) && (decides || entry.bound == Bound::Exact) {
                return entry.score;
            }
            if entry.score.abs() < PROVED && if entry.score > value { at_least } else { at_most } {
                value = entry.score;
            }
        } else if let Some(plies) = self.fours_win(None, LEAF_FOURS) {
            self.table.put(
                hash,
                Entry { score: WIN - plies, depth, bound: Bound::AtLeast, best: None },
                2 * PLY,
            );
            return win_now - plies;
        }

        let pressure = self.position.pressure();
        if !is_pv && beta.abs() < PROVED {
            if value - self.k[2] - self.k[3] * depth / PLY >= beta
                && (pressure != Pressure::Threatened || self.k[4] > 0)
            {
                return value;
            }
            if value + self.k[5] + self.k[6] * depth * depth / (PLY * PLY) <= alpha {
                return value;
            }
            if self.k[7] > 0
                && may_pass
                && pressure == Pressure::Calm
                && depth >= 3 * PLY
                && value >= beta + self.k[7]
            {
                self.position.pass();
                let score = -self.node(-beta, 1 - beta, depth * 2 / 3 - 3 * PLY, ply + 1, false);
                self.position.pass();
                if score >= beta {
                    return if score > PROVED { beta } else { score };
                }
            }
        }
        let hinted = known.and_then(|entry| entry.best);
        if hinted.is_none() && depth >= 4 * PLY {
            depth -= self.k[8];
        }

        let threatened = pressure == Pressure::Threatened;
        let next_depth = depth - if threatened { self.k[9] } else { PLY };
        let (me, start, first_alpha) = (self.position.to_move, self.ranked.len(), alpha);
        let (mut best, mut best_move, mut count) = (4 - win_now, None, 0);
        let mut top_rank = None;
        loop {
            // The hinted move often ends the node, so the others are listed only after it.
            let (point, gap) = match hinted.filter(|_| count == 0) {
                Some(point) => (point, 0),
                None => {
                    let top = *top_rank.get_or_insert_with(|| self.rank_moves(pressure, ply));
                    let listed = start + usize::from(count as u16) - usize::from(hinted.is_some());
                    let Some((point, rank)) = self.next_move(listed, hinted) else { break };
                    (point, top - rank)
                }
            };
            count += 1;
            let threat = self.position.threat(point, me);
            let reduction = if count == 1 {
                0
            } else {
                self.reduction(depth, count, gap) - if is_pv { self.k[10] } else { 0 }
            };
            if best > -PROVED && count > 1 {
                let plies = depth / PLY;
                if count > self.k[11] + plies * self.k[12] / 4 + plies * plies * self.k[13] / 16
                    || gap > self.k[14] + self.k[15] * depth / PLY
                {
                    break;
                }
            }
            let next_depth = next_depth
                + if threat >= Threat::Four {
                    self.k[16]
                } else if threat >= Threat::Three {
                    self.k[17]
                } else {
                    0
                };
            self.position.play(point);
            let mut score = alpha + 1;
            if reduction > PLY / 4 && next_depth > 0 {
                score = -self.node(-alpha - 1, -alpha, next_depth - reduction, ply + 1, true);
            }
            if score > alpha && (count > 1 || !is_pv) {
                score = -self.node(-alpha - 1, -alpha, next_depth, ply + 1, true);
            }
            if is_pv && score > alpha && (count == 1 || score < beta) {
                score = -self.node(-beta, -alpha, next_depth, ply + 1, true);
            }
            self.position.undo();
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
        if let Some(point) = best_move.filter(|_| best >= beta) {
            let tried = (count as usize - 1).saturating_sub(usize::from(hinted.is_some()));
            self.learn(point, start..start + tried, depth, ply);
        }
        self.ranked.truncate(start);
        if !self.budget.is_spent() {
            let bound = match best {
                _ if best >= beta || best > PROVED => Bound::AtLeast,
                _ if best > first_alpha => Bound::Exact,
                _ => Bound::AtMost,
            };
            let depth = if best.abs() > PROVED { depth + 4 * PLY } else { depth };
            let entry =
                Entry { score: shift_proof(best, ply as i32), depth, bound, best: best_move.or(hinted) };
            self.table.put(hash, entry, 3 * PLY);
        }
        best
    }

    /// Lists this node's moves with their ranks, and returns the highest rank.
    fn rank_moves(&mut self, pressure: Pressure, ply: usize) -> i32 {
        let (position, experience, start) = (&*self.position, &*self.experience, self.moves.len());
        let colour = position.to_move as usize;
        let (killer, reply) =
            (experience.killers[ply], experience.replies[colour][position.recent()[0].index()]);
        position.add_moves(&mut self.moves);
        let mut top = i32::MIN;
        let k = &self.k;
        self.ranked.extend(self.moves.drain(start..).map(|point| {
            let rank = position.prior(pressure, point)
                + i32::from(experience.history[colour][point.index()]) * k[18] / 4096
                + k[19] * i32::from(Some(point) == killer)
                + k[20] * i32::from(Some(point) == reply);
            top = top.max(rank);
            rank * Point::LIMIT as i32 + point.index() as i32
        }));
        top
    }

    /// Brings the best move not yet tried to place `at` in the list, dropping `skipped`.
    fn next_move(&mut self, at: usize, skipped: Option<Point>) -> Option<(Point, i32)> {
        loop {
            let rest = &mut self.ranked[at..];
            let best = rest.iter().copied().max()?;
            let found = rest.iter().position(|&ranked| ranked == best)?;
            let point = Point::from_index(best as usize);
            if Some(point) != skipped {
                rest.swap(0, found);
                return Some((point, best >> Point::LIMIT.ilog2()));
            }
            self.ranked.swap_remove(at + found);
        }
    }

    fn learn(&mut self, refutation: Point, tried_in_vain: std::ops::Range<usize>, depth: i32, ply: usize) {
        let colour = self.position.to_move as usize;
        let bonus = (depth * self.k[21] / PLY + 16).min(1024);
        self.experience.reward(colour, refutation, bonus);
        for &ranked in &self.ranked[tried_in_vain] {
            self.experience.reward(colour, Point::from_index(ranked as usize), -bonus);
        }
        if self.position.pressure() != Pressure::Threatened {
            self.experience.killers[ply] = Some(refutation);
        }
        self.experience.replies[colour][self.position.recent()[0].index()] = Some(refutation);
    }

    /// Answers a four, which costs no depth.
    fn block(&mut self, alpha: i32, beta: i32, depth: i32, ply: usize) -> i32 {
        let start = self.moves.len();
        self.position.add_blocks(&mut self.moves);
        let mut best = ply as i32 + 2 - WIN;
        for at in start..self.moves.len() {
            if best < beta {
                best = best.max(self.try_move(self.moves[at], alpha.max(best), beta, depth, ply));
            }
        }
        self.moves.truncate(start);
        best
    }

    fn leaf(&mut self, _alpha: i32, beta: i32, ply: usize) -> i32 {
        let value = self.position.value();
        if value >= beta {
            return value;
        }
        self.fours_win(None, LEAF_FOURS).map_or(value, |plies| WIN - ply as i32 - plies)
    }

    /// The plies to five by fours, trying only those that lead somewhere and follow on from `last`.
    fn fours_win(&mut self, last: Option<Point>, fours_left: u32) -> Option<i32> {
        let (me, start) = (self.position.to_move, self.moves.len());
        if !self.position.tally(me).has_four() || fours_left == 0 || self.budget.is_spent() {
            return None;
        }
        let position = &*self.position;
        if position.must_block() {
            position.add_blocks(&mut self.moves);
        } else {
            // Against Black in renju any four may win, by a block that is forbidden.
            let least = if position.has_fouls(me.other()) { Threat::Four } else { Threat::FourAndLead };
            self.moves.extend(position.fours(me).filter(|&point| {
                let threat = position.threat(point, me);
                let follows = || last.is_none_or(|last| last.towards(point).is_some());
                (threat >= Threat::FourThree || threat >= least && follows()) && !position.is_foul(point, me)
            }));
        }
        let win = (start..self.moves.len()).find_map(|at| {
            let point = self.moves[at];
            (self.position.threat(point, me) >= Threat::Four).then(|| self.four_wins(point, fours_left))?
        });
        self.moves.truncate(start);
        win
    }

    fn four_wins(&mut self, point: Point, fours_left: u32) -> Option<i32> {
        self.budget.spend();
        self.position.play_blind(point);
        let start = self.moves.len();
        self.position.add_blocks(&mut self.moves);
        let longest = (start..self.moves.len()).try_fold(1, |longest: i32, at| {
            self.position.play_blind(self.moves[at]);
            let plies = self.position.sure_win().or_else(|| self.fours_win(Some(point), fours_left - 1));
            self.position.undo();
            Some(longest.max(plies?))
        });
        self.moves.truncate(start);
        self.position.undo();
        longest.map(|plies| plies + 2)
    }
}

/// Makes a proved score count from `plies` further on, as the table needs it to count from its own node.
fn shift_proof(score: i32, plies: i32) -> i32 {
    if score.abs() > PROVED { score + score.signum() * plies } else { score }
}
