//! The syntax that PGN and PDN share: tags such as `[Black "ann"]`, then numbered moves. Comments,
//! variations and marks such as `!?` are skipped.

use std::ops::Range;

use super::position::{split_point, without_move_number};
use crate::problem::Problem;

/// Many times what any game takes.
const MAX_WORDS: usize = 10_000;
const MAX_TAG_BYTES: usize = 2000;
/// How far down a file its first tag may be, under a title or a mail's header.
const MAX_PREAMBLE_LINES: usize = 100;
/// Draughts also gives two points for a win.
const RESULTS: [&str; 9] = ["1-0", "0-1", "1/2-1/2", "½-½", "2-0", "0-2", "1-1", "0-0", "*"];
const QUOTES: [char; 3] = ['"', '“', '”'];

#[derive(Default)]
pub struct Game<'a> {
    tags: Vec<(&'a str, String)>,
    /// The moves of the main line.
    pub words: Vec<Word<'a>>,
    /// The result that follows the last move.
    pub closing: Option<&'a str>,
    pub has_move_numbers: bool,
    pub has_variations: bool,
    /// Where it is in the text.
    pub span: Range<usize>,
    /// The first thing that is wrong with its syntax: a message's key, and the line.
    fault: Option<(&'static str, u32)>,
}

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub line: u32,
}

impl Game<'_> {
    /// `None` also where the value is `?`, which stands for unknown.
    pub fn tag(&self, wanted: &str) -> Option<&str> {
        self.first_tag(&[wanted]).map(|(_, value)| value).filter(|value| !["", "?"].contains(value))
    }

    /// Whichever of these tags comes first, with its value.
    pub fn first_tag(&self, wanted: &[&str]) -> Option<(&str, &str)> {
        let is_wanted = |name: &str| wanted.iter().any(|wanted| name.eq_ignore_ascii_case(wanted));
        self.tags.iter().find(|(name, _)| is_wanted(name)).map(|(name, value)| (*name, value.as_str()))
    }

    pub fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    pub fn result(&self) -> Option<&str> {
        self.closing.filter(|&closing| closing != "*").or(self.tag("Result"))
    }

    /// `text` is what the game was read from.
    pub fn check_syntax(&self, text: &str) -> Result<(), Problem> {
        self.fault.map_or(Ok(()), |(key, line)| Err(Problem::said(key, &[]).at_line(line, text)))
    }
}

pub fn has_tags(text: &str) -> bool {
    text.lines().take(MAX_PREAMBLE_LINES).any(|line| tag(line.trim_start()).is_some())
}

/// The games in `text`, without any prose before the first one's tags.
pub fn games(text: &str) -> impl Iterator<Item = Game<'_>> {
    let (mut reader, is_tagged) = (Reader { text, at: 0, line: 1 }, has_tags(text));
    let is_prose = move |game: &Game| {
        is_tagged
            && game.span.start == 0
            && !game.has_tags()
            && !(game.has_move_numbers && game.closing.is_some())
    };
    std::iter::from_fn(move || reader.game()).filter(move |game| !is_prose(game))
}

/// The name, the value and the length of the tag that `text` starts with.
fn tag(text: &str) -> Option<(&str, String, usize)> {
    let inside = text[..text.floor_char_boundary(MAX_TAG_BYTES)].strip_prefix('[')?.lines().next()?;
    let (name, rest) = inside.split_once(QUOTES).filter(|(name, _)| name.starts_with(char::is_alphabetic))?;
    // Not every program escapes a quote inside a value.
    let (value, close) = rest
        .match_indices(']')
        .filter(|(close, _)| !rest[close + 1..].starts_with(QUOTES))
        .find_map(|(close, _)| Some((rest[..close].trim_end().strip_suffix(QUOTES)?, close)))?;
    let value = value.trim().replace("\\\"", "\"").replace("\\\\", "\\");
    Some((name.trim(), value, inside.len() - rest.len() + close + "[]".len()))
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",\"'`\u{feff}\u{1a}".contains(c)
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    line: u32,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip(&mut self, length: usize) {
        self.line += self.rest()[..length].matches('\n').count() as u32;
        self.at += length;
    }

    fn skip_until(&mut self, is_end: impl Fn(char) -> bool) {
        self.skip(self.rest().find(is_end).unwrap_or(self.rest().len()));
    }

    fn game(&mut self) -> Option<Game<'a>> {
        let (start, mut game) = (self.at, Game::default());
        // The line of each variation that is open.
        let mut variations = Vec::new();
        loop {
            self.skip_until(|c| !is_gap(c));
            let Some(next) = self.rest().chars().next() else { break };
            match next {
                ';' | '%' => self.skip_until(|c| c == '\n'),
                '{' => self.skip_comment(&mut game),
                '(' => {
                    variations.push(self.line);
                    self.skip(1);
                }
                ')' if variations.pop().is_some() => self.skip(1),
                _ => {
                    let belongs = match tag(self.rest()) {
                        Some(tag) => self.take_tag(&mut game, tag),
                        None => self.take_word(&mut game, !variations.is_empty()),
                    };
                    if !belongs {
                        break;
                    }
                }
            }
        }
        game.fault = game.fault.or(variations.first().map(|&line| ("record.open_variation", line)));
        game.span = start..self.at;
        (start < self.at).then_some(game)
    }

    /// A comment that is never closed must not swallow the games after it.
    fn skip_comment(&mut self, game: &mut Game) {
        let rest = self.rest();
        let ends_here = |&(at, mark): &(usize, &str)| mark == "}" || rest[at..].starts_with("\n[Event ");
        let end = rest.match_indices(['}', '\n']).find(ends_here);
        if !matches!(end, Some((_, "}"))) {
            game.fault.get_or_insert(("record.open_comment", self.line));
        }
        self.skip(end.map_or(rest.len(), |(at, _)| at + 1));
    }

    /// Returns false, and takes nothing, if the tag begins the next game.
    fn take_tag(&mut self, game: &mut Game<'a>, (name, value, length): (&'a str, String, usize)) -> bool {
        let starts_again = game.tags.first().is_some_and(|(first, _)| *first == name);
        if starts_again || !game.words.is_empty() || game.closing.is_some() {
            return false;
        }
        game.tags.push((name, value));
        self.skip(length);
        true
    }

    /// Returns false, and takes nothing, if the word begins the next game.
    fn take_word(&mut self, game: &mut Game<'a>, is_in_variation: bool) -> bool {
        let (rest, line) = (self.rest(), self.line);
        let end = rest.char_indices().skip(1).find(|&(_, c)| is_gap(c) || "{();[$".contains(c));
        let whole = &rest[..end.map_or(rest.len(), |(at, _)| at)];
        let unnumbered = without_move_number(whole);
        let text = unnumbered.trim_start_matches(['.', '…']).trim_end_matches(['!', '?', '*', '+', '.']);
        if is_in_variation {
            game.has_variations |= unnumbered.contains(|c: char| c.is_ascii_digit());
        } else if game.closing.is_some() {
            if whole.starts_with(|c: char| c.is_ascii_digit()) || split_point(whole).is_some() {
                return false;
            }
        } else if let Some(result) = [unnumbered, text].into_iter().find(|word| RESULTS.contains(word)) {
            game.closing = Some(result);
        } else if game.words.len() == MAX_WORDS {
            game.fault.get_or_insert(("record.too_long", line));
        } else {
            game.has_move_numbers |= unnumbered != whole;
            game.words.extend((!text.is_empty() && !text.starts_with('$')).then_some(Word { text, line }));
        }
        self.skip(whole.len());
        true
    }
}
