use serde::{Deserialize, Serialize};

use crate::model::{Action, Choice, Millis};
use crate::rules::Digest;

/// An action that was taken, as a replay stores it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub at: Millis,
    pub action: Action,
    /// What a shuffle gave, as [`Board::permuted`] takes it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<u16>,
    /// Of the hash before it, the action, and the state after it.
    pub hash: Digest,
}

/// Part of the replay format. The state alone would not show that a hint had been cut out.
pub(super) fn hashed_bytes(action: Action, order: &[u16]) -> Vec<u8> {
    let tag = match action {
        Action::Match(..) => 1,
        Action::Shuffle => 2,
        Action::Hint(..) => 3,
        Action::Place(_) => 4,
        Action::Foul(_) => 5,
        Action::HintAt(_) => 6,
        Action::Choose(Choice::Black) => 7,
        Action::Choose(Choice::White) => 8,
        Action::Choose(Choice::TwoMore) => 9,
        Action::Undo => 10,
        Action::Redo => 11,
        Action::Resign => 12,
        Action::Move(..) => 13,
        Action::Go(_) => 14,
        Action::Press(..) => 15,
        Action::Answer(_) => 16,
        Action::HintMove(..) => 17,
        Action::HintGo(_) => 18,
        Action::HintPress(..) => 19,
        Action::HintAnswer(_) => 20,
        Action::PlaceAs(..) => 21,
        Action::MoveAs(..) => 22,
        Action::HintPlaceAs(..) => 23,
        Action::HintMoveAs(..) => 24,
        Action::Forfeit(_) => 30,
        Action::AgreeDraw => 31,
        Action::Suffer(_) => 35,
    };
    let detail = match action.hinted_move().unwrap_or(action) {
        Action::Go(direction) => vec![direction as u8],
        Action::Press(id, _) => id.as_str().into(),
        Action::PlaceAs(_, choice) | Action::MoveAs(_, _, choice) => choice.as_str().into(),
        Action::Answer(number) => vec![number],
        Action::Forfeit(seat) => vec![seat.number()],
        Action::Suffer(attack) => {
            [&[attack.from.number(), attack.amount], attack.id.as_str().as_bytes()].concat()
        }
        _ => Vec::new(),
    };
    let cells = action.cells().into_iter().flat_map(|cell| [cell.row, cell.col]);
    [tag]
        .into_iter()
        .chain(cells)
        .chain(detail)
        .chain(order.iter().flat_map(|place| place.to_le_bytes()))
        .collect()
}
