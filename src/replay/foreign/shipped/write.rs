//! Writes a replay of a shipped game as PGN or PDN.

use super::draughts;
use super::game::Shipped;
use super::points::{self, Points};
use super::read::read;
use super::table::Start;
use crate::host;
use crate::model::{Cell, Outcome, Player, Reason, Side};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::foreign::pgn;
use crate::replay::{Occupant, Origin, Replay};
use crate::rules::State;
use crate::text::Language;

const PAIRS_IN_A_LINE: usize = 5;

impl Replay {
    pub(crate) fn to_pgn(&self) -> Result<String, Problem> {
        match Shipped::of(&self.bundle.level) {
            Some(shipped @ (Shipped::Reversi | Shipped::Pente)) => self.to_tagged(shipped, "PGN"),
            _ => Err(self.cannot_be_held("PGN", "it is not Reversi or Pente")),
        }
    }

    pub(crate) fn to_pdn(&self) -> Result<String, Problem> {
        match Shipped::of(&self.bundle.level) {
            Some(Shipped::Checkers) => self.to_tagged(Shipped::Checkers, "PDN"),
            _ => Err(self.cannot_be_held("PDN", "it is not Checkers")),
        }
    }

    /// As in `f5d6c3`. `None` if the game is not Reversi.
    pub(crate) fn to_reversi_transcript(&self) -> Option<Result<String, Problem>> {
        const FORMAT: &str = "a transcript";
        let shipped = Shipped::of(&self.bundle.level).filter(|&shipped| shipped == Shipped::Reversi)?;
        Some(Written::of(self, shipped, FORMAT).and_then(|written| match written.position {
            None => Ok(written.moves.concat().to_lowercase()),
            Some(_) => Err(self.cannot_be_held(FORMAT, "it starts from another position")),
        }))
    }

    fn to_tagged(&self, shipped: Shipped, format: &str) -> Result<String, Problem> {
        let written = Written::of(self, shipped, format)?;
        let seats =
            if shipped == Shipped::Pente { ["Player 1 Name", "Player 2 Name"] } else { ["Black", "White"] };
        let name = |player: &Occupant| {
            if *player == Occupant::Human { "?".into() } else { player.shown(Language::English) }
        };
        // An imported game has the date on which it was read.
        let date = match self.origin {
            Origin::Imported => "????.??.??".into(),
            _ => host::local_time(self.date).strftime("%Y.%m.%d").to_string(),
        };
        let result = result_of(&written.end);
        let mut tags = vec![("Event", "?".into()), ("Date", date)];
        tags.extend(seats.into_iter().zip(self.players.iter().map(name)));
        let has_count = shipped == Shipped::Reversi && written.is_played_out;
        tags.push(("Result", if has_count { disc_count(&written.end) } else { result.into() }));
        if written.end.outcome.as_ref().is_some_and(|outcome| *outcome.reason() == Reason::TimeUp) {
            tags.push(("Termination", "time forfeit".into()));
        }
        Ok(format!("{}{}\n{} {result}\n", tag_lines(&tags), written.rule_tags(), written.numbered_moves()))
    }
}

/// The moves that stand, in a game's own notation.
struct Written {
    shipped: Shipped,
    /// As a `FEN` tag gives it, if the game did not start as usual.
    position: Option<String>,
    white_begins: bool,
    moves: Vec<String>,
    end: State,
    /// Whether the moves alone end the game.
    is_played_out: bool,
}

