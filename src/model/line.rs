//! The line that is drawn between two tiles as they are matched.

use serde::{Deserialize, Serialize};

use super::Cell;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// Its two ends, with the corners between them.
    pub points: Vec<Cell>,
}

impl Link {
    pub fn turns(&self) -> u8 {
        self.points.len().saturating_sub(2) as u8
    }

    pub fn steps(&self) -> u16 {
        self.points.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
    }
}
