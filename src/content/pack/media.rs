//! Which pictures and sounds a script may ask for, found without running it. They are read with the
//! script. Which of them are shared is for `outgoing` to say.

use std::collections::BTreeSet;

use super::layout::{is_media, split_path};
use crate::content::bundle::Script;
use crate::content::errors::{MIB, too_large};
use crate::content::lexer::{self, Token};
use crate::model::{Media, MediaFiles};
use crate::problem::Problem;

/// Of all the pictures and sounds of one script, which are held in memory.
pub(super) const MAX_MEDIA_BYTES: u64 = 128 * MIB;
/// A longer string is a text, not a path.
const MAX_PATH_BYTES: usize = 260;
const MAX_SHORT_RUN_BYTES: usize = 3;

/// The strings of a script that may be paths from its pack's folder.
#[derive(Default)]
pub struct MediaNames {
    /// Such as `art/egg.png`.
    whole: BTreeSet<String>,
    /// Such as `art/` in `"art/" .. n .. ".png"`, or `egg` in `"egg%d.png"`.
    beginnings: BTreeSet<String>,
    /// Every string and name in the script, in lower case: what the rest of a path could be made of.
    words: String,
}

/// How a script names a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// It writes the whole path.
    Whole,
    /// It writes the beginning of the path, and has what it takes to make the rest.
    Computed,
    /// At most the path begins as one of its strings does, as `passport.jpg` begins with `"P"`.
    ByChance,
}

impl MediaNames {
    /// An API 1 script can use no file, and so names none.
    pub fn of(script: &Script) -> Self {
        let mut names = Self::default();
        let sources = || script.modules.values().chain([&script.source]);
        if !sources().any(|source| source.contains("api") && may_set_later_api(&lexer::tokens(source))) {
            return names;
        }
        for source in sources() {
            let tokens = lexer::tokens(source);
            for (index, &(_, token)) in tokens.iter().enumerate() {
                if let Token::String(word) | Token::Name(word) | Token::Number(word) = token {
                    names.words += &word.to_lowercase();
                    names.words.push('\n');
                }
                if let Token::String(text) = token {
                    names.add(text, matches!(tokens.get(index + 1), Some((_, Token::Symbol("..")))));
                }
            }
        }
        names
    }

    fn add(&mut self, written: &str, is_joined_to_more: bool) {
        // The string is as written, so a Windows path has its backslashes doubled.
        let path = written.replace("\\\\", "/").replace('\\', "/");
        let path = path.trim_start_matches("./");
        let leads_outside = path.starts_with('/') || path.contains(':') || path.contains("..");
        if leads_outside || path.len() > MAX_PATH_BYTES {
            return;
        }
        if is_media(path) {
            self.whole.insert(path.into());
        }
        let beginning = match path.split_once('%') {
            Some((before_format, _)) => before_format,
            None if !is_media(path) && (is_joined_to_more || path.contains('/')) => path,
            None => "",
        };
        if !beginning.is_empty() {
            self.beginnings.insert(beginning.into());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.whole.is_empty() && self.beginnings.is_empty()
    }

    /// Those of a pack's `paths` that are named, in any letter case.
    pub fn among<'a>(&self, paths: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
        let whole: BTreeSet<_> = self.whole.iter().map(|name| name.to_lowercase()).collect();
        let beginnings: Vec<_> = self.beginnings.iter().map(|name| name.to_lowercase()).collect();
        paths.filter(|path| is_media(path)).filter(move |path| {
            let path = path.to_lowercase();
            whole.contains(&path) || beginnings.iter().any(|beginning| rest_after(&path, beginning).is_some())
        })
    }

    pub fn naming(&self, path: &str) -> Naming {
        let path = path.to_lowercase();
        if self.whole.iter().any(|name| name.to_lowercase() == path) {
            return Naming::Whole;
        }
        let (stem, extension) = path.rsplit_once('.').unwrap_or_default();
        // A folder that a script names is there for it. Beside the script there may be anything.
        let is_computed = |beginning: &String| {
            rest_after(&path, &beginning.to_lowercase()).is_some_and(|rest| {
                stem.contains('/') || self.could_make(rest.rsplit_once('.').map_or("", |(middle, _)| middle))
            })
        };
        let has_extension = self.words.contains(&format!("{extension}\n"));
        if has_extension && self.beginnings.iter().any(is_computed) {
            Naming::Computed
        } else {
            Naming::ByChance
        }
    }