impl Written {
    /// Fails unless the shipped rules come to the same board, which they may not if scripts changed the game.
    fn of(replay: &Replay, shipped: Shipped, format: &str) -> Result<Self, Problem> {
        let (referee, opening) = (replay.resume()?, replay.start()?);
        let (opening, usual) = (opening.state(), Start::usual(shipped.level()).begin()?);
        let is_usual =
            opening.board.codes() == usual.state().board.codes() && opening.side_to_move() == Side::Black;
        let position = match shipped {
            Shipped::Reversi if !is_usual => {
                Some(points::write_position(&opening.board, opening.side_to_move()))
            }
            Shipped::Checkers if !is_usual => {
                Some(draughts::write_position(&opening.board, opening.side_to_move()))
            }
            _ => None,
        };
        let (white_begins, end) = (opening.side_to_move() == Side::White, referee.state().clone());
        let moves = moves_of(&referee, shipped);
        let mut written = Self { shipped, position, white_begins, moves, end, is_played_out: false };

        let text = written.rule_tags() + &written.numbered_moves();
        let again = pgn::games(&text).next().and_then(|game| read(&game, shipped, None, &text).ok());
        let ending = again
            .map(|(again, _)| again.result)
            .filter(|ending| ending.board.codes() == written.end.board.codes());
        let ending = ending.ok_or_else(|| replay.cannot_be_held(format, "its scripts change the rules"))?;
        written.is_played_out = ending.status == written.end.status() && written.end.is_over();
        Ok(written)
    }

    /// The tags that say what is played, and from which position.
    fn rule_tags(&self) -> String {
        let mut tags = vec![match self.shipped {
            Shipped::Reversi => ("Game", "Othello".into()),
            Shipped::Pente => ("Game", "Pente".into()),
            Shipped::Checkers => ("GameType", "21".into()),
        }];
        if self.shipped == Shipped::Pente && self.end.board.rows() != 19 {
            tags.push(("Size", self.end.board.rows().to_string()));
        }
        tags.extend(self.position.clone().map(|position| ("FEN", position)));
        tag_lines(&tags)
    }

    fn numbered_moves(&self) -> String {
        let skipped = self.white_begins.then(|| "...".to_owned());
        let moves: Vec<_> = skipped.into_iter().chain(self.moves.iter().cloned()).collect();
        let pairs: Vec<_> = (1..)
            .zip(moves.chunks(2))
            .map(|(number, pair)| format!("{number}. {}", pair.join(" ")))
            .collect();
        pairs.chunks(PAIRS_IN_A_LINE).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n")
    }
}

fn moves_of(referee: &Referee, shipped: Shipped) -> Vec<String> {
    let points = match shipped {
        Shipped::Reversi => Points::Reversi,
        Shipped::Pente => Points::Pente,
        Shipped::Checkers => {
            return turns_of(referee).iter().map(|path| draughts::write_move(path)).collect();
        }
    };
    let cells = referee.standing_moves().flat_map(|action| action.cells());
    cells.map(|point| points.name(point, &referee.state().board)).collect()
}

/// The path of each turn's piece. A run of jumps is several actions.
fn turns_of(referee: &Referee) -> Vec<Vec<Cell>> {
    let mut turns: Vec<Vec<Cell>> = Vec::new();
    for action in referee.standing_moves() {
        let &[from, to] = &action.cells()[..] else { continue };
        match turns.last_mut() {
            Some(path) if path.last() == Some(&from) => path.push(to),
            _ => turns.push(vec![from, to]),
        }
    }
    turns
}

fn tag_lines(tags: &[(&str, String)]) -> String {
    let escaped = |value: &str| value.replace('\\', "\\\\").replace('"', "\\\"");
    tags.iter().map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).collect()
}

fn result_of(end: &State) -> &'static str {
    match end.outcome.as_ref().map(Outcome::winner) {
        None => "*",
        Some(Some(Player::FIRST)) => "1-0",
        Some(Some(_)) => "0-1",
        Some(None) => "1/2-1/2",
    }
}

/// As tournaments count them: empty squares go to the winner.
fn disc_count(end: &State) -> String {
    let discs = |side: Side| end.board.tiles().filter(|(_, disc)| disc.kind == side.kind()).count();
    let squares = end.board.cells().count();
    let black = match end.winning_side() {
        Some(Side::Black) => squares - discs(Side::White),
        Some(Side::White) => discs(Side::Black),
        None => squares / 2,
    };
    format!("{black}-{}", squares - black)
}
