//! Who stood better after each move of a Gomoku game, and which moves changed the result.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::replay::Timeline;
use crate::rules::gomoku::Gomoku;
use crate::rules::{Cell, Event, Side, State};
use crate::search::gomoku::{Assessment, Budget, Question, Thinker, Verdict};

/// The search for a whole game, and the most for one position. Counted, so that a review repeats.
const GAME_NODES: u64 = 1_500_000;
const POSITION_NODES: u64 = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The mover could have forced a win from this point, and no win was found after its move.
    MissedWin(Cell),
    /// The move loses by force, and no forced loss was found after this better point.
    Losing(Cell),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedMove {
    /// Its index in the timeline's frames.
    pub frame: usize,
    pub side: Side,
    pub point: Cell,
    /// After the move: from -1, a proved win for White, to 1, a proved win for Black.
    pub evaluation: f32,
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GomokuReview {
    /// The moves that stand, in order. Empty if the game is not Gomoku or the review was stopped.
    pub moves: Vec<ReviewedMove>,
}

struct Reviewer<'a> {
    thinker: Thinker,
    nodes: u64,
    stop: &'a AtomicBool,
}

impl Reviewer<'_> {
    fn assess(&mut self, question: &Question, effort: u64) -> Option<Assessment> {
        self.thinker.assess(question, &mut Budget::nodes(self.nodes * effort).until(self.stop))
    }

    /// How the position stood for the mover before `played`, and the mark that the move earns.
    /// `result` is how it stands for the mover afterwards.
    fn judge(&mut self, before: &Question, played: Cell, result: &mut Verdict) -> (Verdict, Option<Mark>) {
        if *result == Verdict::Win {
            return (Verdict::Win, None);
        }
        let mut others = before.clone();
        if *result == Verdict::Loss {
            others.allowed.retain(|&point| point != played);
        }
        let Some(Assessment { best, verdict }) =
            self.assess(&others, if *result == Verdict::Loss { 3 } else { 1 })
        else {
            return (*result, None);
        };
        let mark = match (verdict, *result) {
            (Verdict::Open(_), Verdict::Loss) => Some(Mark::Losing(best)),
            (Verdict::Win, _) => {
                // The move may win too, by a longer way.
                let still_wins = best == played
                    || self
                        .assess(&before.after(played), 3)
                        .is_some_and(|reply| reply.verdict == Verdict::Loss);
                if still_wins {
                    *result = Verdict::Win;
                }
                (!still_wins).then_some(Mark::MissedWin(best))
            }
            _ => None,
        };
        (verdict, mark)
    }
}

/// Works back from the end, so that what is proved about a later position settles earlier ones.
/// Where scripts change the rules, it still judges by the plain ones.
pub fn review(timeline: &Timeline, stop: &AtomicBool) -> GomokuReview {
    reviewed_moves(timeline, stop).map(|moves| GomokuReview { moves }).unwrap_or_default()
}

fn reviewed_moves(timeline: &Timeline, stop: &AtomicBool) -> Option<Vec<ReviewedMove>> {
    let lines = timeline.level.rules::<Gomoku>()?.lines;
    let standing = timeline.frames.iter().enumerate().skip(1).filter(|(_, frame)| !frame.undone);
    let placed: Vec<(usize, Cell)> = standing
        .filter_map(|(index, frame)| match frame.events[..] {
            [Event::Placed(point), ..] => Some((index, point)),
            _ => None,
        })
        .collect();
    let nodes = POSITION_NODES.min(GAME_NODES / placed.len().max(1) as u64);
    let mut reviewer = Reviewer { thinker: Thinker::new(16 << 20), nodes, stop };
    let (mut moves, mut later) = (Vec::new(), None::<Verdict>);
    for &(frame, point) in placed.iter().rev() {
        let (before, after) =
            (Question::of(&timeline.frames[frame - 1].state, lines)?, &timeline.frames[frame].state);
        let side = before.to_move;
        let result = ending(after, side).or_else(|| {
            let for_other = later.or_else(|| Some(reviewer.assess(&Question::of(after, lines)?, 1)?.verdict));
            for_other.map(Verdict::for_other_side)
        });
        let mut result = result.unwrap_or(Verdict::Open(0.0));
        let (verdict, mark) = reviewer.judge(&before, point, &mut result);
        if stop.load(Ordering::Relaxed) {
            return None;
        }
        // A deeper look has found this move winning, so the reply to it had nothing left to lose.
        if let Some(ReviewedMove { mark: reply_mark @ Some(Mark::Losing(_)), .. }) = moves.last_mut()
            && result == Verdict::Win
        {
            *reply_mark = None;
        }
        let evaluation = if side == Side::Black { result } else { result.for_other_side() }.lead();
        moves.push(ReviewedMove { frame, side, point, evaluation, mark });
        later = Some(verdict);
    }
    moves.reverse();
    Some(moves)
}

fn ending(state: &State, side: Side) -> Option<Verdict> {
    state.is_over().then(|| match state.winner() {
        None => Verdict::Open(0.0),
        Some(winner) if winner == side => Verdict::Win,
        Some(_) => Verdict::Loss,
    })
}
