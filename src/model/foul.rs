//! The reasons for which a point can be forbidden to Black.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}
