//! A file of Sokoban rooms. Programs differ in where they put titles, notes and solutions.

use std::ops::Range;

use super::solution::{Solution, is_lurd, moves_after_heading};
use super::warehouse::{Warehouse, rows_in};
use crate::content::tidy;
use crate::problem::Problem;

const MAX_TITLE_CHARS: usize = 80;
/// A room has a wall above the player, and one below.
const MIN_ROWS: usize = 3;
/// No word of `l`, `u`, `r` and `d` is this long.
const LONGER_THAN_A_WORD: usize = 12;
const TITLE_KEYS: [&str; 4] = ["title", "collection", "set", "name"];
const OTHER_KEYS: [&str; 12] = [
    "author",
    "copyright",
    "comment",
    "date",
    "date created",
    "date of last change",
    "description",
    "difficulty",
    "email",
    "homepage",
    "url",
    "website",
];

pub struct Collection {
    pub title: Option<String>,
    pub author: Option<String>,
    /// All that stands before the first room, with any credit and licence.
    pub preface: Vec<String>,
    pub rooms: Vec<ListedRoom>,
}

pub struct ListedRoom {
    pub room: Result<Warehouse, Problem>,
    /// The lines about it, other than its solutions.
    pub notes: Vec<String>,
    pub solutions: Vec<Solution>,
}

/// The rows of one room, and the text from there to the next.
#[derive(Default)]
struct Section<'a> {
    rows: Vec<Vec<u8>>,
    /// Where the rows are, counted from 0.
    lines: Range<usize>,
    below: Vec<Line<'a>>,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: u32,
    /// Without the `;` of a comment.
    text: &'a str,
    is_comment: bool,
    /// Between `Comment:` and `Comment-End:`, where nothing has a meaning.
    is_quoted: bool,
}

impl<'a> Line<'a> {
    fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// The value of a line such as `Author: Ann`.
    fn value_of(&self, keys: &[&str]) -> Option<&'a str> {
        let (key, value) = self.text.split_once(':').filter(|_| !self.is_quoted)?;
        keys.iter().any(|known| key.trim().eq_ignore_ascii_case(known)).then_some(value.trim())
    }

    fn has_key(&self) -> bool {
        self.value_of(&TITLE_KEYS).or(self.value_of(&OTHER_KEYS)).is_some()
    }

    fn is_plain(&self) -> bool {
        !self.is_quoted && !self.has_key() && self.text.contains(char::is_alphanumeric)
    }
}

impl Collection {
    /// `None` if the text holds no room.
    pub fn read(text: &str) -> Option<Self> {
        let lines: Vec<_> = text.lines().collect();
        let mut sections = sections(&lines);
        let has = |section: &Section, symbols: &[u8]| {
            section.rows.iter().flatten().any(|symbol| symbols.contains(symbol))
        };
        if !sections.iter().any(|section| has(section, b"#") && has(section, b"@+$")) {
            return None;
        }
        let solutions: Vec<_> =
            sections.iter_mut().map(|section| take_solutions(&mut section.below)).collect();
        let headings = take_headings(&mut sections);
        let mut sections = sections.into_iter().zip(solutions);
        let preface = sections.next()?.0.below;

        let (mut rooms, mut authors) = (Vec::new(), Vec::new());
        for ((section, solutions), heading) in sections.zip(headings) {
            let about = [&heading[..], &section.below].concat();
            let title = value_in(&about, &TITLE_KEYS).unwrap_or_else(|| title_in(&heading));
            let room = Warehouse::of(&section.rows, shortened(&title))
                .map_err(|problem| section.locate(problem, &lines));
            authors.push(value_in(&about, &["author"]));
            rooms.push(ListedRoom { room, notes: texts(&about), solutions });
        }
        authors.dedup();
        let plain_title = preface.iter().find(|line| line.is_plain()).map(|line| line.text.to_owned());
        let title = value_in(&preface, &TITLE_KEYS).or(plain_title).map(|title| shortened(&title));
        let of_every_room = authors.pop().filter(|_| authors.is_empty()).flatten();
        let author = value_in(&preface, &["author"]).or(of_every_room).or_else(|| credited_in(&preface));
        Some(Self { title, author, preface: texts(&preface), rooms })
    }
}

