//! Choosing a move: forced ones at once, the others by iterative deepening.

use super::depth::PLY;
use super::forcing::{Attack, Prover};
use super::grid::Point;
use super::position::Position;
use super::search::{PROVED, Search, WIN, reduction};
use super::table::Table;
use super::threat::Threat;
use crate::search::Budget;

const MAX_DEPTH: i32 = 64;
/// How far from the last depth's score the next is first looked for.
const ASPIRATION: i32 = 60;
/// Past this share of the budget, another depth would seldom get far enough to change the move.
const LAST_START: f32 = 0.7;

/// What a search concluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BestMove {
    pub point: Point,
    /// For the side to move.
    pub score: i32,
    /// The last depth that was finished; 0 where no search was needed.
    pub depth: i32,
}

impl BestMove {
    pub fn is_win(self) -> bool {
        self.score > PROVED
    }

    /// How many of its own moves the side to move needs, if it has a proved win. It may need fewer.
    pub fn moves_to_win(self) -> Option<u32> {
        self.is_win().then(|| ((WIN - self.score) as u32).div_ceil(2))
    }

    pub fn is_loss(self) -> bool {
        self.score < -PROVED
    }
}

/// Keeps what it learns from one move to the next.
pub struct Engine {
    table: Table,
}

impl Engine {
    /// An engine whose table takes at most `table_bytes`.
    pub fn new(table_bytes: usize) -> Engine {
        Engine { table: Table::new(table_bytes) }
    }

    /// The best of the `allowed` points, which are legal ones. None only if there are none.
    pub fn choose(
        &mut self,
        position: &mut Position,
        allowed: &[Point],
        budget: &mut Budget,
    ) -> Option<BestMove> {
        self.think(position, allowed, budget, true)
    }

    /// Like `choose`, but searches even an only move, for the sake of its score.
    pub fn assess(
        &mut self,
        position: &mut Position,
        allowed: &[Point],
        budget: &mut Budget,
    ) -> Option<BestMove> {
        self.think(position, allowed, budget, false)
    }

    fn think(
        &mut self,
        position: &mut Position,
        allowed: &[Point],
        budget: &mut Budget,
        hurry: bool,
    ) -> Option<BestMove> {
        let at_once = |point, score| Some(BestMove { point, score, depth: 0 });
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
        let mut choice = deepen(&mut Search::new(position, &mut self.table, budget), moves.clone(), hurry);
        if hurry && choice.is_loss() {
            moves.sort_by_key(|&point| point != choice.point);
            choice.point = budget.lend(0.25, |part| toughest(position, &moves, part)).unwrap_or(choice.point);
        }
        Some(choice)
    }
}

/// The losing move that holds out longest. The search stops at any proof, so its distances are rough.
fn toughest(position: &mut Position, moves: &[Point], budget: &mut Budget) -> Option<Point> {
    let (mut prover, mut longest) = (Prover::new(Attack::FoursAndThrees), None);
    for &point in moves {
        position.play(point);
        let win = prover.shortest(position, 12, budget);
        position.undo();
        match win {
            None => return Some(point),
            Some(win) if longest.is_none_or(|(moves, _)| win.moves > moves) => {
                longest = Some((win.moves, point))
            }
            Some(_) => {}
        }
    }
    longest.map(|(_, point)| point)
}

/// With nothing to search, stands in the way of the worst threat, or else near the centre.
fn last_resort(position: &Position, allowed: &[Point]) -> Option<Point> {
    allowed.iter().copied().min_by_key(|&point| {
        let apart = |at: u8, size: u8| u32::from(at.abs_diff(size / 2)).pow(2);
        let off_centre = apart(point.row(), position.rows) + apart(point.col(), position.cols);
        (std::cmp::Reverse(position.threat(point, position.to_move.other())), off_centre)
    })
}

fn deepen(search: &mut Search, mut moves: Vec<Point>, hurry: bool) -> BestMove {
    let mut choice = BestMove { point: moves[0], score: search.position.value(), depth: 0 };
    for depth in 1..=MAX_DEPTH {
        let mut margin = if depth < 4 { 2 * WIN } else { ASPIRATION };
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
        choice = BestMove { score, depth, ..choice };
        if score.abs() > PROVED || hurry && moves.len() == 1 || search.budget.used() > LAST_START {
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
        let (point, gap) = (moves[at], top - search.position.prior(pressure, moves[at]));
        let reduction = (at > 0).then(|| reduction(depth, at as i32 + 1, gap, true));
        let score = search.try_move(point, [alpha, beta], depth - PLY, reduction, 0);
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
