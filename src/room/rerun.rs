//! A replay played again in a room, with every view kept, so that seeking is a look-up.

use std::sync::Arc;

use super::lens::{Lens, Record, Viewer};
use super::seated::Room;
use super::view::View;
use crate::level::Presentation;
use crate::model::{Action, Millis, Seats};
use crate::problem::Problem;
use crate::replay::{Frame, Replay, Timeline};

/// One for each [`Frame`] of the replay's timeline.
pub struct Moment {
    pub view: View,
    /// `None` for the start, a tick that changed something, or running out of time.
    pub action: Option<Action>,
}

pub struct Rerun {
    pub replay: Arc<Replay>,
    pub level: Presentation,
    /// In order of time, and never empty.
    pub frames: Vec<Moment>,
    pub duration: Millis,
    /// Why the frames stop before the replay does.
    pub divergence: Option<Problem>,
}

impl Rerun {
    /// Fails only if the game cannot even start as it was recorded.
    pub fn of(replay: &Replay) -> Result<Self, Problem> {
        let mut step = Self::in_steps(Arc::new(replay.clone()));
        loop {
            if let Some(rerun) = step() {
                return rerun;
            }
        }
    }

    /// As [`Rerun::of`], but each call of the function takes one action, and the last gives the result.
    pub fn in_steps(replay: Arc<Replay>) -> impl FnMut() -> Option<Result<Self, Problem>> {
        let mut step = Timeline::in_steps::<Room>(replay);
        move || Some(step()?.map(Self::showing))
    }

    fn showing(Timeline { replay, level, frames, duration, divergence, .. }: Timeline) -> Self {
        let mut lens = Lens::new(Viewer { seats: Seats::default(), sees_under_covers: true });
        let moment = |Frame { state, action, events, actions_taken, .. }| {
            let record = Record { number: actions_taken, ..Record::default() };
            Moment { view: lens.view(&level, &state, &events, record), action }
        };
        let frames = frames.into_iter().map(moment).collect();
        Self { replay, level: level.presentation, frames, duration, divergence }
    }

    /// The index of the frame that is showing at `time`: the last that is not later.
    pub fn frame_at(&self, time: Millis) -> usize {
        self.frames.partition_point(|frame| frame.view.now <= time).saturating_sub(1)
    }

    pub fn last_view(&self) -> &View {
        &self.frames[self.frames.len() - 1].view
    }
}
