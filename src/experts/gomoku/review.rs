//! Who stood better after each move of a Gomoku game, and which moves changed the result.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::experts::review::{Certainty, GraphPoint, Mistake, MistakeKind, Review};
use crate::games::gomoku::Lines;
use crate::model::{Action, Cell, Event, Seat, Side};
use crate::replay::Timeline;
use crate::rules::State;
use crate::search::Budget;
use crate::search::gomoku::{Assessment, Query, Standing, Thinker, winning_move};

/// The search for a whole game, and the most for one position. Counted, so that a review repeats.
const GAME_NODES: u64 = 1_500_000;
const POSITION_NODES: u64 = 40_000;
const PUZZLE_NODES: u64 = 600_000;

/// What was wrong with a move, and a better point.
type Mark = (MistakeKind, Cell);

struct ReviewedMove {
    /// Its index in the timeline's frames.
    frame: usize,
    side: Side,
    point: Cell,
    /// After the move: from -1, a proved win for White, to 1, a proved win for Black.
    lead: f32,
    mark: Option<Mark>,
}

struct Reviewer<'a> {
    thinker: Thinker,
    nodes: u64,
    stop: &'a AtomicBool,
}

impl Reviewer<'_> {
    fn assess(&mut self, query: &Query, effort: u64) -> Option<Assessment> {
        self.thinker.assess(query, &mut Budget::nodes(self.nodes * effort).until(self.stop))
    }

    /// How the position stood for the mover before `played`, and the mark that the move earns.
    /// `result` is how it stands for the mover afterwards.
    fn judge(&mut self, before: &Query, played: Cell, result: &mut Standing) -> (Standing, Option<Mark>) {
        if *result == Standing::Win {
            return (Standing::Win, None);
        }
        let mut others = before.clone();
        if *result == Standing::Loss {
            others.allowed.retain(|&point| point != played);
        }
        let Some(Assessment { best, standing }) =
            self.assess(&others, if *result == Standing::Loss { 3 } else { 1 })
        else {
            return (*result, None);
        };
        let mark = match (standing, *result) {
            (Standing::Open(_), Standing::Loss) => Some((MistakeKind::Losing, best)),
            (Standing::Win, _) => {
                // The move may win too, by a longer way.
                let still_wins = best == played
                    || self
                        .assess(&before.after(played), 3)
                        .is_some_and(|reply| reply.standing == Standing::Loss);
                if still_wins {
                    *result = Standing::Win;
                }
                (!still_wins).then_some((MistakeKind::MissedWin, best))
            }
            _ => None,
        };
        (standing, mark)
    }
}

/// `None` if it was stopped. Where scripts change the rules, it still judges by the plain ones.
pub fn review(timeline: &Timeline, lines: Lines, stop: &AtomicBool) -> Option<Review> {
    let mut moves = reviewed_moves(timeline, lines, stop)?;
    let lost_puzzle = mark_lost_puzzle(&mut moves, timeline, lines, stop);
    let mut review = Review {
        certainty: if timeline.bends_rules { Certainty::BentByScripts } else { Certainty::Decided },
        ..Review::default()
    };
    for (number, &ReviewedMove { frame, side, point, lead, mark }) in (1..).zip(&moves) {
        review.graph.push(GraphPoint { frame, lead });
        if let Some((kind, better)) = mark {
            let (played, better) = (Action::Place(point), Action::Place(better));
            review.mistakes.push(Mistake {
                frame,
                number,
                player: Some(side.player()),
                kind,
                played,
                better,
            });
        }
    }
    review.losing_move = match lost_puzzle {
        Some(frame) => review.mistakes.iter().find(|mistake| mistake.frame == frame).copied(),
        None => review.last_mistake_of_loser(&timeline.frames.last()?.state),
    };
    Some(review)
}

/// In a puzzle a win that takes too many moves is no win. Marks the first move that let the win go,
/// and returns its frame.
fn mark_lost_puzzle(
    moves: &mut [ReviewedMove],
    timeline: &Timeline,
    lines: Lines,
    stop: &AtomicBool,
) -> Option<usize> {
    let ending = &timeline.frames.last()?.state;
    let attacker = Side::of(ending.turn.player_of(Seat::FIRST));
    if ending.move_limit.is_none() || ending.winning_side() == Some(attacker) || timeline.bends_rules {
        return None;
    }
    let mut thinker = Thinker::new(4 << 20);
    let budget = || Budget::nodes(PUZZLE_NODES).until(stop);
    for played in moves.iter_mut().filter(|played| played.side == attacker) {
        let state = &timeline.frames[played.frame - 1].state;
        let (before, moves_left) = (Query::of(state, lines), state.moves_left()?);
        let better = winning_move(&before, moves_left, &mut budget())?;
        let after = before.after(played.point);
        if better != played.point && thinker.is_win_gone(&after, attacker, moves_left - 1, &mut budget()) {
            played.mark = Some((MistakeKind::MissedWin, better));
            return Some(played.frame);
        }
    }
    None
}

/// Works back from the end, so that what is proved about a later position settles earlier ones.
fn reviewed_moves(timeline: &Timeline, lines: Lines, stop: &AtomicBool) -> Option<Vec<ReviewedMove>> {
    let kept = timeline.frames.iter().enumerate().skip(1).filter(|(_, frame)| !frame.undone);
    let placed: Vec<(usize, Cell)> = kept
        .filter_map(|(index, frame)| {
            frame.events.iter().find_map(|event| match event {
                Event::Placed(point) => Some((index, *point)),
                _ => None,
            })
        })
        .collect();
    let nodes = POSITION_NODES.min(GAME_NODES / placed.len().max(1) as u64);
    let mut reviewer = Reviewer { thinker: Thinker::new(16 << 20), nodes, stop };
    let (mut moves, mut later) = (Vec::new(), None::<Standing>);
    for &(frame, point) in placed.iter().rev() {
        let (before, after) =
            (Query::of(&timeline.frames[frame - 1].state, lines), &timeline.frames[frame].state);
        let side = before.to_move;
        let result = ending(after, side).or_else(|| {
            let for_other = later.or_else(|| Some(reviewer.assess(&Query::of(after, lines), 1)?.standing));
            for_other.map(Standing::for_other_side)
        });
        let mut result = result.unwrap_or(Standing::Open(0.0));
        let (standing, mark) = reviewer.judge(&before, point, &mut result);
        if stop.load(Ordering::Relaxed) {
            return None;
        }
        // A deeper look has found this move winning, so the reply to it had nothing left to lose.
        if let Some(ReviewedMove { mark: reply_mark @ Some((MistakeKind::Losing, _)), .. }) = moves.last_mut()
            && result == Standing::Win
        {
            *reply_mark = None;
        }
        let lead = if side == Side::Black { result } else { result.for_other_side() }.lead();
        moves.push(ReviewedMove { frame, side, point, lead, mark });
        later = Some(standing);
    }
    moves.reverse();
    Some(moves)
}

fn ending(state: &State, side: Side) -> Option<Standing> {
    state.is_over().then(|| match state.winning_side() {
        None => Standing::Open(0.0),
        Some(winner) if winner == side => Standing::Win,
        Some(_) => Standing::Loss,
    })
}
