//! What tells a tree search how a position stands, without playing it out.

use serde::{Deserialize, Serialize};

use super::explorer::{Explorer, Halt};
use super::worths::Worths;
use crate::model::Action;
use crate::rules::State;

/// How a search uses a judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reliance {
    /// It makes no playouts.
    Alone,
    WithPlayouts,
}

pub(super) trait Judge {
    fn reliance(&self) -> Reliance;

    /// Whether it has practised the game. Then it errs less than a hunch.
    fn is_trained(&self) -> bool;

    fn worths(&mut self, state: &State) -> Worths;

    /// What `state` is worth after each of `moves`, if it can tell without the rules making them all.
    fn foresee(&mut self, _: &mut Explorer, _: &State, _moves: &[Action]) -> Result<Option<&[Worths]>, Halt> {
        Ok(None)
    }
}
