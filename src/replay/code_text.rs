//! Finds a code such as `lianlian2:…` in text that has been through mail, chat or an address bar.

use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;
use base64::{Engine, alphabet};
use percent_encoding::percent_decode_str;

use crate::problem::Problem;

/// The last character may hold bits of whatever text follows the code.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
/// Each program that passes a link on may escape it once more.
const MAX_ESCAPINGS: usize = 4;
const MAX_VERSION_DIGITS: usize = 4;

/// The kinds of code. Each is written as its name, a version, a colon, base64 and a full stop.
#[derive(Clone, Copy)]
pub enum CodeOf {
    Replay,
    Pack,
}

impl CodeOf {
    fn name(self) -> &'static str {
        match self {
            Self::Replay => "lianlian",
            Self::Pack => "lianlianpack",
        }
    }

    fn newest_version(self) -> u16 {
        match self {
            Self::Replay => 2,
            Self::Pack => 1,
        }
    }

    pub fn write(self, version: u16, bytes: &[u8]) -> String {
        format!("{}{version}:{}.", self.name(), BASE64.encode(bytes))
    }

    /// The first code of this kind in `text`.
    pub fn find(self, text: &str) -> Option<Code> {
        let text = unescaped(text);
        // The site of a link may itself look like the start of a code.
        let after_hash = text.match_indices('#').map(|(hash, _)| hash + 1);
        let anywhere = text.match_indices(['l', 'L']).map(|(start, _)| start);
        let mut starts = after_hash.filter(|&start| text[start..].starts_with(['l', 'L'])).chain(anywhere);
        starts.find_map(|start| self.at_start_of(&text[start..]))
    }

    fn at_start_of(self, text: &str) -> Option<Code> {
        let mut letters = text.char_indices().filter(|&(_, c)| is_base64(c) || ":.".contains(c));
        for wanted in self.name().chars() {
            letters.next().filter(|(_, found)| found.eq_ignore_ascii_case(&wanted))?;
        }
        let mut version = String::new();
        loop {
            match letters.next()? {
                (_, digit @ '0'..='9') if version.len() < MAX_VERSION_DIGITS => version.push(digit),
                (colon, ':') if !version.is_empty() => {
                    let rest = &text[colon + 1..];
                    let (body, after) = rest.split_once('.').unwrap_or((rest, ""));
                    let version = version.parse().ok()?;
                    return Some(Code { of: self, version, body: body.into(), after: after.into() });
                }
                _ => return None,
            }
        }
    }
}

pub struct Code {
    of: CodeOf,
    version: u16,
    /// Up to the next full stop. If the code's own was dropped, other text follows the base64.
    body: String,
    after: String,
}

impl Code {
    pub fn version(&self) -> u16 {
        self.version
    }

    /// Whether `word` comes straight after its full stop.
    pub fn is_followed_by(&self, word: &str) -> bool {
        self.after.starts_with(word)
    }

    /// `unpack` must ignore whatever follows its data, and return `None` if that data is damaged.
    pub fn read<T>(&self, unpack: impl Fn(&[u8]) -> Option<T>) -> Result<T, Problem> {
        let newest = self.of.newest_version();
        if !(1..=newest).contains(&self.version) {
            return Err(Problem::said("share_code.newer", &[&self.version, &newest]));
        }
        let read = |body: &str| unpack(&decoded(body)?);
        read(&self.body).or_else(|| read(&with_spaces_as_plus(&self.body))).ok_or_else(|| self.damaged())
    }

    pub fn damaged(&self) -> Problem {
        let key = match self.of {
            CodeOf::Replay => "share_code.damaged",
            CodeOf::Pack => "share_code.damaged_pack",
        };
        let start = format!("{}{}:", self.of.name(), self.version);
        Problem::said(key, &[]).with_told_help(|language| language.fill("share_code.copy_all", &[&start]))
    }
}

fn unescaped(text: &str) -> String {
    (0..MAX_ESCAPINGS).fold(text.to_owned(), |text, _| percent_decode_str(&text).decode_utf8_lossy().into())
}

fn is_base64(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '+' || c == '/'
}

/// Mail and chat add only what base64 never holds: spaces, line breaks, quotes and `>`.
fn decoded(body: &str) -> Option<Vec<u8>> {
    let mut letters: String = body.chars().filter(|&c| is_base64(c)).collect();
    // One letter alone is less than a byte.
    if letters.len() % 4 == 1 {
        letters.pop();
    }
    BASE64.decode(letters).ok()
}

/// Web forms read `+` as a space. The space after a mail's `>` is not one of those.
fn with_spaces_as_plus(body: &str) -> String {
    body.replace("> ", "").replace(' ', "+")
}
