//! What a Lua pattern will cost. Lua's matcher backtracks inside one instruction, where nothing can
//! stop it, so the same search is first made here with its steps counted.

/// Lua gives up at this depth, as "too complex".
const MAX_DEPTH: u32 = 200;

/// The search ended early: out of steps, or at a fault that Lua will report.
struct Halt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    First,
    /// As `gsub`.
    Every,
    /// As `gmatch`, where `^` is no anchor.
    EveryUnanchored,
}

struct Matcher<'a> {
    subject: &'a [u8],
    pattern: &'a [u8],
    /// Where each starts, and ends once it is closed.
    captures: Vec<(usize, Option<usize>)>,
    steps: u64,
    limit: u64,
}

/// The steps that a search from `start` takes, or something above `limit` if it takes more.
pub fn cost(subject: &[u8], pattern: &[u8], start: usize, search: Search, limit: u64) -> u64 {
    let anchored = search != Search::EveryUnanchored && pattern.first() == Some(&b'^');
    let mut matcher = Matcher { subject, pattern, captures: Vec::new(), steps: 0, limit };
    let (mut at, mut last_end) = (start, None);
    while at <= subject.len() {
        matcher.captures.clear();
        match matcher.matches(at, anchored.into(), 0) {
            Err(Halt) => break,
            _ if anchored => break,
            Ok(Some(_)) if search == Search::First => break,
            Ok(Some(end)) if Some(end) != last_end => (at, last_end) = (end, Some(end)),
            Ok(_) => at += 1,
        }
    }
    matcher.steps
}

/// The same for a search with no magic characters, which compares many bytes in a step.
pub fn plain_cost(subject: &[u8], needle: &[u8], start: usize, limit: u64) -> u64 {
    let Some(first) = needle.first() else { return 0 };
    let rest = subject.get(start..).unwrap_or_default();
    // In sixteenths of a step.
    let mut work = 0;
    for window in rest.windows(needle.len()) {
        work += if window[0] == *first { needle.len() as u64 + 16 } else { 8 };
        if work / 16 > limit || window[0] == *first && window == needle {
            break;
        }
    }
    work / 16
}

pub fn is_plain(pattern: &[u8]) -> bool {
    !pattern.iter().any(|byte| b"^$*+?.([%-".contains(byte))
}

fn in_class(byte: u8, class: u8) -> bool {
    let inside = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0b,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == class,
    };
    inside != class.is_ascii_uppercase()
}

