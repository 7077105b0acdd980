use crate::referee::Stop;
use crate::rules::{Action, Event};

/// What came of one line.
#[derive(Default)]
pub struct Reply {
    pub events: Vec<Event>,
    pub error: Option<String>,
    pub note: Option<String>,
    /// The move that the computer chose.
    pub chosen: Option<Action>,
}

impl Reply {
    pub fn refused(why: impl ToString) -> Self {
        Self { error: Some(why.to_string()), ..Self::default() }
    }

    pub fn of(result: Result<Vec<Event>, Stop>) -> Self {
        result.map_or_else(Self::refused, |events| Self { events, ..Self::default() })
    }
}
