//! The replay of a race played again, with every board kept, so that seeking is a look-up.

use std::sync::Arc;

use crate::model::{Board, Millis, Racer};
use crate::problem::Problem;
use crate::referee::{Measure, Progress, Referee};
use crate::replay::{RaceRecord, RaceWalk, Replay};

/// The cells that may be kept, of all the boards together.
const MAX_KEPT: usize = 10_000_000;

/// One racer's board, from a time on the race's clock until the next glimpse.
pub struct Glimpse {
    at: Millis,
    pub progress: Progress,
    pub board: Board,
}

pub struct RaceRerun {
    pub record: RaceRecord,
    pub measure: Measure,
    /// By racer. Each is in order of time, and never empty.
    lanes: Vec<Vec<Glimpse>>,
}

impl RaceRerun {
    #[cfg(test)]
    pub fn of(replay: &Replay) -> Result<Option<Self>, Problem> {
        let mut step = Self::in_steps(Arc::new(replay.clone()));
        loop {
            if let Some(rerun) = step() {
                return rerun;
            }
        }
    }

    /// Each call of the function plays one board. The last gives the result, which is `None` for a replay of no race.
    pub fn in_steps(replay: Arc<Replay>) -> impl FnMut() -> Option<Result<Option<Self>, Problem>> {
        let (mut walk, mut lanes, mut kept) = (RaceWalk::default(), Vec::new(), 0);
        move || {
            let Some(record) = replay.race.as_deref() else { return Some(Ok(None)) };
            let Some(racer) = record.racers().nth(lanes.len()) else {
                let (measure, lanes) = (walk.measure, std::mem::take(&mut lanes));
                let concluded = std::mem::take(&mut walk).conclude(&replay, record);
                return Some(concluded.map(|_| Some(Self { record: record.clone(), measure, lanes })));
            };
            let mut lane: Vec<Glimpse> = Vec::new();
            let walked = walk.board(&replay, record, racer, |referee: &Referee, late| {
                let (progress, board) = (referee.progress(late), &referee.state().board);
                if lane.last().is_none_or(|last| last.progress != progress || last.board != *board) {
                    kept += board.cells().count();
                    lane.push(Glimpse { at: referee.state().now + late, progress, board: board.clone() });
                }
                let too_long = || Problem::error("this race is past the limit of what can be shown");
                if kept > MAX_KEPT { Err(too_long()) } else { Ok(()) }
            });
            lanes.push(lane);
            walked.err().map(Err)
        }
    }

    /// The time on the race's clock at which the replay's own board had taken this many actions, and had
    /// its clock at `now`.
    pub fn race_time(&self, actions: usize, now: Millis) -> Millis {
        now + self.record.late(self.record.own, actions)
    }

    /// How long the race lasted, by the clock of the replay's own board.
    pub fn own_length(&self) -> Millis {
        self.record.length - self.record.late(self.record.own, usize::MAX)
    }

    /// Every racer at a time on the race's clock.
    pub fn field_at(&self, time: Millis) -> impl Iterator<Item = (Racer, &Glimpse)> {
        let showing = move |lane| showing(lane, time);
        self.record.racers().zip(self.lanes.iter().map(Vec::as_slice).map(showing))
    }
}

fn showing(lane: &[Glimpse], time: Millis) -> &Glimpse {
    &lane[lane.partition_point(|glimpse| glimpse.at <= time).saturating_sub(1)]
}
