//! What the functions that Lua calls have in common.

use std::cell::{Cell, RefCell};
use std::ops::{Deref, DerefMut, RangeInclusive};
use std::ptr::NonNull;

use super::budget::Meter;
use super::draws::Draws;
use super::forms::Forms;
use super::log::Log;
use super::sources::Sources;
use crate::model::Action;
use crate::rules::{Rng, State};

pub struct Runtime {
    pub meter: Meter,
    pub forms: Forms,
    pub access: RefCell<Access>,
    /// What `access` was before each `game:try` that is running.
    pub set_aside: RefCell<Vec<Access>>,
    /// While `moves` runs, the moves that it has listed so far.
    pub added: RefCell<Option<Vec<Action>>>,
    pub sources: RefCell<Sources>,
    pub log: Log,
    /// Told from the source at first, and set too by a method whose name was computed.
    pub bends_rules: Cell<bool>,
}

impl Runtime {
    pub fn new(draws: Draws, forms: Forms) -> Self {
        Self {
            meter: Meter::new(),
            forms,
            access: RefCell::new(Access::Loading(draws)),
            set_aside: RefCell::default(),
            added: RefCell::default(),
            sources: RefCell::default(),
            log: Log::default(),
            bends_rules: Cell::new(false),
        }
    }

    /// Lets scripts at the state itself while `work` runs. With the name of a hook that `only_asks`, they
    /// cannot change it.
    #[inline]
    pub fn lend<T>(&self, state: &mut State, only_asks: Option<&'static str>, work: impl FnOnce() -> T) -> T {
        struct Loan<'a>(&'a Runtime);
        impl Drop for Loan<'_> {
            #[inline]
            fn drop(&mut self) {
                *self.0.access.borrow_mut() = Access::Closed;
                self.0.set_aside.borrow_mut().clear();
            }
        }
        let held = Held(Holding::Lent(NonNull::from(state)));
        *self.access.borrow_mut() = match only_asks {
            Some(hook) => Access::Read(held, hook),
            None => Access::Write(held),
        };
        let _loan = Loan(self);
        work()
    }
}

/// The state that scripts work on.
pub struct Held(Holding);

enum Holding {
    /// Only [`Runtime::lend`] makes this, and drops it again before its own borrow ends.
    Lent(NonNull<State>),
    Copied(Box<State>),
}

impl Held {
    pub fn copy_of(state: &State) -> Self {
        Self(Holding::Copied(Box::new(state.clone())))
    }
}

impl Deref for Held {
    type Target = State;

    #[inline]
    fn deref(&self) -> &State {
        match &self.0 {
            // SAFETY: the lender has the only borrow of the state, and does not use it meanwhile.
            Holding::Lent(state) => unsafe { state.as_ref() },
            Holding::Copied(state) => state,
        }
    }
}

impl DerefMut for Held {
    #[inline]
    fn deref_mut(&mut self) -> &mut State {
        match &mut self.0 {
            // SAFETY: as for reading it.
            Holding::Lent(state) => unsafe { state.as_mut() },
            Holding::Copied(state) => state,
        }
    }
}

/// What scripts may do to the game at this moment.
pub enum Access {
    Loading(Draws),
    /// Inside the question hook of this name.
    Read(Held, &'static str),
    Write(Held),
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
