//! Which pictures and sounds a script names, found without running it. A replay carries those and no
//! others, so a level that is saved among private photos shares none of them.

use std::collections::BTreeSet;

use super::layout::{has_extension, split_path};
use crate::content::bundle::Script;
use crate::content::errors::{MIB, too_large};
use crate::content::lexer::{self, Token};
use crate::content::theme_files::{PICTURE_TYPES, SOUND_TYPES};
use crate::problem::Problem;
use crate::rules::{Media, MediaFiles};

/// Of all the pictures and sounds of one script, which are held in memory.
pub(super) const MAX_MEDIA_BYTES: u64 = 128 * MIB;
/// A longer string is a text, not a path.
const MAX_PATH_BYTES: usize = 260;

/// The strings of a script that may be paths from its pack's folder.
#[derive(Default)]
pub(super) struct MediaNames {
    /// Such as `art/egg.png`.
    whole: BTreeSet<String>,
    /// Such as `art/` in `"art/" .. n .. ".png"`, or `egg` in `"egg%d.png"`.
    beginnings: BTreeSet<String>,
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
            // A mere word does not reach into a folder whose name happens to begin with it.
            let begins =
                |start: &String| path.starts_with(start) && start.contains('/') == path.contains('/');
            whole.contains(&path) || beginnings.iter().any(begins)
        })
    }

    /// The named files, and the folders in which more may be named. They need not exist.
    pub fn places(&self) -> impl Iterator<Item = &str> {
        let folders = self.beginnings.iter().map(|beginning| split_path(beginning).0);
        self.whole.iter().map(String::as_str).chain(folders.filter(|folder| !folder.is_empty()))
    }
}

/// Whether the name is that of a picture or a sound.
pub fn is_media(path: &str) -> bool {
    has_extension(path, &PICTURE_TYPES) || has_extension(path, &SOUND_TYPES)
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
