//! Who stood better after each move of a whole game, and which moves changed the result.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::experts::review::{Certainty, GraphPoint, Mistake, MistakeKind, Review};
use crate::model::{Action, Event, Player, Status};
use crate::replay::Timeline;
use crate::rules::State;
use crate::search::general::{self, Model, Prospect, Solved};
use crate::search::{Budget, Verdict};

/// The search for a whole game, and the most for one position. Counted, so that a review repeats.
const GAME_NODES: u64 = 10_000_000;
const POSITION_NODES: u64 = 300_000;
/// Only a proved result reaches the edge of the graph.
const LARGEST_OPEN_LEAD: f64 = 0.9;

/// A move that stands.
struct Played<'a> {
    frame: usize,
    action: Action,
    before: &'a State,
    after: &'a State,
}

impl Played<'_> {
    fn mistake(&self, index: usize, kind: MistakeKind, better: Action) -> Mistake {
        let player = (!self.before.turn.is_solo()).then(|| self.before.player());
        Mistake { frame: self.frame, number: index + 1, player, kind, played: self.action, better }
    }
}

fn standing_moves(timeline: &Timeline) -> Vec<Played<'_>> {
    let mut moves = Vec::new();
    for (index, frame) in timeline.frames.iter().enumerate().skip(1).filter(|(_, frame)| !frame.undone) {
        // By its event, since the action of a move that was made again is only "redo".
        let Some(action) = Event::move_among(&frame.events) else { continue };
        moves.push(Played {
            frame: index,
            action,
            before: &timeline.frames[index - 1].state,
            after: &frame.state,
        });
    }
    moves
}

/// Finds the move after which the game could no longer be won. `None` where the solver cannot say.
pub fn of_one_player(model: &mut dyn Model, timeline: &Timeline, stop: &AtomicBool) -> Option<Review> {
    let moves = standing_moves(timeline);
    let (mut review, ending) =
        (Review { certainty: Certainty::Decided, ..Review::default() }, moves.last()?.after);
    if ending.status() == Status::Won {
        return Some(review);
    }
    let mut budget = Budget::nodes(GAME_NODES).until(stop);
    match budget.lend(0.5, |half| general::solve(model, ending, half)).ok()? {
        Solved::Verdict(Verdict::Solvable(_)) => return Some(review),
        Solved::Verdict(Verdict::Unsolvable) => {}
        Solved::Verdict(Verdict::Unknown) | Solved::Uncertain => return None,
    }
    let states: Vec<_> = moves.iter().map(|played| played.before).collect();
    let (index, line) = general::last_solvable(model, &states, &mut budget)?;
    review.losing_move = Some(moves[index].mistake(index, MistakeKind::Fatal, *line.first()?));
    review.mistakes.extend(review.losing_move);
    Some(review)
}

/// Works back from the end, so that what is proved about a later position settles earlier ones.
/// `None` if it was stopped.
pub fn of_two_players(model: &mut dyn Model, timeline: &Timeline, stop: &AtomicBool) -> Option<Review> {
    let moves = standing_moves(timeline);
    let nodes = POSITION_NODES.min(GAME_NODES / moves.len().max(1) as u64);
    let mut assess = |state: &State, except: Option<Action>| {
        general::assess(model, state, except, &mut Budget::nodes(nodes).until(stop))
    };
    let ending = moves.last()?.after;
    // How the game stands for the first player after the move that is being judged.
    let mut for_first = match (ending.is_over(), ending.winner()) {
        (true, Some(winner)) => seen_by(winner, Prospect::Win),
        (true, None) => Prospect::Open(0.0),
        (false, _) => seen_by(ending.player(), assess(ending, None)?.prospect),
    };
    let (mut prospects, mut mistakes) = (Vec::new(), Vec::new());
    for (index, played) in moves.iter().enumerate().rev() {
        prospects.push(for_first);
        let player = played.before.player();
        let result = seen_by(player, for_first);
        if result == Prospect::Win {
            continue;
        }
        let losing_move = Some(played.action).filter(|_| result == Prospect::Loss);
        let Some(best) = assess(played.before, losing_move) else { continue };
        match (best.prospect, result) {
            (Prospect::Open(_), Prospect::Loss) => {
                mistakes.push(played.mistake(index, MistakeKind::Losing, best.action))
            }
            (Prospect::Win, _) if best.action != played.action => {
                mistakes.push(played.mistake(index, MistakeKind::MissedWin, best.action));
            }
            _ => {}
        }
        for_first = seen_by(player, best.prospect);
    }
    if stop.load(Ordering::Relaxed) {
        return None;
    }
    prospects.reverse();
    mistakes.reverse();
    let leads = leads(&prospects, model.has_evaluation());
    let graph =
        moves.iter().zip(leads).map(|(played, lead)| GraphPoint { frame: played.frame, lead }).collect();
    let mut review = Review { graph, mistakes, certainty: Certainty::Decided, ..Review::default() };
    review.losing_move = review.last_mistake_of_loser(&timeline.frames.last()?.state);
    Some(review)
}

/// Turns a prospect for the first player into one for `player`, and back.
fn seen_by(player: Player, prospect: Prospect) -> Prospect {
    if player == Player::FIRST { prospect } else { prospect.for_other_side() }
}

/// Each from -1 to 1. An evaluation has units of its own, so it is scaled by its usual size in this game.
fn leads(prospects: &[Prospect], is_evaluation: bool) -> Vec<f32> {
    let size =
        |prospect: &Prospect| if let Prospect::Open(value) = prospect { Some(value.abs()) } else { None };
    let mut sizes: Vec<f64> = prospects.iter().filter_map(size).filter(|&size| size > 0.0).collect();
    sizes.sort_by(f64::total_cmp);
    let scale = 1.5 * sizes.get(sizes.len() * 3 / 4).copied().unwrap_or(1.0);
    let lead = |prospect: &Prospect| match *prospect {
        Prospect::Win => 1.0,
        Prospect::Loss => -1.0,
        Prospect::Open(value) if is_evaluation => LARGEST_OPEN_LEAD * libm::tanh(value / scale),
        Prospect::Open(value) => LARGEST_OPEN_LEAD * value,
    };
    prospects.iter().map(|prospect| lead(prospect) as f32).collect()
}
