//! Whose turn it is in a game for two. Swap2 lets the players trade colours, so a person (`Seat`)
//! is kept apart from a colour (`Side`).

use serde::{Deserialize, Serialize};

use super::{Cell, Millis};

/// A colour of stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Black,
    White,
}

impl Side {
    pub(crate) const NAMED: [(&str, Self); 2] = [("black", Self::Black), ("white", Self::White)];

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// The kind that this side's stones have on a board.
    pub(crate) fn kind(self) -> u8 {
        self as u8 + 1
    }

    pub(crate) fn of_kind(kind: u8) -> Option<Self> {
        [Self::Black, Self::White].into_iter().find(|side| side.kind() == kind)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

/// A person at the board. The first moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// An answer to a swap2 opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Choice {
    Black,
    White,
    /// Adds a white and a black stone, and leaves the choice to the opener.
    TwoMore,
}

impl Choice {
    pub(crate) const NAMED: [(&str, Self); 3] =
        [("black", Self::Black), ("white", Self::White), ("two", Self::TwoMore)];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

/// How far a swap2 opening has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Play,
    FirstThree,
    FirstChoice,
    TwoMore,
    LastChoice,
}

impl Stage {
    pub fn choices(self) -> &'static [Choice] {
        match self {
            Self::FirstChoice => &[Choice::Black, Choice::White, Choice::TwoMore],
            Self::LastChoice => &[Choice::Black, Choice::White],
            _ => &[],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The colour of the next stone.
    pub to_move: Side,
    pub stage: Stage,
    /// The colour that the first seat has.
    pub first_plays: Side,
    /// Thinking time of each seat before `since`.
    pub used: [Millis; 2],
    pub since: Millis,
    /// Whose clock runs, if not that of whoever is to act. See [`Turn::run_clock_of`].
    pub lent_to: Option<Seat>,
    /// The points that Renju forbids Black.
    pub forbidden: Vec<Cell>,
    /// Set while a move is being made, if the same player is to make the next one too.
    pub moves_again: bool,
    /// How often that has happened in this turn.
    pub extra_moves: u32,
}

impl Turn {
    /// The start of a game in which the first seat has `side` and moves first.
    pub fn starting_with(side: Side) -> Self {
        Self {
            to_move: side,
            stage: Stage::Play,
            first_plays: side,
            used: [Millis(0); 2],
            since: Millis(0),
            lent_to: None,
            forbidden: Vec::new(),
            moves_again: false,
            extra_moves: 0,
        }
    }

    /// Hands the move to the other player.
    pub fn pass(&mut self, now: Millis) {
        self.press_clock(now);
        self.to_move = self.to_move.other();
        self.extra_moves = 0;
    }

    /// Who is to act.
    pub fn seat(&self) -> Seat {
        match self.stage {
            Stage::Play => self.seat_of(self.to_move),
            Stage::FirstThree | Stage::LastChoice => Seat::First,
            Stage::FirstChoice | Stage::TwoMore => Seat::Second,
        }
    }

    pub fn seat_of(&self, side: Side) -> Seat {
        if side == self.first_plays { Seat::First } else { Seat::Second }
    }

    pub fn side_of(&self, seat: Seat) -> Side {
        if seat == Seat::First { self.first_plays } else { self.first_plays.other() }
    }

    pub fn time_used(&self, seat: Seat, now: Millis) -> Millis {
        let running = if seat == self.running() { now - self.since } else { Millis(0) };
        self.used[seat as usize] + running
    }

    /// Whose clock runs.
    pub fn running(&self) -> Seat {
        self.lent_to.unwrap_or(self.seat())
    }

    /// Books the time since the last action to whoever spent it.
    pub fn press_clock(&mut self, now: Millis) {
        self.used[self.running() as usize] = self.time_used(self.running(), now);
        (self.since, self.lent_to) = (now, None);
    }

    /// Where a move has been struck out, the time after it stays with the player who spent it.
    pub fn run_clock_of(&mut self, seat: Seat, now: Millis) {
        self.press_clock(now);
        self.lent_to = Some(seat).filter(|&seat| seat != self.seat());
    }
}
