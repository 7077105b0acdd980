//! Finds the last position of a stretch that could be won. The move from it is named as the losing one
//! only if the position after it is proved lost.
//!
//! Every position before a winnable one is winnable too, so a binary search finds it.

use super::outlook::{Outlook, Prospect};
use super::stretch::{End, Played, Stretch, is_shuffle};
use crate::content::Bundle;
use crate::content::lexer::{self, Token};
use crate::experts::link::line::Line;
use crate::experts::link::step::plain_board_after;
use crate::experts::link::trial::cost_of_copy;
use crate::experts::review::{Mistake, MistakeKind};
use crate::games::link::{Position, Reach};
use crate::model::{Action, Millis, Status};
use crate::replay::{Frame, Replay, Timeline};
use crate::rules::State;
use crate::search::link::{last_chance, solve};
use crate::search::{Budget, Verdict};

/// For the plain solver on one stretch of a game with scripts.
const SOLVER_NODES: u64 = 3_000_000;
/// For the trials that check the solver's word. They are few, and seldom need a tenth of it.
const SAMPLE_NODES: u64 = 3_000_000;
/// For the trials on a position while the stretch is being halved, and on the one that matters.
const GLANCE_NODES: u64 = 100_000;
const CLOSE_LOOK_NODES: u64 = 400_000;
/// Late in a long game a trial costs more, so each look also gets the nodes for this many copies of it.
const SPARE_COPIES: u64 = 4;

#[derive(Clone, Copy)]
pub enum Finding {
    /// No move of the stretch spoiled it.
    Sound,
    Mistake(Mistake),
    Unknown,
}

pub struct Judge<'a> {
    replay: &'a Replay,
    frames: &'a [Frame],
    reach: Reach,
    has_hooks: bool,
    /// Whether, as far as the game has shown, it is won only by clearing the board by the plain rules.
    is_plain: bool,
}

impl<'a> Judge<'a> {
    /// `None` if the game cannot be started again.
    pub fn new(replay: &'a Replay, timeline: &'a Timeline, reach: Reach, has_edits: bool) -> Option<Self> {
        let (frames, has_hooks) = (&timeline.frames[..], replay.referee_at(0, Millis(0)).ok()?.has_hooks());
        let has_target = frames[0].state.target_score.is_some();
        let has_own_goal = has_target || has_hooks && names_win(&replay.bundle);
        Some(Self { replay, frames, reach, has_hooks, is_plain: !has_edits && !has_own_goal })
    }

    pub fn judge(&self, stretch: &Stretch, budget: &mut Budget) -> Finding {
        if let Some(mistake) = self.wasted_shuffle(stretch, budget) {
            return Finding::Mistake(mistake);
        }
        let is_won = stretch.end == End::Last && self.last_state(stretch).status() == Status::Won;
        if stretch.matches.is_empty() || is_won {
            return Finding::Sound;
        }
        let by_solver = if self.is_plain { self.by_solver(stretch, budget) } else { None };
        by_solver.unwrap_or_else(|| self.by_trials(stretch, budget))
    }

    /// The plain solver names a match, and trials check it. `None` if they do not agree.
    fn by_solver(&self, stretch: &Stretch, budget: &mut Budget) -> Option<Finding> {
        if lacks_moves(self.before(stretch.matches[0])) {
            return Some(Finding::Sound);
        }
        let position = |index: usize| match stretch.matches.get(index) {
            Some(&played) => self.position_before(played),
            None => self.position_after(stretch.matches[index - 1]),
        };
        let nodes = if self.has_hooks { SOLVER_NODES } else { u64::MAX };
        let chance =
            match budget.lend_nodes(nodes, |part| last_chance(stretch.matches.len() + 1, position, part)) {
                Ok(chance) if chance.decided => chance,
                // A board that never could be cleared was not thrown away.
                Err(Verdict::Unsolvable) => return Some(Finding::Sound),
                Ok(_) | Err(_) => return (!self.has_hooks).then_some(Finding::Unknown),
            };
        let Some(&played) = stretch.matches.get(chance.index) else {
            // The tiles could still be paired, so a dead end or a loss here is the work of a script.
            let last = &self.frames[stretch.matches.last()?.frame].state;
            return (!last.stuck && !last.is_over()).then_some(Finding::Sound);
        };
        let start = position(chance.index);
        let better = if self.has_hooks {
            let line = Line::of(&self.before(played).board, &start, &chance.line);
            let before = self.search_before(played, &line, CLOSE_LOOK_NODES, budget);
            let Outlook::Won(better) = before else { return None };
            let is_lost = self.ends_in_rescue(stretch, played)
                || self.look_after(played, SAMPLE_NODES, budget, Prospect::confirm_loss) == Outlook::Lost;
            is_lost.then_some(better)?
        } else {
            let (one, other) = start.cells(*chance.line.first()?);
            Action::Match(one, other)
        };
        Some(blame(played, MistakeKind::Fatal, better))
    }

