//! Choosing a move: forced ones at once, the others by iterative deepening.

use super::budget::Budget;
use super::forcing::{Attack, Prover};
use super::grid::Point;
use super::position::Position;
use super::search::{PLY, PROVED, Search, WIN};
use super::table::Table;
use super::threat::Threat;

const MAX_DEPTH: i32 = 64;

/// What a search concluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub point: Point,
    /// For the side to move.
    pub score: i32,
    /// The last depth that was finished; 0 where no search was needed.
    pub depth: i32,
}

impl Choice {
    pub fn is_win(self) -> bool {
        self.score > PROVED
    }

    pub fn is_loss(self) -> bool {
        self.score < -PROVED
    }
}

/// Keeps what it learns from one move to the next.
pub struct Engine {
    table: Table,
    pub k: [i32; 32],
}

pub const K: [i32; 32] = [
    24, 4, 60, 70, 0, 200, 60, 30, 16, 8, 8, 3, 6, 4, 160, 40, 0, 0, 96, 48, 48, 32, 60, 70, 0, 0, 0, 0, 0,
    0, 0, 0,
];

impl Engine {
    /// An engine whose table takes at most `table_bytes`.
    pub fn new(table_bytes: usize) -> Engine {
        Engine { table: Table::new(table_bytes), k: K }
    }

    /// The best of the `allowed` points, which are legal ones. None only if there are none.
    pub fn choose(
        &mut self,
        position: &mut Position,
        allowed: &[Point],
        budget: &mut Budget,
    ) -> Option<Choice> {
        self.think(position, allowed, budget, true)
    }

    /// Like `choose`, but searches even an only move, for the sake of its score.
    pub fn assess(
        &mut self,
        position: &mut Position,
        allowed: &[Point],
        budget: &mut Budget,
    ) -> Option<Choice> {
        self.think(position, allowed, budget, false)
    }

    fn think(
        &mut self,
        position: &mut Position,
        allowed: &[Point],
        budget: &mut Budget,
        hurry: bool,
    ) -> Option<Choice> {
        let at_once = |point, score| Some(Choice { point, score, depth: 0 });
        let me = position.to_move;
        if let Some(&five) = allowed.iter().find(|&&point| position.threat(point, me) == Threat::Five) {
            return at_once(five, WIN - 1);
        }
        let mut moves = Vec::new();
        position.add_moves(&mut moves);
        let is_lost = moves.is_empty() && (position.must_block() || position.add_defences(&mut Vec::new()));
        moves.retain(|point| allowed.contains(point));
        position.sort_by_prior(&mut moves);
        if moves.is_empty() {
            let plies = if position.must_block() { 2 } else { 4 };
            return at_once(last_resort(position, allowed)?, if is_lost { plies - WIN } else { 0 });
        }
        if hurry && moves.len() == 1 {
            return at_once(moves[0], 0);
        }
        let by_fours = budget.lend(0.25, |part| Prover::new(Attack::Fours).shortest(position, 64, part));
        if let Some(win) = by_fours.filter(|win| allowed.contains(&win.first)) {
            return at_once(win.first, WIN + 1 - 2 * win.moves as i32);
        }
        Some(deepen(&mut Search::new(position, &mut self.table, budget, self.k), moves, hurry))
    }
}

/// With nothing to search, stands in the way of the worst threat, or else near the centre.
fn last_resort(position: &Position, allowed: &[Point]) -> Option<Point> {
    allowed.iter().copied().min_by_key(|&point| {
        let apart = |at: u8, size: u8| u32::from(at.abs_diff(size / 2)).pow(2);
        let off_centre = apart(point.row(), position.rows) + apart(point.col(), position.cols);
        (std::cmp::Reverse(position.threat(point, position.to_move.other())), off_centre)
    })
}

fn deepen(search: &mut Search, mut moves: Vec<Point>, hurry: bool) -> Choice {
    let mut choice = Choice { point: moves[0], score: search.position.value(), depth: 0 };
    for depth in 1..=MAX_DEPTH {
        let mut margin = if depth < 4 { 2 * WIN } else { search.k[22] };
        let (mut alpha, mut beta) = ((choice.score - margin).max(-WIN), (choice.score + margin).min(WIN));
        let score = loop {
            let score = search_root(search, &mut moves, alpha, beta, depth * PLY);
            choice.point = moves[0];
            if search.budget.is_spent() {
                return choice;
            }
            margin *= 2;
            match score {
                _ if score > PROVED => break score,
                _ if score <= alpha => alpha = (score - margin).max(-WIN),
                _ if score >= beta => beta = (score + margin).min(WIN),
                _ => break score,
            }
        };
        choice = Choice { score, depth, ..choice };
        if score.abs() > PROVED
            || hurry && moves.len() == 1
            || search.budget.used() * 100.0 > search.k[23] as f32
        {
            break;
        }
    }
    choice
}

/// Moves each new best to the front, and drops moves that are proved to lose while another is not.
fn search_root(search: &mut Search, moves: &mut Vec<Point>, mut alpha: i32, beta: i32, depth: i32) -> i32 {
    let (mut best, mut losing) = (-WIN, Vec::new());
    let pressure = search.position.pressure();
    let top = moves.iter().map(|&point| search.position.prior(pressure, point)).max().unwrap_or(0);
    for at in 0..moves.len() {
        let (point, next_depth) = (moves[at], depth - PLY);
        let mut score = alpha + 1;
        if at > 0 {
            let gap = top - search.position.prior(pressure, point);
            let reduction = search.reduction(depth, at as i32 + 1, gap) - search.k[10];
            if reduction > 0 {
                score = search.try_move(point, alpha, alpha + 1, next_depth - reduction, 0);
            }
            if score > alpha {
                score = search.try_move(point, alpha, alpha + 1, next_depth, 0);
            }
        }
        if score > alpha && (at == 0 || score < beta) {
            score = search.try_move(point, alpha, beta, next_depth, 0);
        }
        if search.budget.is_spent() {
            break;
        }
        losing.extend((score < -PROVED).then_some(point));
        best = best.max(score);
        if score > alpha {
            alpha = score;
            moves[..=at].rotate_right(1);
        }
        if score >= beta || score > PROVED {
            break;
        }
    }
    if losing.len() < moves.len() {
        moves.retain(|point| !losing.contains(point));
    }
    best
}
