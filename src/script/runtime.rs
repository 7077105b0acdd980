//! What the functions that Lua calls have in common.

use std::cell::{Cell, RefCell};
use std::ops::RangeInclusive;

use super::budget::Meter;
use super::draws::Draws;
use super::log::Log;
use super::sources::Sources;
use crate::model::Action;
use crate::rules::{Rng, State};

pub struct Runtime {
    pub meter: Meter,
    pub access: RefCell<Access>,
    /// What `access` was before each `game:try` that is running.
    pub set_aside: RefCell<Vec<Access>>,
    /// While `moves` runs, the moves that it has given to `add`.
    pub added: RefCell<Option<Vec<Action>>>,
    pub sources: RefCell<Sources>,
    pub log: Log,
    /// Told from the source at first, and set too by a method whose name was computed.
    pub bends_rules: Cell<bool>,
}

impl Runtime {
    pub fn new(draws: Draws) -> Self {
        Self {
            meter: Meter::new(),
            access: RefCell::new(Access::Loading(draws)),
            set_aside: RefCell::default(),
            added: RefCell::default(),
            sources: RefCell::default(),
            log: Log::default(),
            bends_rules: Cell::new(false),
        }
    }
}

/// What scripts may do to the game at this moment.
pub enum Access {
    Loading(Draws),
    /// Inside the question hook of this name.
    Read(State, &'static str),
    Write(State),
    Closed,
}

impl Access {
    /// What has been drawn so far, until the first hook is called.
    pub fn draws(&self) -> Option<&Draws> {
        if let Self::Loading(draws) = self { Some(draws) } else { None }
    }

    #[inline]
    pub fn state(&self) -> Option<&State> {
        match self {
            Self::Read(state, _) | Self::Write(state) => Some(state),
            Self::Loading(_) | Self::Closed => None,
        }
    }

    pub fn check_may_draw(&self) -> Result<(), String> {
        match self {
            Self::Loading(_) | Self::Write(_) => Ok(()),
            Self::Read(_, hook) => Err(format!("cannot be used in `{hook}`, which only answers a question")),
            Self::Closed => Err("can be used only inside a hook".into()),
        }
    }

    /// `generate` gives a number in `range`.
    pub fn draw(
        &mut self,
        range: RangeInclusive<i64>,
        generate: impl FnOnce(&mut Rng) -> i64,
    ) -> Result<i64, String> {
        match self {
            Self::Loading(draws) => Ok(draws.draw(range, generate)),
            Self::Write(state) => Ok(generate(&mut state.rng)),
            Self::Read(..) | Self::Closed => self.check_may_draw().map(|()| *range.start()),
        }
    }
}
