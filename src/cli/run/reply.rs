use crate::model::{Action, Event};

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
}
