//! What the properties of an SGF file mean for Gomoku.

use super::heading::{Heading, versus};
use super::record::{GameResult, Record, WonBy};
use super::sgf_syntax::{self, MainLine, Property};
use super::subject::Subject;
use crate::games::gomoku::Rule;
use crate::model::{Cell, Millis, Side};
use crate::problem::Problem;
use crate::replay::{Occupant, Replay};
use crate::text::counted;

const USUAL_SIZE: u32 = 15;

pub(super) fn read(text: &str) -> Option<Result<Record, Problem>> {
    let start = sgf_syntax::start(text)?;
    Some(sgf_syntax::main_line(text, start).and_then(|main| interpret(&main, text)))
}

/// The value of the first property `name`, for what is not worth reading the game for.
fn glance<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (_, value) = text.split_once(&format!("{name}["))?;
    Some(value.split_once(']')?.0.trim()).filter(|value| !value.is_empty())
}

/// Gomoku programs write all sorts of numbers in `GM`, so only Othello's own is believed.
pub(super) fn subject(text: &str) -> Subject {
    match glance(text, "GM") {
        Some("2" | "Othello") => Subject::other("Othello (SGF, GGF)"),
        _ => Subject::Gomoku,
    }
}

pub(super) fn heading(text: &str) -> Heading {
    let value = |name| glance(text, name).unwrap_or_default().to_owned();
    let title = versus(["PB", "PW"].map(|name| glance(text, name)));
    Heading { title, event: value("EV"), date: value("DT"), result: value("RE") }
}

fn interpret(main: &MainLine, text: &str) -> Result<Record, Problem> {
    if main.properties.is_empty() {
        return Err(Problem::error("this SGF file holds no game"));
    }
    let find = |name: &str| main.properties.iter().find(|property| property.name == name);
    let mut record = match find("SZ") {
        Some(size) => sized(&size.value).map_err(|problem| problem.at_line(size.line, text))?,
        None => Record::new(USUAL_SIZE, USUAL_SIZE)?,
    };
    record.players =
        ["PB", "PW"].map(|name| find(name).map_or(Occupant::Human, |found| Occupant::named(&found.value)));
    record.result = find("RE").and_then(|result| read_result(&result.value));
    if let Some(named) = find("RU").filter(|named| !named.value.trim().is_empty()) {
        record.rule = rule(&named.value);
        if record.rule.is_none() {
            let note = Problem::warning("this rule is not known, so it was left out");
            record.notes.push(note.at_line(named.line, text));
        }
    }
    for (index, property) in main.properties.iter().enumerate() {
        let at_line = |problem: Problem| problem.at_line(property.line, text);
        let Some(what) = follow(&mut record, property).map_err(at_line)? else { continue };
        let is_move = |property: &&Property| matches!(property.name.as_str(), "B" | "W");
        let (kept, dropped) =
            (record.moves.len(), main.properties[index + 1..].iter().filter(is_move).count());
        let note =
            format!("{what} after move {kept} was left out, and {} after it", counted(dropped, "move"));
        record.notes.push(at_line(Problem::warning(note)));
        if dropped > 0 {
            record.result = None;
        }
        break;
    }
    if main.other_variations > 0 {
        let left_out = counted(main.other_variations, "other variation");
        record.notes.push(Problem::warning(format!("only the main line was read: {left_out} left out")));
    }
    Ok(record)
}

/// Takes in a move or a set-up. Returns a name for it if the game cannot be followed through it.
fn follow(record: &mut Record, property: &Property) -> Result<Option<&'static str>, Problem> {
    let value = property.value.trim();
    let side = if property.name.ends_with('W') { Side::White } else { Side::Black };
    match property.name.as_str() {
        // Little Golem writes a resignation as a move.
        "B" | "W" if value.eq_ignore_ascii_case("resign") => {
            record.result = Some(GameResult::Won(side.other(), WonBy::Resignation));
        }
        "B" | "W" => {
            let fits_19 = record.board.rows().max(record.board.cols()) <= 19;
            if value.is_empty() || (value == "tt" && fits_19) {
                return Ok(Some("a pass"));
            }
            let number = record.moves.len() + 1;
            if number == 1 {
                record.first = side;
            } else if side != record.side_of_move(number - 1) {
                return Err(Problem::error(format!(
                    "move {number} is illegal: {} moves twice running",
                    side.name()
                )));
            }
            let (row, col) =
                point(value).ok_or_else(|| Problem::error(format!("move {number} is not a point")))?;
            record.push((row.into(), col.into()), Millis(0), Some(property.line))?;
        }
        "AB" | "AW" | "AE" if value.is_empty() => {}
        "AB" | "AW" | "AE" if !record.moves.is_empty() => return Ok(Some("an edit of the board")),
        "AB" | "AW" | "AE" => {
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let corner = |name| point(name).filter(|&point| record.board.get(point.into()).is_some());
            let corners = corner(from).zip(corner(to));
            let (from, to) = corners.ok_or_else(|| Problem::error("a stone is set up off the board"))?;
            for row in from.0.min(to.0)..=from.0.max(to.0) {
                for cell in (from.1.min(to.1)..=from.1.max(to.1)).map(|col| Cell::new(row, col)) {
                    record.board.take(cell);
                    if property.name != "AE" {
                        record.board.put(cell, side.kind());
                    }
                }
            }
        }
        "PL" if record.moves.is_empty() => {
            record.first = if matches!(value, "W" | "w" | "2") { Side::White } else { Side::Black };
        }
        _ => {}
    }
    Ok(None)
}

