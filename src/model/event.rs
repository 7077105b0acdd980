//! What a change did that the states before and after it do not tell. Events are only ever shown:
//! no rule reads them, and no hash covers them.

use serde::{Deserialize, Serialize};

use super::{Action, Attack, Board, ButtonId, Cell, Die, Direction, Link, Media, MoveChoice, Player, Volley};
use crate::text::Text;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Matched {
        link: Link,
        kind: u8,
        points: i64,
    },
    Placed(Cell),
    /// A move from one cell to another.
    Moved(Cell, Cell),
    /// The choice of the move whose event comes just before.
    Chose(MoveChoice),
    Went(Direction),
    Rolled(Die),
    /// The player has lost, and the game goes on.
    WentOut(Player),
    Pressed(ButtonId, Option<Cell>),
    /// With the number of the choice, counted from 1.
    Answered(u8),
    Shuffled,
    /// A script dealt a new board.
    Dealt,
    /// The board part of the way through a long move. The events after it belong to the next step.
    Step(Board),
    Effect(Effect),
    /// The move that was shown.
    Hinted(Action),
    Undone,
    /// A script has sent an attack. In a race, the room carries it to a rival.
    Attacked(Volley),
    Suffered(Attack),
    /// What `on_win` added to the score, if anything.
    WinBonus(i64),
}

impl Event {
    /// The move that it tells of in a whole game, without its choice.
    pub fn action(&self) -> Option<Action> {
        Some(match *self {
            Self::Placed(to) => Action::Place(to),
            Self::Moved(from, to) => Action::Move(from, to),
            Self::Went(direction) => Action::Go(direction),
            Self::Pressed(id, target) => Action::Press(id, target),
            Self::Answered(number) => Action::Answer(number),
            _ => return None,
        })
    }

    /// The reverse of [`Event::action`].
    pub fn of_move(action: Action) -> Option<Self> {
        Some(match action.without_choice() {
            Action::Place(to) => Self::Placed(to),
            Action::Move(from, to) => Self::Moved(from, to),
            Action::Go(direction) => Self::Went(direction),
            Action::Press(id, target) => Self::Pressed(id, target),
            Action::Answer(number) => Self::Answered(number),
            _ => return None,
        })
    }

    /// The move that the events of one change tell of, with its choice.
    pub fn move_among(events: &[Self]) -> Option<Action> {
        let plain = events.first()?.action()?;
        if let Some(&Self::Chose(choice)) = events.get(1) { plain.with_choice(choice) } else { Some(plain) }
    }

    /// The cells of the pairs that these events took off the board.
    pub fn matched_cells(events: &[Self]) -> Vec<Cell> {
        let mut cells = Vec::new();
        for event in events {
            if let Self::Matched { link, .. } = event {
                cells.extend(link.points.first());
                cells.extend(link.points.last());
            }
        }
        cells
    }
}

/// Something that a script asked to have shown or heard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// Text that rises from a cell.
    Float {
        cell: Cell,
        text: Text,
    },
    /// Large text over the board. `size` runs from 1 to [`Effect::MAX_SIZE`].
    Callout {
        text: Text,
        size: u8,
    },
    Burst(Cell),
    Shake,
    /// `pitch` is in semitones above the sound's own.
    Sound {
        sound: ScriptSound,
        pitch: i8,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScriptSound {
    /// One of the theme's sounds. A name that the theme does not know is silent.
    Named(String),
    File(Media),
}

impl Effect {
    pub const MAX_SIZE: u8 = 5;
    pub const MAX_PITCH: i8 = 24;

    /// How many effects of this sort one change may have. Any more are dropped.
    pub fn limit(&self) -> usize {
        match self {
            Self::Burst(_) => 64,
            Self::Float { .. } => 32,
            Self::Sound { .. } => 8,
            Self::Callout { .. } | Self::Shake => 4,
        }
    }
}