    fn by_trials(&self, stretch: &Stretch, budget: &mut Budget) -> Finding {
        let matches = &stretch.matches[..];
        let search = |prospect: &Prospect, part: &mut Budget| prospect.search(&Line::default(), part);
        let last = matches[matches.len() - 1];
        if !self.ends_in_rescue(stretch, last)
            && let Outlook::Won(_) = self.look_after(last, GLANCE_NODES, budget, search)
        {
            return Finding::Sound;
        }
        // Who shuffles or presses a button while pairs are left has lost nothing yet.
        if matches!(stretch.end, End::Aided { .. }) && !self.last_state(stretch).stuck {
            return Finding::Unknown;
        }
        // Whatever leads to a position that can be won can be won too, so the stretch can be halved.
        let (mut low, mut high, mut found) = (0, matches.len(), None);
        while low < high {
            let index = low.midpoint(high);
            match self.search_before(matches[index], &Line::default(), GLANCE_NODES, budget) {
                Outlook::Won(better) => (low, found) = (index + 1, Some((index, better))),
                Outlook::Lost | Outlook::Unknown => high = index,
            }
        }
        // A glance may have missed a later win, which a close look then finds.
        while let Some((index, better)) = found {
            let played = matches[index];
            found = match (self.close_look_after(stretch, played, budget), matches.get(index + 1)) {
                (Outlook::Lost, _) => return blame(played, MistakeKind::Fatal, better),
                (Outlook::Unknown, _) => return blame(played, MistakeKind::MissedWin, better),
                (Outlook::Won(_), None) => return Finding::Sound,
                (Outlook::Won(_), Some(&next)) => {
                    match self.search_before(next, &Line::default(), CLOSE_LOOK_NODES, budget) {
                        Outlook::Won(better) => Some((index + 1, better)),
                        Outlook::Lost | Outlook::Unknown => None,
                    }
                }
            };
        }
        Finding::Unknown
    }

    fn close_look_after(&self, stretch: &Stretch, played: Played, budget: &mut Budget) -> Outlook {
        if self.ends_in_rescue(stretch, played) {
            return Outlook::Lost;
        }
        let is_unsolvable =
            |part: &mut Budget| solve(&self.position_after(played), part) == Verdict::Unsolvable;
        if self.is_plain
            && budget.lend_nodes(GLANCE_NODES, is_unsolvable)
            && self.look_after(played, SAMPLE_NODES, budget, Prospect::confirm_loss) == Outlook::Lost
        {
            return Outlook::Lost;
        }
        match self.look_after(played, CLOSE_LOOK_NODES, budget, Prospect::try_every_way) {
            Outlook::Unknown => self.look_after(played, CLOSE_LOOK_NODES, budget, |prospect, part| {
                prospect.search(&Line::default(), part)
            }),
            known => known,
        }
    }

