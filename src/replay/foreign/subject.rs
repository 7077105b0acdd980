//! Which game a record is of.

use super::pgn::Game;
use super::position::split_point;
use super::shipped::{Shipped, opens_as_reversi, squares_of_move};
use crate::problem::Problem;
use crate::text::Language;

/// What records call the games that Lianlian plays, without spaces and hyphens.
const NAMES: [(&[&str], Subject); 4] = [
    (&["gomoku", "renju"], Subject::Gomoku),
    (&["othello", "reversi"], Subject::Shipped(Shipped::Reversi)),
    (&["pente", "speedpente", "tbpente", "turnbasedpente"], Subject::Shipped(Shipped::Pente)),
    (
        &["checkers", "draughts", "english", "englishdraughts", "americancheckers"],
        Subject::Shipped(Shipped::Checkers),
    ),
];
/// Words that some records use where others name their game.
const PLAIN_VARIANTS: [&str; 3] = ["standard", "normal", "fromposition"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    Gomoku,
    Shipped(Shipped),
    Chess,
    /// Draughts on another board, or by other rules, than the English.
    OtherDraughts,
    /// As its record names it.
    Other(String),
}

impl Subject {
    /// What its tags say, or else its moves. `None` if they could as well be Gomoku.
    pub(super) fn of(game: &Game) -> Option<Self> {
        Self::by_tags(game).or_else(|| Self::by_moves(game))
    }

    fn by_tags(game: &Game) -> Option<Self> {
        if let Some(game_type) = game.tag("GameType") {
            let number = game_type.split(',').next().unwrap_or_default().trim();
            return Some(match number.parse() {
                Ok(0 | 1) => Self::Chess,
                Ok(21) => Self::Shipped(Shipped::Checkers),
                Ok(20..=41) => Self::OtherDraughts,
                Ok(50) => Self::Shipped(Shipped::Reversi),
                Ok(61) => Self::Gomoku,
                _ => Self::known_as(number).unwrap_or_else(|| Self::other(&format!("GameType {number}"))),
            });
        }
        if let Some(name) =
            game.tag("Variant").filter(|name| !PLAIN_VARIANTS.contains(&squeezed(name).as_str()))
        {
            return Some(Self::known_as(name).unwrap_or_else(|| Self::other(name)));
        }
        // The tag may also hold the game's number in a match.
        let name = game.tag("Game").filter(|name| !name.starts_with(|c: char| c.is_ascii_digit()))?;
        // Pente's sites number their players, and letter their Gomoku boards as they do for Pente.
        let is_from_pente_site = game.first_tag(&["Player 1 Name"]).is_some();
        match Self::known_as(name) {
            Some(Self::Gomoku) if is_from_pente_site => Some(Self::other(&format!("{name} (pente.org)"))),
            None if is_from_pente_site || squeezed(name).contains("pente") => Some(Self::other(name)),
            known => known,
        }
    }

    fn by_moves(game: &Game) -> Option<Self> {
        let first = game.words.first()?.text;
        let squares: Vec<_> = game.words.iter().filter_map(|word| squares_of_move(word.text)).collect();
        let is_record = game.has_tags() || game.has_move_numbers;
        // A list of sums has words such as `9-5` too, between their answers.
        let is_mostly_moves = 3 * squares.len() > 2 * game.words.len();
        let is_opening = |squares: &[u8]| matches!(squares, [9..=12, 13..=16]);
        if let Some(opening) = squares_of_move(first)
            && (game.has_tags() || is_mostly_moves && (is_record || is_opening(&opening)))
        {
            // White begins on the larger board, from squares above 30.
            let is_larger = game.tag("FEN").is_none()
                && squares[0][0] > 30
                && squares.concat().iter().any(|&square| square > 32);
            return Some(if is_larger { Self::OtherDraughts } else { Self::Shipped(Shipped::Checkers) });
        }
        let has_disc_count = game
            .tag("Result")
            .and_then(squares_of_move)
            .is_some_and(|count| count.iter().any(|&discs| discs > 2));
        if has_disc_count || opens_as_reversi(&game.words) {
            return Some(Self::Shipped(Shipped::Reversi));
        }
        if is_record && split_point(first).is_some_and(|(_, rest)| rest.starts_with(['-', ':'])) {
            return Some(Self::OtherDraughts);
        }
        (is_record && game.words.iter().any(|word| is_chess_move(word.text))).then_some(Self::Chess)
    }

    fn known_as(name: &str) -> Option<Self> {
        NAMES
            .into_iter()
            .find(|(names, _)| names.contains(&squeezed(name).as_str()))
            .map(|(_, subject)| subject)
    }

    pub(super) fn other(name: &str) -> Self {
        Self::Other(name.chars().take(40).collect())
    }

    pub fn name(&self, language: Language) -> String {
        match self {
            Self::Gomoku => language.say("record.gomoku"),
            Self::Shipped(shipped) => shipped.name(language),
            Self::Chess => language.say("record.chess"),
            Self::OtherDraughts => language.say("record.other_draughts"),
            Self::Other(name) => name.clone(),
        }
    }

    pub fn can_be_read(&self) -> bool {
        matches!(self, Self::Gomoku | Self::Shipped(_))
    }

    /// For a record that cannot be read.
    pub fn refusal(&self) -> Problem {
        Problem::told(|language| language.fill("record.unread", &[&self.name(language)]))
            .with_told_help(|language| language.say("record.read_games"))
    }
}

fn squeezed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A piece's move such as `Nf3`, or castling.
fn is_chess_move(word: &str) -> bool {
    let target = word.strip_prefix(['K', 'Q', 'R', 'B', 'N']).map(|rest| rest.trim_start_matches('x'));
    word == "O-O" || target.is_some_and(|target| matches!(target.as_bytes(), [b'a'..=b'h', b'1'..=b'8']))
}
