use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Allowance, Cell, Foul};
use crate::text::{Language, Text};

/// Why an action was not taken. A refused action changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    GameOver,
    NotInThisGame,
    OffBoard(Cell),
    NotATile(Cell),
    SameTile,
    DifferentKinds,
    NoPath {
        max_turns: u8,
    },
    Locked(Cell),
    /// By a script, with its sentence if it gave one.
    Forbidden(Option<Text>),
    NoneLeft(Allowance),
    NoArrangement,
    BadShuffle,
    NothingToUndo,
    NothingToRedo,
    UndoWouldEnd,
    UndoLimit,
    Taken(Cell),
    Foul(Foul),
    NotAFoul,
    ChooseFirst,
    NoChoice,
    ClockLimit,
    ClockBackwards,
    NoSuchButton,
    NoUsesLeft,
    NeedsAim,
    TakesNoAim,
    AnswerFirst,
    NoQuestion,
    NoSuchAnswer,
    NotAlike,
    CannotPress,
    /// A whole game's `moves` does not list it.
    NotListed,
    /// It is listed only with a choice.
    NeedsChoice,
    NotYourTurn,
    /// The game has gone on since the view that the action answers.
    Stale,
}

impl Refusal {
    pub fn sentence(&self, language: Language) -> String {
        language.say(match self {
            Self::OffBoard(cell) => return language.fill("refusal.off_board", &[&cell.row, &cell.col]),
            Self::NotATile(cell) => return language.fill("refusal.not_a_tile", &[&cell.row, &cell.col]),
            Self::NoPath { max_turns: 0 } => "refusal.no_straight_path",
            Self::NoPath { max_turns: 1 } => "refusal.no_path_one_turn",
            Self::NoPath { max_turns } => return language.fill("refusal.no_path", &[max_turns]),
            Self::Forbidden(Some(sentence)) => return sentence.get(language).to_owned(),
            Self::Forbidden(None) => "refusal.forbidden",
            Self::GameOver => "refusal.game_over",
            Self::NotInThisGame => "refusal.not_in_this_game",
            Self::NotListed => "refusal.not_listed",
            Self::NeedsChoice => "refusal.needs_choice",
            Self::NotYourTurn => "refusal.not_your_turn",
            Self::Stale => "refusal.stale",
            Self::SameTile => "refusal.same_tile",
            Self::DifferentKinds => "refusal.different_kinds",
            Self::Locked(_) => "refusal.locked",
            Self::NoneLeft(Allowance::Shuffle) => "refusal.no_shuffles",
            Self::NoneLeft(Allowance::Hint) => "refusal.no_hints",
            Self::NoneLeft(Allowance::Undo) => "refusal.no_undos",
            Self::NoArrangement => "refusal.no_arrangement",
            Self::BadShuffle => "refusal.bad_shuffle",
            Self::NothingToUndo => "refusal.nothing_to_undo",
            Self::NothingToRedo => "refusal.nothing_to_redo",
            Self::UndoLimit => "refusal.undo_limit",
            Self::UndoWouldEnd => "refusal.undo_would_end",
            Self::Taken(_) => "refusal.taken",
            Self::Foul(Foul::Overline) => "refusal.overline",
            Self::Foul(Foul::DoubleFour) => "refusal.double_four",
            Self::Foul(Foul::DoubleThree) => "refusal.double_three",
            Self::NotAFoul => "refusal.not_a_foul",
            Self::ChooseFirst => "refusal.choose_first",
            Self::NoChoice => "refusal.no_choice",
            Self::NoSuchButton => "refusal.no_such_button",
            Self::NoUsesLeft => "refusal.no_uses_left",
            Self::NeedsAim => "refusal.needs_aim",
            Self::TakesNoAim => "refusal.takes_no_aim",
            Self::AnswerFirst => "refusal.answer_first",
            Self::NoQuestion => "refusal.no_question",
            Self::NoSuchAnswer => "refusal.no_such_answer",
            Self::NotAlike => "refusal.not_alike",
            Self::CannotPress => "refusal.cannot_press",
            Self::ClockLimit => "refusal.clock_limit",
            Self::ClockBackwards => "refusal.clock_backwards",
        })
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.sentence(Language::English))
    }
}