    /// A shuffle that was not needed, and that left fewer moves than pairs.
    fn wasted_shuffle(&self, stretch: &Stretch, budget: &mut Budget) -> Option<Mistake> {
        let End::Aided { frame } = stretch.end else { return None };
        let played = Played { frame, number: stretch.matches_so_far + 1, action: Action::Shuffle };
        let is_one_too_many = !lacks_moves(self.before(played)) && lacks_moves(&self.frames[frame].state);
        if !(self.is_plain && is_shuffle(&self.frames[frame]) && is_one_too_many) {
            return None;
        }
        let Outlook::Won(better) = self.search_before(played, &Line::default(), CLOSE_LOOK_NODES, budget)
        else {
            return None;
        };
        let is_lost = self.look_after(played, SAMPLE_NODES, budget, Prospect::confirm_loss) == Outlook::Lost;
        is_lost.then(|| mistake(played, MistakeKind::Fatal, better))
    }

    /// At the instant when the move was made.
    fn search_before(&self, played: Played, line: &Line, nodes: u64, budget: &mut Budget) -> Outlook {
        let now = self.frames[played.frame].state.now;
        self.look(played.frame - 1, now, nodes, budget, |prospect, part| prospect.search(line, part))
    }

    fn look_after(
        &self,
        played: Played,
        nodes: u64,
        budget: &mut Budget,
        look: impl FnOnce(&Prospect, &mut Budget) -> Outlook,
    ) -> Outlook {
        match &self.frames[played.frame].state {
            state if state.status() == Status::Lost => Outlook::Lost,
            state => self.look(played.frame, state.now, nodes, budget, look),
        }
    }

    fn look(
        &self,
        frame: usize,
        now: Millis,
        nodes: u64,
        budget: &mut Budget,
        look: impl FnOnce(&Prospect, &mut Budget) -> Outlook,
    ) -> Outlook {
        if budget.used() >= 1.0 {
            return Outlook::Unknown;
        }
        let Ok(game) = self.replay.referee_at(self.frames[frame].actions_taken, now) else {
            return Outlook::Unknown;
        };
        let copy = cost_of_copy(&game);
        budget.spend(copy);
        budget.lend_nodes(nodes + SPARE_COPIES * copy as u64, |part| {
            look(&Prospect { game, reach: self.reach }, part)
        })
    }

    /// Whether this very match left no pair, so that the frame after it already has the script's new board.
    fn ends_in_rescue(&self, stretch: &Stretch, played: Played) -> bool {
        stretch.end == End::Rescued && stretch.matches.last().is_some_and(|last| last.frame == played.frame)
    }

    fn before(&self, played: Played) -> &State {
        &self.frames[played.frame - 1].state
    }

    fn last_state(&self, stretch: &Stretch) -> &State {
        match stretch.end {
            End::Aided { frame } => &self.frames[frame - 1].state,
            _ => &self.frames[self.frames.len() - 1].state,
        }
    }

    fn position_before(&self, played: Played) -> Position {
        Position::new(&self.before(played).board, self.reach, self.before(played).gravity)
    }

    fn position_after(&self, played: Played) -> Position {
        let before = self.before(played);
        Position::new(&plain_board_after(before, Some(played.action)), self.reach, before.gravity)
    }
}

/// Nothing is said against a move that is itself the one that was seen to win.
fn blame(played: Played, kind: MistakeKind, better: Action) -> Finding {
    if better.normalised() == played.action.normalised() {
        Finding::Unknown
    } else {
        Finding::Mistake(mistake(played, kind, better))
    }
}

fn mistake(Played { frame, number, action }: Played, kind: MistakeKind, better: Action) -> Mistake {
    Mistake { frame, number, player: None, kind, played: action, better }
}

fn lacks_moves(state: &State) -> bool {
    state.moves_left().is_some_and(|left| (left as usize) < state.board.tiles().count() / 2)
}

/// Whether a script may call `game:win`, which is a way to win that the plain solver does not know.
fn names_win(bundle: &Bundle) -> bool {
    let names_it = |pair: &[(u32, Token)]| {
        matches!((pair[0].1, pair[1].1), (_, Token::Name("win")) | (Token::Symbol("["), Token::String("win")))
    };
    bundle.sources().any(|source| lexer::tokens(source).windows(2).any(names_it))
}
