//! What the buttons and cards of the play screen ask it to do.

use crate::model::{Action, ButtonId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Act(Action),
    UndoMany(usize),
    Hint,
    /// Starts or stops aiming a script's button.
    Aim(ButtonId),
    /// Dismisses the goal card.
    Start,
    /// An option on the goal card was changed.
    DealWithOptions,
    Pause,
    Resume,
    GiveUp,
    ToggleNumbers,
    TurnBoard,
    /// The next player has the device in hand.
    TakeDevice,
    Rules,
    /// The same level on the same deal.
    Retry,
    /// The same level on a new deal.
    NewGame,
    NextLevel,
    RaceBest,
    ShowSolution,
    Watch,
    Review,
    Share,
    EnterScore,
    Invite,
    SeeCode,
    Settings,
    Help,
    Exit,
}
