//! One thing that is animated, and when. Drawing it needs nothing but the time.

use crate::model::{Board, Cell, Link, Tile};
use crate::scene::place::Place;
use crate::text::Text;

pub struct Animation {
    pub span: Span,
    pub visual: Visual,
}

/// A stretch of time, in seconds. An effect shows from `start`, and stands still for `delay`.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: f64,
    pub delay: f64,
    pub length: f64,
    /// It ends here if that is sooner, with its pace unchanged.
    pub cut_at: f64,
}

impl Span {
    pub fn new(start: f64, delay: f64, length: f64) -> Self {
        Self { start, delay, length, cut_at: f64::INFINITY }
    }

    pub fn end(self) -> f64 {
        (self.start + self.delay + self.length).min(self.cut_at)
    }

    /// From 0 to 1, or `None` outside the span.
    pub fn progress(self, now: f64) -> Option<f32> {
        let share = (now - self.start - self.delay) / self.length;
        (self.start <= now && now < self.end()).then_some(share.clamp(0.0, 1.0) as f32)
    }
}

/// Tiles are named by their ids.
pub enum Visual {
    /// The board at one step of a long move, shown in place of the final one.
    Step(Board),
    Glide {
        tile: u32,
        from: Place,
        to: Place,
        path: Path,
    },
    Arrive {
        tile: u32,
    },
    /// A tile turns over, or with `merges` swells, and is then something else.
    Change {
        was: Tile,
        merges: bool,
    },
    /// A tile that has left the board.
    Leave {
        tile: Tile,
        place: Place,
        exit: Exit,
    },
    /// A lock that has come off lifts away.
    Unlock {
        was: Tile,
        place: Place,
    },
    Refusal(Cell),
    Link(Link),
    /// `line` counts the floats that were already at this place.
    Float {
        text: Text,
        place: Place,
        line: usize,
    },
    Callout {
        text: Text,
        size: u8,
    },
    Particles {
        kind: Particles,
        place: Place,
    },
    Shake,
    /// The score counts up or down from this.
    Score {
        from: i64,
    },
    /// The dice tumble, and are then seen at rest.
    Roll,
    /// The winning line is traced.
    Victory,
    Confetti,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Path {
    Slide,
    /// A piece that a player moves is lifted on the way.
    Hop,
    Fall,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Matched,
    Removed,
    /// It slides into the tile at this place.
    MergedInto(Place),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Particles {
    Sparks,
    Burst,
    Blast,
    Shards,
}

impl Visual {
    pub const SHAKE_SECONDS: f64 = 0.4;

    /// How many of this sort may be listed at once, so that no script can flood the screen. Effects
    /// on tiles are limited by the size of the board.
    pub fn limit(&self) -> Option<usize> {
        match self {
            Self::Float { .. } => Some(16),
            Self::Particles { .. } => Some(32),
            Self::Link(_) => Some(8),
            Self::Callout { .. } | Self::Shake | Self::Score { .. } | Self::Roll | Self::Confetti => Some(1),
            _ => None,
        }
    }

    pub fn is_same_sort(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    /// Whether it tells the player something that the board alone does not. Only these are kept
    /// when motion is reduced, and they are then drawn standing still.
    pub fn is_informative(&self) -> bool {
        matches!(
            self,
            Self::Link(_)
                | Self::Float { .. }
                | Self::Callout { .. }
                | Self::Refusal(_)
                | Self::Particles { kind: Particles::Blast, .. }
        )
    }

    /// Whether the board is not yet as it will stay.
    pub fn moves_the_board(&self) -> bool {
        matches!(
            self,
            Self::Step(_)
                | Self::Glide { .. }
                | Self::Arrive { .. }
                | Self::Change { .. }
                | Self::Leave { .. }
                | Self::Roll
                | Self::Victory
        )
    }
}

impl Particles {
    pub fn seconds(self) -> f64 {
        match self {
            Self::Sparks => 0.34,
            Self::Burst => 0.55,
            Self::Blast => 0.7,
            Self::Shards => 0.6,
        }
    }
}
