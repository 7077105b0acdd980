//! Our own search of one game, and the task that runs it in the background.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::advice::Advice;
use super::expert::Expert;
use super::limits::{Effort, Limits};
use super::memory::Memory;
use super::registry::expert_for;
use super::snapshot::replay_of;
use crate::content::LearnedText;
use crate::host::{Kept, Machine, Task};
use crate::model::Millis;
use crate::referee::Referee;
use crate::replay::Replay;
use crate::script::quietly;
use crate::search::Strength;

/// What our own search keeps from move to move. A clone has a memory of its own, which outlasts a search that
/// is cancelled.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Mind {
    pub memory: Memory,
    expert: Kept<Option<Box<dyn Expert>>>,
}

fn meet<'a>(expert: &'a mut Option<Box<dyn Expert>>, referee: &Referee) -> Option<&'a mut Box<dyn Expert>> {
    if expert.is_none() {
        *expert = expert_for(referee.level());
    }
    expert.as_mut()
}

impl Mind {
    pub fn hint_at_once(&mut self, referee: &Referee) -> Option<Advice> {
        // A search that was cancelled may not have let go of the expert yet.
        let (mut kept, mut spare) = (self.expert.take_if_free(), None);
        meet(kept.as_deref_mut().unwrap_or(&mut spare), referee)?.hint_at_once(referee, &mut self.memory)
    }

    pub fn search(&mut self, referee: &Referee, errand: Errand, limits: Limits) -> Advice {
        let mut expert = self.expert.take();
        let Some(expert) = meet(&mut expert, referee) else { return any_move(referee) };
        quietly(|| match errand {
            Errand::Hint => expert.hint(referee, &mut self.memory, limits),
            Errand::Play(strength) => {
                expert.play(referee, strength, limits).map_or(Advice::Stuck, Advice::Best)
            }
            Errand::Ponder => {
                expert.ponder(referee, limits);
                Advice::Stuck
            }
        })
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Errand {
    Hint,
    Play(Strength),
    /// Its advice means nothing.
    Ponder,
}

fn any_move(referee: &Referee) -> Advice {
    referee.legal_actions().first().map_or(Advice::Stuck, |&action| Advice::Unknown(action))
}

/// The search for one move.
#[derive(Serialize, Deserialize)]
pub(super) struct ChooseTask {
    game: Replay,
    /// A replay is sent without it.
    learned: Option<LearnedText>,
    errand: Errand,
    time: Duration,
    pace: Millis,
    machine: Machine,
    mind: Mind,
    /// What to say if the game cannot be played again, as on a machine too slow for its scripts.
    fallback: Advice,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Searched {
    pub advice: Advice,
    pub memory: Memory,
}

impl ChooseTask {
    pub fn new(
        referee: &Referee,
        mind: &Mind,
        errand: Errand,
        time: Duration,
        pace: Millis,
        machine: Machine,
    ) -> Self {
        let (game, learned) = (replay_of(referee), referee.bundle().level.learned.clone());
        Self { game, learned, errand, time, pace, machine, mind: mind.clone(), fallback: any_move(referee) }
    }
}

impl Task for ChooseTask {
    type Output = Searched;

    fn run(mut self, stop: &AtomicBool) -> Searched {
        let limits =
            Limits { effort: Effort::Timed(self.time), pace: self.pace, machine: self.machine, stop };
        if self.game.bundle.level.learned != self.learned {
            Arc::make_mut(&mut self.game.bundle).level.learned = self.learned;
        }
        let advice = match self.game.resume() {
            Ok(referee) => self.mind.search(&referee, self.errand, limits),
            Err(_) => self.fallback,
        };
        Searched { advice, memory: self.mind.memory }
    }
}
