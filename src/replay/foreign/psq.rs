//! Piskvork's `.psq`: a header, `x,y,ms` for each move, and one of several trailers.

use super::record::Record;
use crate::games::gomoku::Rule;
use crate::model::Millis;
use crate::problem::Problem;
use crate::replay::{Occupant, Replay};

const MAGIC: &str = "piskvorky";

pub(super) fn read(text: &str) -> Option<Result<Record, Problem>> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let (number, header) = lines.next()?;
    let header = header.to_ascii_lowercase();
    let header = header.strip_prefix(MAGIC)?;
    Some(read_header(header).map_err(|problem| problem.at_line(number, text)).and_then(|mut record| {
        let mut lines = lines.peekable();
        while let Some((number, (point, thought))) =
            lines.peek().and_then(|&(n, line)| Some((n, read_move(line)?)))
        {
            record.push(point, thought, Some(number)).map_err(|problem| problem.at_line(number, text))?;
            lines.next();
        }
        let trailer: Vec<_> = lines.collect();
        // What is left would otherwise be dropped in silence.
        if trailer.iter().any(|(_, line)| read_move(line).is_some() || is_mangled_move(line)) {
            let cause = format!("move {} is not `x,y` or `x,y,milliseconds`", record.moves.len() + 1);
            return Err(Problem::error(cause).at_line(trailer[0].0, text));
        }
        let second_slot_began = header.rsplit(',').next().is_some_and(|slot| slot.trim() == "1");
        read_trailer(&mut record, &trailer, second_slot_began);
        Ok(record)
    }))
}

fn read_header(header: &str) -> Result<Record, Problem> {
    let size = header.split(',').next().and_then(|size| size.split_once(['x', '×']));
    let size = size.and_then(|(cols, rows)| rows.trim().parse().ok().zip(cols.trim().parse().ok()));
    let (rows, cols) =
        size.ok_or_else(|| Problem::error("a psq file starts like `Piskvorky 15x15, 0:0, 0`"))?;
    Record::new(rows, cols)
}

/// A move needs two integers: `2,Renju` and `-1` only start like one.
fn read_move(line: &str) -> Option<((i64, i64), Millis)> {
    let mut fields = line.split(',').map(str::trim);
    let (col, row) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let thought: i64 =
        fields.next().filter(|field| !field.is_empty()).map_or(Some(0), |field| field.parse().ok())?;
    Some(((row, col), Millis(thought.clamp(0, Millis::LIMIT.0.into()) as u32)))
}

/// Several numbers and no word, as when a spreadsheet has changed the commas.
fn is_mangled_move(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_numeric()).filter(|digits| !digits.is_empty());
    !line.contains(char::is_alphabetic) && numbers.count() >= 2
}

fn read_trailer(record: &mut Record, trailer: &[(u32, &str)], second_slot_began: bool) {
    if let [(_, one), (_, other), _code, ..] = trailer {
        record.players = [player(one), player(other)];
        record.players.rotate_left(second_slot_began.into());
    }
    let event = trailer.last().and_then(|(_, line)| line.split_once(','));
    let event = event.map(|(_, event)| event.to_ascii_lowercase()).unwrap_or_default();
    record.rule = Rule::NAMED.into_iter().find(|(name, _)| event.contains(name)).map(|(_, rule)| rule);
    record.rule_is_a_guess = true;
}

/// Engines are listed by their files, at times with a folder.
fn player(line: &str) -> Occupant {
    let file = line.rsplit(['/', '\\']).next().unwrap_or(line);
    let is_program =
        |extension: &str| ["zip", "exe"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    let name =
        file.rsplit_once('.').filter(|(_, extension)| is_program(extension)).map_or(file, |(stem, _)| stem);
    if name.starts_with("homo-") { Occupant::Human } else { Occupant::named(name) }
}

impl Replay {
    pub(crate) fn to_psq(&self) -> Result<String, Problem> {
        const FORMAT: &str = "a psq file";
        let record = Record::of(self, FORMAT)?;
        let mut text = format!("Piskvorky {}x{}, 0:0, 0\r\n", record.board.cols(), record.board.rows());
        for played in record.moves_from_empty(FORMAT)? {
            text += &format!("{},{},{}\r\n", played.point.col, played.point.row, played.thought.0);
        }
        Ok(text + "-1\r\n")
    }
}
