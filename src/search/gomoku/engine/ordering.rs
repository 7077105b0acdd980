//! The order in which a node tries its moves: by their priors, and by what worked elsewhere in the search.

use super::depth::{MAX_PLY, PLY};
use super::grid::Point;
use super::model::Pressure;
use super::position::Position;

const MAX_HISTORY: i32 = 4096;
/// What the best history, a killer and a known reply each add to a prior.
const HISTORY_WEIGHT: i32 = 155;
const KILLER_BONUS: i32 = 60;
const REPLY_BONUS: i32 = 72;

pub struct Ordering {
    history: [[i16; Point::LIMIT]; 2],
    /// The move that last refuted each move.
    replies: [[Option<Point>; Point::LIMIT]; 2],
    /// The last refutation at each ply.
    killers: [Option<Point>; MAX_PLY],
    /// The moves of every node on the current line, each with its rank above the point's bits.
    ranked: Vec<i32>,
    scratch: Vec<Point>,
}

/// One node's place in the list of moves.
pub struct Queue {
    ply: usize,
    hinted: Option<Point>,
    hint_is_due: bool,
    start: usize,
    next: usize,
    /// The highest rank, once the moves are listed.
    top: Option<i32>,
}

impl Ordering {
    pub fn new() -> Box<Ordering> {
        Box::new(Ordering {
            history: [[0; Point::LIMIT]; 2],
            replies: [[None; Point::LIMIT]; 2],
            killers: [None; MAX_PLY],
            ranked: Vec::new(),
            scratch: Vec::new(),
        })
    }

    /// The `hinted` move often settles a node, so the others are listed only after it has failed.
    pub fn queue(&self, hinted: Option<Point>, ply: usize) -> Queue {
        let start = self.ranked.len();
        Queue { ply, hinted, hint_is_due: hinted.is_some(), start, next: start, top: None }
    }

    /// The best move not yet tried, and how far it ranks below the top.
    #[inline]
    pub fn next(&mut self, queue: &mut Queue, position: &Position) -> Option<(Point, i32)> {
        if std::mem::take(&mut queue.hint_is_due) {
            return Some((queue.hinted?, 0));
        }
        let top = *queue.top.get_or_insert_with(|| self.list(position, queue.ply));
        loop {
            let rest = &mut self.ranked[queue.next..];
            let best = rest.iter().copied().max()?;
            let found = rest.iter().position(|&ranked| ranked == best)?;
            let point = Point::from_index(best as usize);
            if Some(point) != queue.hinted {
                rest.swap(0, found);
                queue.next += 1;
                return Some((point, top - (best >> Point::LIMIT.ilog2())));
            }
            self.ranked.swap_remove(queue.next + found);
        }
    }

    fn list(&mut self, position: &Position, ply: usize) -> i32 {
        let (colour, pressure) = (position.to_move as usize, position.pressure());
        let (killer, reply) = (self.killers[ply], self.replies[colour][position.recent()[0].index()]);
        position.add_moves(&mut self.scratch);
        let mut top = i32::MIN;
        self.ranked.extend(self.scratch.drain(..).map(|point| {
            let rank = position.prior(pressure, point)
                + i32::from(self.history[colour][point.index()]) * HISTORY_WEIGHT / MAX_HISTORY
                + KILLER_BONUS * i32::from(Some(point) == killer)
                + REPLY_BONUS * i32::from(Some(point) == reply);
            top = top.max(rank);
            rank * Point::LIMIT as i32 + point.index() as i32
        }));
        top
    }

    /// Closes a node, and learns from the move that refuted it, if one did.
    pub fn finish(&mut self, queue: Queue, position: &Position, refutation: Option<Point>, depth: i32) {
        if let Some(refutation) = refutation {
            let (colour, bonus) = (position.to_move as usize, (depth * 32 / PLY + 16).min(1024));
            let tried =
                self.ranked[queue.start..queue.next].iter().map(|&ranked| Point::from_index(ranked as usize));
            let in_vain = tried.filter(|&point| point != refutation).map(|point| (point, -bonus));
            for (point, change) in in_vain.chain([(refutation, bonus)]) {
                let history = &mut self.history[colour][point.index()];
                *history += (change - i32::from(*history) * bonus / MAX_HISTORY) as i16;
            }
            if position.pressure() != Pressure::Threatened {
                self.killers[queue.ply] = Some(refutation);
            }
            self.replies[colour][position.recent()[0].index()] = Some(refutation);
        }
        self.ranked.truncate(queue.start);
    }
}
