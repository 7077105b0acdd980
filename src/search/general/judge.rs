//! What tells a tree search how a position stands, without playing it out.

use serde::{Deserialize, Serialize};

use super::worths::Worths;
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

    fn worths(&mut self, state: &State) -> Worths;
}
