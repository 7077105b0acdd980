//! A replay played again in a room, with every view kept, so that seeking is a look-up.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::lens::{Lens, Record, Viewer};
use super::race::RaceRerun;
use super::seated::Room;
use super::view::View;
use crate::level::Presentation;
use crate::model::{Action, Millis, Player, Seat, Seats};
use crate::problem::Problem;
use crate::replay::{Frame, Occupant, Replay, Timeline};

/// Through whose eyes a replay is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Perspective {
    Everything,
    Player(Player),
    /// Only what all may see.
    Public,
}

/// One for each [`Frame`] of the replay's timeline.
pub struct Moment {
    pub view: View,
    /// `None` for the start, a tick that changed something, running out of time, or a move that was not seen.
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
    pub perspective: Perspective,
    /// In a race, every racer's board. The frames are those of the replay's own.
    pub race: Option<Arc<RaceRerun>>,
    /// Kept only if there is more than one perspective.
    timeline: Option<Arc<Timeline>>,
}

impl Rerun {
    /// From the first of its [`Rerun::perspectives`]. Fails only if the game cannot even start as it was recorded.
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
        let (mut race_step, mut race) = (RaceRerun::in_steps(replay.clone()), None);
        let mut step = Timeline::in_steps::<Room>(replay);
        move || {
            race = race.take().or_else(&mut race_step);
            race.as_ref()?;
            let rerun = step()?.map(Self::of_timeline);
            Some(match race.take()? {
                Ok(race) => rerun.map(|rerun| rerun.beside(race.map(Arc::new))),
                Err(problem) => rerun.map(|rerun| Self { divergence: Some(problem), ..rerun }),
            })
        }
    }

    /// A race may go on after the replay's own board has ended.
    fn beside(self, race: Option<Arc<RaceRerun>>) -> Self {
        Self { duration: race.as_ref().map_or(self.duration, |race| race.own_length()), race, ..self }
    }

    fn of_timeline(timeline: Timeline) -> Self {
        let perspectives = perspectives_of(&timeline);
        let rerun = Self::showing(&timeline, perspectives[0]);
        Self { timeline: (perspectives.len() > 1).then(|| Arc::new(timeline)), ..rerun }
    }

    /// Those from which it may be shown. There are several only for a game with secrets that is over.
    pub fn perspectives(&self) -> Vec<Perspective> {
        self.timeline.as_deref().map_or_else(|| vec![self.perspective], perspectives_of)
    }

    /// The same frames from another of its [`Rerun::perspectives`]; `None` if that is not among several.
    pub fn seen_from(&self, perspective: Perspective) -> Option<Self> {
        let timeline = self.timeline.as_ref().filter(|_| self.perspectives().contains(&perspective))?;
        Some(
            Self { timeline: Some(timeline.clone()), ..Self::showing(timeline, perspective) }
                .beside(self.race.clone()),
        )
    }

    fn showing(timeline: &Timeline, perspective: Perspective) -> Self {
        let Timeline { replay, level, frames, duration, divergence, .. } = timeline;
        let seats = match perspective {
            Perspective::Player(player) => level.start.turn.seat_of(player).into(),
            Perspective::Everything | Perspective::Public => Seats::default(),
        };
        let mut lens = Lens::new(Viewer { seats, sees_under_covers: perspective == Perspective::Everything });
        let moment = |Frame { state, action, events, actions_taken, .. }: &Frame| {
            let action = action.and_then(|action| lens.told(level, state, action));
            let record = Record { number: *actions_taken, ..Record::default() };
            Moment { view: lens.view(level, state, events, record), action }
        };
        Self {
            replay: replay.clone(),
            level: level.presentation.clone(),
            frames: frames.iter().map(moment).collect(),
            duration: *duration,
            divergence: divergence.clone(),
            perspective,
            race: None,
            timeline: None,
        }
    }

    /// The player at the bottom: the one through whose eyes it is shown, or else the first who is a person.
    pub fn facing(&self) -> Player {
        if let Perspective::Player(player) = self.perspective {
            return player;
        }
        let turn = self.last_view().turn;
        let is_computer =
            |seat: &Seat| matches!(self.replay.players.get(seat.index()), Some(Occupant::Computer(_)));
        turn.seats().find(|seat| !is_computer(seat)).map_or(Player::FIRST, |seat| turn.player_of(seat))
    }

    /// Whether it has secrets that may not be shown, since its game is not over.
    pub fn withholds_secrets(&self) -> bool {
        self.timeline.is_none() && self.perspective != Perspective::Everything
    }

    /// The index of the frame that is showing at `time`: the last that is not later.
    pub fn frame_at(&self, time: Millis) -> usize {
        self.frames.partition_point(|frame| frame.view.now <= time).saturating_sub(1)
    }

    pub fn last_view(&self) -> &View {
        &self.frames[self.frames.len() - 1].view
    }
}

/// Never empty. Until a game is over, its secrets stay secret.
fn perspectives_of(timeline: &Timeline) -> Vec<Perspective> {
    let Timeline { replay, level, .. } = timeline;
    let players = Player::all(level.traits.players).map(Perspective::Player);
    let is_shared = !level.traits.is_solo();
    if !level.traits.has_secrets && !timeline.keeps_secrets() {
        vec![Perspective::Everything]
    } else if replay.is_finished() {
        [Perspective::Everything]
            .into_iter()
            .chain(players)
            .chain(is_shared.then_some(Perspective::Public))
            .collect()
    } else if is_shared {
        vec![Perspective::Public]
    } else {
        players.collect()
    }
}