fn sized(value: &str) -> Result<Record, Problem> {
    let (cols, rows) = value.split_once(':').unwrap_or((value, value));
    let size = rows.trim().parse().ok().zip(cols.trim().parse().ok());
    let (rows, cols) = size.ok_or_else(|| Problem::error("`SZ` is not a size such as 15 or 15:20"))?;
    Record::new(rows, cols)
}

/// The row and the column. Capitals would be lines 27 to 52, which no board has.
fn point(letters: &str) -> Option<(u8, u8)> {
    let line = |letter: u8| letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a' + 1);
    let &[col, row] = letters.as_bytes() else { return None };
    line(row).zip(line(col))
}

fn letters(point: Cell) -> String {
    [point.col, point.row].map(|line| char::from(b'a' + line - 1)).into_iter().collect()
}

/// By name, or by its number in the Gomocup protocol.
fn rule(value: &str) -> Option<Rule> {
    match value.trim().to_ascii_lowercase().replace(['-', ' '], "").as_str() {
        "0" | "gomoku" | "free" => Some(Rule::Freestyle),
        "1" => Some(Rule::Standard),
        "4" | "rif" => Some(Rule::Renju),
        "8" | "9" => Some(Rule::Caro),
        other => Rule::NAMED.into_iter().find(|(name, _)| other.contains(name)).map(|(_, rule)| rule),
    }
}

/// `None` for a game with no result, such as `Void` or `?`.
fn read_result(value: &str) -> Option<GameResult> {
    let value = value.trim().to_ascii_lowercase();
    let (winner, reason) = value.split_once('+').unwrap_or((&value, ""));
    let winner = match winner.trim() {
        "b" | "black" => Side::Black,
        "w" | "white" => Side::White,
        "0" | "draw" | "jigo" => return Some(GameResult::Drawn),
        _ => return None,
    };
    let by = match reason.trim() {
        "r" | "resign" => WonBy::Resignation,
        "t" | "time" => WonBy::Time,
        "f" | "forfeit" => WonBy::Forfeit,
        _ => WonBy::Unstated,
    };
    Some(GameResult::Won(winner, by))
}

fn write_result(result: GameResult) -> String {
    let GameResult::Won(winner, by) = result else { return "0".into() };
    let reason = match by {
        WonBy::Resignation => "R",
        WonBy::Time => "T",
        WonBy::Forfeit => "F",
        WonBy::Unstated => "",
    };
    format!("{}+{reason}", letter(winner))
}

fn letter(side: Side) -> char {
    ['B', 'W'][side as usize]
}

impl Replay {
    pub(crate) fn to_sgf(&self) -> Result<String, Problem> {
        let record = Record::of(self, "SGF")?;
        let (rows, cols) = (record.board.rows(), record.board.cols());
        let size = if rows == cols { rows.to_string() } else { format!("{cols}:{rows}") };
        let (initial, rest) = record.rule.unwrap_or(Rule::Freestyle).name().split_at(1);
        let mut text = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{}{rest}]", initial.to_uppercase());
        for side in [Side::Black, Side::White] {
            let name = match &record.players[side as usize] {
                Occupant::Human => continue,
                Occupant::Computer(strength) => format!("Lianlian {strength}"),
                Occupant::Named(name) => name.replace('\\', "\\\\").replace(']', "\\]"),
            };
            text += &format!("P{}[{name}]", letter(side));
        }
        if let Some(result) = record.result {
            text += &format!("RE[{}]", write_result(result));
        }
        for side in [Side::Black, Side::White] {
            let stones = record.board.tiles().filter(|(_, stone)| stone.kind == side.kind());
            let points: String = stones.map(|(point, _)| format!("[{}]", letters(point))).collect();
            if !points.is_empty() {
                text += &format!("\nA{}{points}", letter(side));
            }
        }
        if record.first == Side::White {
            text += "PL[W]";
        }
        for (index, played) in record.moves.iter().enumerate() {
            let gap = if index.is_multiple_of(10) { "\n" } else { "" };
            text += &format!("{gap};{}[{}]", letter(record.side_of_move(index)), letters(played.point));
        }
        Ok(text + ")\n")
    }
}