    /// Whether `text` is made of the script's own words, and of short runs such as a number or a card's suit.
    fn could_make(&self, text: &str) -> bool {
        let letters = text.split(|c: char| !c.is_alphabetic());
        let mut runs = letters.chain(text.split(|c: char| !c.is_ascii_digit()));
        runs.all(|run| run.len() <= MAX_SHORT_RUN_BYTES || self.words.contains(run))
    }

    /// The named files, and the folders in which more may be named. They need not exist.
    pub fn places(&self) -> impl Iterator<Item = &str> {
        let folders = self.beginnings.iter().map(|beginning| split_path(beginning).0);
        self.whole.iter().map(String::as_str).chain(folders.filter(|folder| !folder.is_empty()))
    }
}

/// A mere word does not reach into a folder whose name happens to begin with it.
fn rest_after<'a>(path: &'a str, beginning: &str) -> Option<&'a str> {
    path.strip_prefix(beginning).filter(|_| beginning.contains('/') == path.contains('/'))
}

/// Whether `api` is given any value but a plain 1.
fn may_set_later_api(tokens: &[(u32, Token)]) -> bool {
    use Token::{Name, Number, String, Symbol};
    (0..tokens.len()).any(|index| match tokens[index..] {
        [(_, Name("api")), (_, Symbol("=")), (_, value), ..]
        | [(_, String("api")), (_, Symbol("]")), (_, Symbol("=")), (_, value), ..] => value != Number("1"),
        _ => false,
    })
}

/// Collects files as they are read, and stops at the first that fails or passes the limit.
pub(super) fn within_limit(
    files: impl Iterator<Item = Result<Media, Problem>>,
) -> Result<MediaFiles, Problem> {
    let (mut all, mut bytes) = (Vec::new(), 0);
    for media in files {
        let media = media?;
        bytes += media.bytes.len() as u64;
        if bytes > MAX_MEDIA_BYTES {
            return Err(too_large("script with its pictures and sounds", MAX_MEDIA_BYTES));
        }
        all.push(media);
    }
    Ok(all.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(source: &str) -> Vec<&'static str> {
        let paths =
            ["Art/1.png", "Art/deep/2.svg", "art/notes.txt", "bell.ogg", "egg1.png", "eggs/3.png", "me.jpg"];
        MediaNames::of(&Script::inline("level", source)).among(paths.into_iter()).collect()
    }

    #[test]
    fn a_file_is_named_whole_or_by_the_beginning_of_its_path() {
        assert_eq!(named(r#"api = 2; a = "./art\\1.PNG"; b = 'bell.ogg'"#), ["Art/1.png", "bell.ogg"]);
        assert_eq!(named(r#"api = 2; a = "art/" .. n .. ".png""#), ["Art/1.png", "Art/deep/2.svg"]);
        assert_eq!(named(r#"["api"] = 2; a = ("egg%d.png"):format(n)"#), ["egg1.png"]);
        assert_eq!(named(r#"api = 2; a = "egg" .. n .. ".png""#), ["egg1.png"]);
    }

    #[test]
    fn a_file_that_only_begins_like_a_string_is_named_by_chance() {
        let source =
            r#"api = 2; a = "P" .. n .. ".jpg"; b = "art/" .. n .. ".png"; c = { queen = "Me.jpg" }"#;
        let names = MediaNames::of(&Script::inline("level", source));
        for (naming, paths) in [
            (Naming::Whole, &["me.JPG"][..]),
            (Naming::Computed, &["p12.jpg", "P_queen_2.jpg", "art/any name.png"]),
            (Naming::ByChance, &["passport.jpg", "P1010001.jpg", "p1.gif", "art/me.bmp", "other.jpg"]),
        ] {
            paths.iter().for_each(|path| assert_eq!(names.naming(path), naming, "{path}"));
        }
    }

    #[test]
    fn nothing_else_is_taken() {
        for source in [
            r#"a = "me.jpg""#,
            r#"api = 1; a = "me.jpg""#,
            r#"api = 2 -- "me.jpg""#,
            r#"api = 2; a = n .. ".jpg"; b = "" .. n; c = "%s.jpg"; d = "me"; e = "../me.jpg""#,
        ] {
            assert_eq!(named(source), [""; 0], "{source}");
        }
    }
}
