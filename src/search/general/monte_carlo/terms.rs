//! How one search is to go.

use std::sync::Arc;

use super::instincts::Instincts;
use super::votes::Ballot;
use crate::search::general::judge::Judge;

pub(in crate::search::general) struct Terms<'a> {
    pub max_walks: u32,
    pub is_certain: bool,
    pub judge: Option<&'a mut dyn Judge>,
    pub instincts: Option<Arc<Instincts>>,
    /// Shared with the other searchers of this position, and the number of this one among them.
    pub ballot: (&'a Ballot, usize),
}