/// Whether one item of a pattern, such as `a`, `%d` or `[^a-z]`, takes `byte`.
fn accepts(item: &[u8], byte: u8) -> bool {
    let (mut set, wanted) = match item {
        [b'.'] => return true,
        [b'%', class] => return in_class(byte, *class),
        [b'[', b'^', set @ .., b']'] => (set, false),
        [b'[', set @ .., b']'] => (set, true),
        _ => return item == [byte],
    };
    loop {
        let (found, rest) = match set {
            [] => return !wanted,
            [b'%'] => (byte == b']', &[][..]),
            [b'%', class, rest @ ..] => (in_class(byte, *class), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [one, rest @ ..] => (*one == byte, rest),
        };
        if found {
            return wanted;
        }
        set = rest;
    }
}

impl<'a> Matcher<'a> {
    fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.steps += steps as u64;
        if self.steps > self.limit { Err(Halt) } else { Ok(()) }
    }

    fn item(&self, from: usize) -> Result<&'a [u8], Halt> {
        let rest = &self.pattern[from..];
        let mut length = if rest[0] == b'%' { 2 } else { 1 };
        if rest[0] == b'[' {
            length += usize::from(rest.get(1) == Some(&b'^'));
            loop {
                length += if *rest.get(length).ok_or(Halt)? == b'%' { 2 } else { 1 };
                if rest.get(length) == Some(&b']') {
                    break;
                }
            }
            length += 1;
        }
        rest.get(..length).ok_or(Halt)
    }

    fn takes(&mut self, item: &[u8], at: usize) -> Result<bool, Halt> {
        self.spend(1 + item.len() / 2)?;
        Ok(self.subject.get(at).is_some_and(|&byte| accepts(item, byte)))
    }

    /// Where a match of the pattern from `next` on, tried at `at`, ends.
    fn matches(&mut self, mut at: usize, mut next: usize, depth: u32) -> Result<Option<usize>, Halt> {
        if depth > MAX_DEPTH {
            return Err(Halt);
        }
        loop {
            self.spend(1)?;
            let step = match self.pattern[next..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.subject.len()).then_some(at)),
                [b'(', b')', ..] => return self.open((usize::MAX, Some(usize::MAX)), at, next + 2, depth),
                [b'(', ..] => return self.open((at, None), at, next + 1, depth),
                [b')', ..] => return self.close(at, next + 1, depth),
                [b'%', b'b', open, close, ..] => self.balanced(at, open, close)?.map(|end| (end, 4)),
                [b'%', b'f', b'[', ..] => {
                    let set = self.item(next + 2)?;
                    self.spend(set.len())?;
                    let inside = |at: usize| accepts(set, self.subject.get(at).copied().unwrap_or(0));
                    (!inside(at.wrapping_sub(1)) && inside(at)).then_some((at, 2 + set.len()))
                }
                [b'%', b'b' | b'f', ..] => return Err(Halt),
                [b'%', digit @ b'0'..=b'9', ..] => self.repeated(at, digit)?.map(|end| (end, 2)),
                _ => {
                    let item = self.item(next)?;
                    let after = next + item.len() + 1;
                    match (self.takes(item, at)?, self.pattern.get(after - 1)) {
                        (false, Some(b'*' | b'?' | b'-')) => Some((at, item.len() + 1)),
                        (false, _) => None,
                        (true, Some(b'?')) => match self.matches(at + 1, after, depth + 1)? {
                            None => Some((at, item.len() + 1)),
                            found => return Ok(found),
                        },
                        (true, Some(b'+')) => return self.longest(item, at + 1, after, depth),
                        (true, Some(b'*')) => return self.longest(item, at, after, depth),
                        (true, Some(b'-')) => return self.shortest(item, at, after, depth),
                        (true, _) => Some((at + 1, item.len())),
                    }
                }
            };
            let Some((end, length)) = step else { return Ok(None) };
            (at, next) = (end, next + length);
        }
    }

    fn longest(&mut self, item: &[u8], at: usize, next: usize, depth: u32) -> Result<Option<usize>, Halt> {
        let mut end = at;
        while self.takes(item, end)? {
            end += 1;
        }
        (at..=end).rev().find_map(|end| self.matches(end, next, depth + 1).transpose()).transpose()
    }

    fn shortest(
        &mut self,
        item: &[u8],
        mut at: usize,
        next: usize,
        depth: u32,
    ) -> Result<Option<usize>, Halt> {
        loop {
            let found = self.matches(at, next, depth + 1)?;
            if found.is_some() || !self.takes(item, at)? {
                return Ok(found);
            }
            at += 1;
        }
    }

    fn open(
        &mut self,
        capture: (usize, Option<usize>),
        at: usize,
        next: usize,
        depth: u32,
    ) -> Result<Option<usize>, Halt> {
        self.captures.push(capture);
        let found = self.matches(at, next, depth + 1)?;
        if found.is_none() {
            self.captures.pop();
        }
        Ok(found)
    }

    fn close(&mut self, at: usize, next: usize, depth: u32) -> Result<Option<usize>, Halt> {
        let index = self.captures.iter().rposition(|(_, end)| end.is_none()).ok_or(Halt)?;
        self.captures[index].1 = Some(at);
        let found = self.matches(at, next, depth + 1)?;
        if found.is_none() {
            self.captures[index].1 = None;
        }
        Ok(found)
    }

    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Result<Option<usize>, Halt> {
        if self.subject.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1;
        for end in at + 1..self.subject.len() {
            self.spend(1)?;
            let byte = self.subject[end];
            unclosed += if byte == close { -1 } else { i32::from(byte == open) };
            if unclosed == 0 {
                return Ok(Some(end + 1));
            }
        }
        Ok(None)
    }

    /// A back-reference such as `%1`. One to a position capture never matches.
    fn repeated(&mut self, at: usize, digit: u8) -> Result<Option<usize>, Halt> {
        let &(start, end) = self.captures.get(usize::from(digit.wrapping_sub(b'1'))).ok_or(Halt)?;
        let Some(text) = self.subject.get(start..end.ok_or(Halt)?) else { return Ok(None) };
        self.spend(text.len() / 8)?;
        Ok(self.subject[at..].starts_with(text).then_some(at + text.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rng;

    /// If the two searches took different paths, a cheap count could hide a costly match.
    #[test]
    fn the_count_follows_the_same_search_as_lua() {
        let lua = mlua::Lua::new();
        let find: mlua::Function = lua.load("string.find").eval().unwrap();
        let pieces: Vec<_> =
            "a b . %a %D [ab] [^a] [a-c] []] [%]-] * + - ? ( ) () %1 %bab %f[a] $ % [ ] ^ %z"
                .split(' ')
                .collect();
        let mut rng = Rng::for_search(1);
        let mut found = 0;
        for _ in 0..40_000 {
            let pattern: String = (0..rng.below(6)).map(|_| pieces[rng.below(pieces.len())]).collect();
            let subject: String =
                (0..rng.below(7)).map(|_| ['a', 'a', 'b', '1', ']'][rng.below(5)]).collect();
            let mut matcher = Matcher {
                subject: subject.as_bytes(),
                pattern: pattern.as_bytes(),
                captures: Vec::new(),
                steps: 0,
                limit: u64::MAX,
            };
            let ours = matcher.matches(0, 0, 0).ok();
            if let Ok((_, end)) =
                find.call::<(Option<usize>, Option<usize>)>((&*subject, format!("^{pattern}")))
            {
                assert_eq!(ours, Some(end), "{pattern:?} on {subject:?}");
                found += usize::from(end.is_some());
            }
        }
        assert!(found > 5000);
    }
}
