//! What the functions that Lua calls have in common.

use std::cell::{Cell, RefCell};

use super::budget::Meter;
use super::log::Log;
use super::sources::Sources;
use crate::rules::{Rng, State};

pub struct Runtime {
    pub meter: Meter,
    pub access: RefCell<Access>,
    pub sources: RefCell<Sources>,
    pub log: Log,
    /// Told from the source at first, and set too by a method whose name was computed.
    pub bends_rules: Cell<bool>,
}

impl Runtime {
    pub fn new(seed: u64) -> Self {
        Self {
            meter: Meter::new(),
            access: RefCell::new(Access::Loading(Rng::for_loading(seed))),
            sources: RefCell::default(),
            log: Log::default(),
            bends_rules: Cell::new(false),
        }
    }
}

/// What scripts may do to the game at this moment.
pub enum Access {
    Loading(Rng),
    /// Inside the question hook of this name.
    Read(State, &'static str),
    Write(State),
    Closed,
}

impl Access {
    pub fn rng(&mut self) -> Result<&mut Rng, String> {
        match self {
            Self::Loading(rng) | Self::Write(State { rng, .. }) => Ok(rng),
            Self::Read(_, hook) => Err(format!("cannot be used in `{hook}`, which only answers a question")),
            Self::Closed => Err("can be used only inside a hook".into()),
        }
    }
}
