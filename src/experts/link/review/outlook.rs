//! Whether one position can be won with matches alone, through the level's scripts.

use std::sync::atomic::AtomicBool;

use crate::experts::limits::{Effort, HUMAN_PACE, Limits};
use crate::experts::link::guide::{Guide, Plan};
use crate::experts::link::line::Line;
use crate::experts::link::proof::Prover;
use crate::experts::link::trial::Trial;
use crate::experts::link::worth::Worth;
use crate::experts::preference::MovePreference;
use crate::games::link::Reach;
use crate::host::Machine;
use crate::model::{Action, Millis, Status};
use crate::referee::Referee;
use crate::rules::Rng;
use crate::search::Budget;

/// How often each preference is played to see whether the scripts keep to the plain rules.
const ROUNDS_OF_SAMPLES: usize = 2;
/// Waiting at a dead end for what the clock may bring costs more than all the rest of a trial.
const SAMPLES_THAT_WAIT: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    /// A trial that began with this move won, or cleared the board.
    Won(Action),
    Lost,
    Unknown,
}

pub struct Prospect {
    pub game: Referee,
    pub reach: Reach,
}

impl Prospect {
    /// Looks for a win as a hint does, beginning with `line`.
    pub fn search(&self, line: &Line, budget: &mut Budget) -> Outlook {
        if self.game.state().status() == Status::Lost {
            return Outlook::Lost;
        }
        // The budget does the stopping.
        let (machine, stop) = (Machine::Sparing, &AtomicBool::new(false));
        let limits = Limits { effort: Effort::Repeatable, pace: self.pace(), machine, stop };
        let mut prover = Prover::new(&self.game, self.reach, limits).unaided();
        prover.search(&line.0, budget);
        prover.into_best().as_ref().and_then(win_in).unwrap_or(Outlook::Unknown)
    }

    /// For a position that is lost by the plain rules. Locks and forbidden pairs only take moves away, so
    /// it is lost through the scripts too, unless they are seen to edit the board or to give a win.
    pub fn confirm_loss(&self, budget: &mut Budget) -> Outlook {
        let (preferences, rng) = (MovePreference::ALL.repeat(ROUNDS_OF_SAMPLES), &mut Rng::for_search(0));
        for (index, preference) in preferences.into_iter().enumerate() {
            let never_waits = index >= SAMPLES_THAT_WAIT;
            let plan =
                Plan { preference: Some(preference), has_no_solver: true, never_waits, ..Plan::default() };
            match self.play(plan, rng, budget) {
                Some(trial) if trial.is_lost && !trial.has_seen_edit => {}
                other => return other.as_ref().and_then(win_in).unwrap_or(Outlook::Unknown),
            }
        }
        Outlook::Lost
    }

    /// Plays every order of moves, one trial for each. That is within reach only near the end of a game.
    pub fn try_every_way(&self, budget: &mut Budget) -> Outlook {
        let (mut moves, rng) = (Vec::new(), &mut Rng::for_search(0));
        loop {
            let plan = Plan { moves, goes_in_order: true, ..Plan::default() };
            let trial = match self.play(plan, rng, budget) {
                Some(trial) if trial.is_lost => trial,
                other => return other.as_ref().and_then(win_in).unwrap_or(Outlook::Unknown),
            };
            let mut forks = trial.next_choices.iter().enumerate().rev();
            let Some((depth, next)) = forks.find_map(|(depth, next)| Some((depth, (*next)?))) else {
                return Outlook::Lost;
            };
            moves = [&trial.moves[..depth], &[next]].concat();
        }
    }

    fn play(&self, plan: Plan, rng: &mut Rng, budget: &mut Budget) -> Option<Trial> {
        let guide = Guide::new(Plan { is_unaided: true, ..plan }, self.reach, self.game.state());
        Trial::play(&self.game, guide, self.pace(), &mut Worth::default(), rng, budget)
    }

    /// Quick enough to finish in half the time that is left, so that a move is not blamed for the clock.
    fn pace(&self) -> Millis {
        let state = self.game.state();
        let tiles = state.board.tiles().count().max(1) as u32;
        state.time_left(state.turn.seat()).map_or(HUMAN_PACE, |left| HUMAN_PACE.min(Millis(left.0 / tiles)))
    }
}

fn win_in(trial: &Trial) -> Option<Outlook> {
    trial.moves.first().filter(|_| trial.is_won).map(|&first| Outlook::Won(first))
}