impl Warehouse {
    /// The one room in `text`. `None` if it has none.
    pub fn read(text: &str) -> Option<Result<Self, Problem>> {
        let mut rooms = Collection::read(&tidy(text))?.rooms;
        Some(if rooms.len() == 1 {
            rooms.remove(0).room
        } else {
            Err(Problem::said("xsb.many", &[&rooms.len()]))
        })
    }
}

impl Section<'_> {
    /// A row with a stray character cuts its room in two, and is then the real fault.
    fn locate(&self, problem: Problem, lines: &[&str]) -> Problem {
        let is_broken_row = |&index: &usize| {
            let line = lines.get(index).map_or("", |line| line.trim());
            line.starts_with(['#', '-', '_']) && line.ends_with('#')
        };
        let beside = [self.lines.start.wrapping_sub(1), self.lines.end];
        let (problem, index) = match beside.into_iter().find(is_broken_row).filter(|_| problem.is_error()) {
            Some(index) => (Problem::said("xsb.bad_row", &[]), index),
            None => (problem, self.lines.start),
        };
        Problem { line: Some(index as u32 + 1), ..problem.at_line(1, lines[index]) }
    }
}

/// The first section has no rows: it is the text above the first room.
fn sections<'a>(lines: &[&'a str]) -> Vec<Section<'a>> {
    let (mut sections, mut index) = (vec![Section::default()], 0);
    let is_line = |line: &str, key: &str| line.trim().trim_end_matches(':').eq_ignore_ascii_case(key);
    let mut quote_ends = (0..lines.len()).filter(|&end| is_line(lines[end], "comment-end")).peekable();
    while let Some(first) = lines.get(index) {
        while quote_ends.next_if(|&end| end < index).is_some() {}
        let quoted = quote_ends.peek().filter(|_| is_line(first, "comment")).map(|end| end + 1 - index);
        let drawn: Vec<_> = lines[index..].iter().map_while(|line| rows_in(line)).collect();
        let (length, rows) = (quoted.unwrap_or(drawn.len().max(1)), drawn.concat());
        // A rule of `#` or `*` between two paragraphs is no room.
        if rows.len() >= MIN_ROWS || rows.iter().flatten().any(|symbol| b"@+$".contains(symbol)) {
            sections.push(Section { rows, lines: index..index + length, below: Vec::new() });
        } else if let Some(section) = sections.last_mut() {
            let line = |(number, line): (u32, _)| line_of(number, line, quoted.is_some());
            section
                .below
                .extend((index as u32 + 1..).zip(lines[index..index + length].iter().copied()).map(line));
        }
        index += length;
    }
    sections
}

fn line_of(number: u32, line: &str, is_quoted: bool) -> Line<'_> {
    let line = line.trim();
    // SOK files begin with a description of the format, in which each line starts with two colons.
    let text = if line.starts_with("::") { "" } else { line.trim_start_matches(';').trim() };
    Line { number, text, is_comment: line.starts_with(';'), is_quoted }
}

/// Takes the solutions out of `lines`, leaving a blank line for each line of them.
fn take_solutions(lines: &mut [Line]) -> Vec<Solution> {
    let (mut solutions, mut is_open) = (Vec::<Solution>::new(), false);
    for line in lines.iter_mut().filter(|line| !line.is_quoted) {
        // A solution ends with a push, which tells it from a title such as "Dull".
        let is_no_word = line.text.len() >= LONGER_THAN_A_WORD
            || line.text.trim_end_matches(')').ends_with(char::is_uppercase);
        let is_moves = is_lurd(line.text) && (is_open || is_no_word && !line.is_comment);
        let heading = moves_after_heading(line.text).filter(|_| !line.has_key());
        if heading.is_some() || is_moves && !is_open {
            solutions.push(Solution::default());
        }
        match (heading.or(is_moves.then_some(line.text)), solutions.last_mut()) {
            (Some(moves), Some(solution)) => {
                solution.0.extend((!moves.is_empty()).then(|| (line.number, moves.to_owned())));
                (is_open, line.text) = (true, "");
            }
            (None, Some(solution)) => is_open &= line.is_blank() && solution.0.is_empty(),
            _ => {}
        }
    }
    solutions.retain(|solution| !solution.0.is_empty());
    solutions
}

