//! What only Gomoku keeps: how far a swap2 opening has come, and Renju's forbidden points.

use crate::model::{Cell, Choice, Seat};
use crate::rules::{OwnState, State};

/// How far a swap2 opening has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Play,
    FirstThree,
    FirstChoice,
    TwoMore,
    LastChoice,
}

impl Stage {
    pub fn of(state: &State) -> Self {
        state.own.get::<GomokuState>().map_or(Self::Play, |own| own.stage)
    }

    /// During the opening, one seat places the stones of both colours.
    pub(super) fn enter(self, state: &mut State) {
        state.turn.held_by = match self {
            Self::Play => None,
            Self::FirstThree | Self::LastChoice => Some(Seat::FIRST),
            Self::FirstChoice | Self::TwoMore => Some(Seat::SECOND),
        };
        if let Some(own) = state.own.get_mut::<GomokuState>() {
            own.stage = self;
        }
    }

    pub(super) fn choices(self) -> &'static [Choice] {
        match self {
            Self::FirstChoice => &[Choice::Black, Choice::White, Choice::TwoMore],
            Self::LastChoice => &[Choice::Black, Choice::White],
            _ => &[],
        }
    }

    /// The key of the message that tells the players what to do.
    pub(super) fn task(self) -> Option<&'static str> {
        match self {
            Self::Play => None,
            Self::FirstThree => Some("hud.first_three"),
            Self::TwoMore => Some("hud.two_more"),
            Self::FirstChoice | Self::LastChoice => Some("hud.choose"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct GomokuState {
    stage: Stage,
    /// The points that Renju forbids Black.
    pub forbidden: Vec<Cell>,
}

impl GomokuState {
    pub fn forbidden(state: &State) -> &[Cell] {
        state.own.get::<Self>().map_or(&[], |own| &own.forbidden)
    }
}

impl OwnState for GomokuState {}
