//! Every state of a replay, worked out once, so that seeking is a look-up.

use std::sync::Arc;

use super::{Replay, Venue};
use crate::model::{Action, Event, Millis};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::rules::{Level, State};

/// The squares and barred moves that a timeline may keep, which bounds it to about 256 MiB. A whole
/// game on the largest board needs a quarter of that.
const MAX_KEPT: usize = 10_000_000;

#[derive(Clone, Debug)]
pub struct Frame {
    pub state: State,
    /// `None` for the start, a tick that changed something, or running out of time.
    pub action: Option<Action>,
    pub events: Vec<Event>,
    /// How many of the replay's actions lead to it, as [`Replay::referee_at`] takes them.
    pub actions_taken: usize,
    /// A later undo struck this move out.
    pub undone: bool,
}

#[derive(Clone)]
pub struct Timeline {
    /// What it was worked out from.
    pub replay: Arc<Replay>,
    pub level: Level,
    pub bends_rules: bool,
    /// In order of time, and never empty.
    pub frames: Vec<Frame>,
    pub duration: Millis,
    /// Why the frames stop before the replay does.
    pub divergence: Option<Problem>,
}

impl Timeline {
    /// Fails only if the game cannot even start as it was recorded.
    pub fn of(replay: &Replay) -> Result<Self, Problem> {
        Self::within(replay, MAX_KEPT)
    }

    /// As [`Timeline::of`], but each call of the function takes one action, and the last gives the result.
    pub fn in_steps<V: Venue>(replay: Arc<Replay>) -> impl FnMut() -> Option<Result<Self, Problem>> {
        let mut builder = Builder::<V>::start(&replay, MAX_KEPT);
        move || match &mut builder {
            Ok(builder) => builder.step(&replay).map(Ok),
            Err(problem) => Some(Err(problem.clone())),
        }
    }

    /// Whether its players, at any time, must not learn all that the others do.
    pub fn keeps_secrets(&self) -> bool {
        self.frames.iter().any(|frame| self.level.keeps_secrets(&frame.state))
    }

    pub(super) fn within(replay: &Replay, max_kept: usize) -> Result<Self, Problem> {
        let mut builder = Builder::<Referee>::start(replay, max_kept)?;
        loop {
            if let Some(timeline) = builder.step(replay) {
                return Ok(timeline);
            }
        }
    }
}

struct Builder<V> {
    venue: V,
    collector: FrameCollector,
    max_kept: usize,
    next_action: usize,
}

impl<V: Venue> Builder<V> {
    fn start(replay: &Replay, max_kept: usize) -> Result<Self, Problem> {
        let referee = replay.start()?;
        let mut collector = FrameCollector::default();
        collector.push(&referee, None, referee.opening_events().to_vec());
        Ok(Self { venue: V::of(referee), collector, max_kept, next_action: 0 })
    }

    /// Takes the next action. Returns the timeline once there is none, or one has differed from the record.
    fn step(&mut self, replay: &Replay) -> Option<Timeline> {
        let mut watch = |referee: &Referee, taken, events| {
            self.collector.watch(referee, taken, events);
            let too_long =
                || Problem::error("the rest of this replay is past the limit of what can be shown");
            if self.collector.kept > self.max_kept {
                Err(replay.locate(too_long(), "actions"))
            } else {
                Ok(())
            }
        };
        let divergence = if self.next_action < replay.actions.len() {
            let taken = replay.take_action(&mut self.venue, self.next_action, &mut watch);
            self.next_action += 1;
            if taken.is_ok() {
                return None;
            }
            taken.err()
        } else {
            replay.finish(&mut self.venue, &mut watch).err()
        };
        let frames = std::mem::take(&mut self.collector.frames);
        Some(Timeline {
            replay: Arc::new(replay.clone()),
            level: self.venue.referee().level().clone(),
            bends_rules: self.venue.referee().bends_rules(),
            duration: if divergence.is_none() { replay.clock } else { frames[frames.len() - 1].state.now },
            frames,
            divergence,
        })
    }
}

#[derive(Default)]
struct FrameCollector {
    frames: Vec<Frame>,
    /// The frames of the moves that stand.
    standing: Vec<usize>,
    kept: usize,
}

impl FrameCollector {
    fn watch(&mut self, referee: &Referee, taken: Option<Action>, events: Vec<Event>) {
        let Some(action) = taken else {
            if !events.is_empty()
                || self.frames.last().is_none_or(|last| !looks_the_same(&last.state, referee.state()))
            {
                self.push(referee, None, events);
            }
            return;
        };
        if action == Action::Undo {
            if let Some(struck) = self.standing.pop() {
                self.frames[struck].undone = true;
            }
        } else if action.hinted_move().is_none() {
            self.standing.push(self.frames.len());
        }
        self.push(referee, Some(action), events);
    }

    fn push(&mut self, referee: &Referee, action: Option<Action>, events: Vec<Event>) {
        let mut state = referee.state().clone();
        // What is equal is shared with the frame before, and costs nothing.
        let last = self.frames.last().map(|frame| &frame.state);
        match last.filter(|last| last.board == state.board) {
            Some(last) => state.board = last.board.clone(),
            None => self.kept += state.board.cells().count(),
        }
        match last.filter(|last| last.barred == state.barred) {
            Some(last) => state.barred = last.barred.clone(),
            None => {
                self.kept +=
                    state.barred.values().map(|why| if why.is_some() { 64 } else { 4 }).sum::<usize>()
            }
        }
        if last.is_none_or(|last| last.hud != state.hud) {
            self.kept += 64 * (1 + state.hud.counters.len());
        }
        for event in &events {
            self.kept += if let Event::Step(board) = event { board.cells().count() } else { 16 };
        }
        self.frames.push(Frame { state, action, events, actions_taken: referee.log().len(), undone: false });
    }
}

fn looks_the_same(earlier: &State, later: &State) -> bool {
    State { now: later.now, rng: later.rng.clone(), ..earlier.clone() } == *later
}