/// For each room, takes the lines that name it out of the text above or below it.
fn take_headings<'a>(sections: &mut [Section<'a>]) -> Vec<Vec<Line<'a>>> {
    let has_title = |section: &Section| value_in(&section.below, &TITLE_KEYS).is_some();
    let keys_are_above = !sections.last().is_some_and(has_title) && sections[1..].iter().any(has_title)
        || sections.len() == 2 && !has_title(&sections[1]);
    let is_labelled =
        |section: &Section| section.below.first().is_some_and(|line| line.is_comment && line.is_plain());
    if sections[1..].iter().all(is_labelled) && sections[0].below.last().is_none_or(Line::is_blank) {
        return sections[1..].iter_mut().map(|section| vec![section.below.remove(0)]).collect();
    }
    let count = sections.len() - 1;
    let take = |section: &mut Section<'a>| take_last_paragraph(section, keys_are_above);
    let mut headings: Vec<_> = sections[..count].iter_mut().map(take).collect();
    // If no other room has a heading, the text above the first is about them all.
    if count > 1 && headings[1..].iter().all(Vec::is_empty) {
        sections[0].below.append(&mut headings[0]);
    }
    headings
}

/// Takes the paragraph that heads the next room, if the text below `section` ends with one.
fn take_last_paragraph<'a>(section: &mut Section<'a>, keys_are_above: bool) -> Vec<Line<'a>> {
    let lines = &mut section.below;
    let end = lines.iter().rposition(|line| line.is_plain() || line.has_key()).map_or(0, |last| last + 1);
    let belongs = |line: &Line| line.is_plain() || keys_are_above && line.has_key();
    let mut start = lines[..end].iter().rposition(|line| !belongs(line)).map_or(0, |other| other + 1);
    let touches_next_room = end == lines.len();
    if section.rows.is_empty() && start == 0 && end > 1 && !lines[..end].iter().any(Line::has_key) {
        // The preface runs on into the first room's heading.
        start = if touches_next_room { end - 1 } else { end };
    } else if !section.rows.is_empty() && !touches_next_room && !lines[..start].iter().any(Line::is_blank) {
        // It is a note under the last room.
        start = end;
    }
    lines.drain(start..end).collect()
}

fn value_in(lines: &[Line], keys: &[&str]) -> Option<String> {
    lines.iter().find_map(|line| line.value_of(keys).filter(|value| !value.is_empty())).map(str::to_owned)
}

/// The first line, or the first two if they are a number and a name.
fn title_in(heading: &[Line]) -> String {
    let mut plain = heading.iter().filter(|line| line.is_plain()).map(|line| line.text);
    let unquoted = |text: &str| {
        text.strip_prefix('\'').and_then(|text| text.strip_suffix('\'')).unwrap_or(text).to_owned()
    };
    match (plain.next().unwrap_or_default(), plain.next()) {
        (number, Some(name)) if number.parse::<u32>().is_ok() => format!("{number}: {}", unquoted(name)),
        (first, _) => unquoted(first),
    }
}

/// The name in a line such as `Tiny rooms, by Ann Lee`, or in a `Copyright` line.
fn credited_in(preface: &[Line]) -> Option<String> {
    let after_by = |line: &Line| {
        let name = line
            .text
            .strip_prefix("By ")
            .or(line.text.strip_prefix("by "))
            .or(line.text.split(" by ").nth(1))?;
        name.starts_with(char::is_uppercase).then(|| shortened(name))
    };
    preface
        .iter()
        .filter(|line| line.is_plain())
        .take(2)
        .find_map(after_by)
        .or(value_in(preface, &["copyright"]))
}

fn shortened(title: &str) -> String {
    title.chars().take(MAX_TITLE_CHARS).collect()
}

fn texts(lines: &[Line]) -> Vec<String> {
    lines.iter().filter(|line| !line.is_blank()).map(|line| line.text.to_owned()).collect()
}
