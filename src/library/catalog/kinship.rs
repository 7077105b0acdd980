//! Whether two packs are copies of one pack, whatever their files are called.
//!
//! A `uid` settles it, and so does an `id`. A pack with neither is known by its name together with
//! what it holds.

use super::mods::is_zip;
use super::names::{is_numbered_form, same_name, without_copy_mark, without_version};
use crate::content::lexer::{self, Token};
use crate::content::{MANIFEST_NAME, Manifest, Pack};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kinship {
    Other,
    /// They have one name, and nothing shows whether they are one pack.
    Unsure,
    Same,
}

/// A pack with its manifest, which is blank if it is broken.
pub(super) struct Opened {
    pub pack: Pack,
    pub manifest: Manifest,
}

impl Opened {
    pub fn new(pack: Pack) -> Self {
        Self { manifest: pack.manifest().unwrap_or_default(), pack }
    }

    /// How this pack, which is arriving, is related to one that is installed.
    pub fn kinship(&self, installed: &Self) -> Kinship {
        let (ours, theirs) = (&self.manifest, &installed.manifest);
        let settled = |is_same| if is_same { Kinship::Same } else { Kinship::Other };
        match ((&ours.uid, &theirs.uid), (&ours.id, &theirs.id)) {
            ((Some(one), Some(other)), _) | (_, (Some(one), Some(other))) => settled(same_name(one, other)),
            // An `id` is how an author says that this replaces the pack of that name.
            ((_, None), (Some(id), None)) if same_name(id, &installed.pack.id) => Kinship::Same,
            _ => self.kinship_by_contents(installed),
        }
    }

    fn kinship_by_contents(&self, installed: &Self) -> Kinship {
        let (ours, theirs) = (&self.manifest, &installed.manifest);
        let (name, their_name) = (without_copy_mark(&self.pack.id), without_copy_mark(&installed.pack.id));
        let has_same_title = !ours.name.is_empty() && ours.name == theirs.name;
        let is_namesake = same_name(name, their_name);
        let is_other_release = has_same_title
            && ours.version != theirs.version
            && same_name(without_version(name), without_version(their_name));
        if !is_namesake && !is_other_release && !is_numbered_form(their_name, name) {
            return Kinship::Other;
        }
        let titles_differ = !has_same_title && !ours.name.is_empty() && !theirs.name.is_empty();
        let authors_differ = ours.author.is_some() && theirs.author.is_some() && ours.author != theirs.author;
        let have_versions = ours.version.is_some() && theirs.version.is_some();
        let is_same_level = |one: &[u8], other: &[u8]| {
            one == other || has_same_title || is_namesake && (have_versions || self.may_be_edit(one, other))
        };
        let is_same = has_same_files(&self.pack, &installed.pack)
            || !titles_differ && !authors_differ && self.shares_a_part(installed, is_same_level);
        match (is_same, is_namesake) {
            (true, _) => Kinship::Same,
            (false, true) => Kinship::Unsure,
            (false, false) => Kinship::Other,
        }
    }

    /// Whether both have a script of one path that `is_same` accepts. A theme's pictures count as scripts.
    fn shares_a_part(&self, other: &Self, is_same: impl Fn(&[u8], &[u8]) -> bool) -> bool {
        let scripts = self.pack.scripts();
        let mut parts: Vec<_> = scripts.iter().map(|file| file.path()).collect();
        if parts.is_empty() {
            parts.extend(self.pack.files.paths().filter(|path| !same_name(path, MANIFEST_NAME)));
        }
        parts.into_iter().any(|path| match (self.pack.files.read(path), other.pack.files.read(path)) {
            (Ok(ours), Ok(theirs)) => is_same(&ours, &theirs),
            _ => false,
        })
    }

    /// Whether two files of one path that differ may be taken for one level. What is not zipped is its
    /// author's working copy, so it may.
    fn may_be_edit(&self, one: &[u8], other: &[u8]) -> bool {
        if !self.pack.files.disk_path().is_some_and(is_zip) {
            return true;
        }
        // A level that is shared alone is zipped under its own name, which is often the editor's default.
        let lone_level = format!("{}.lua", without_copy_mark(&self.pack.id));
        match &self.pack.scripts()[..] {
            [] => false,
            [only] if same_name(only.path(), &lone_level) => false,
            _ => level_name(one) == level_name(other),
        }
    }
}

/// The first wording that a script gives to a `name` key, found without running it.
fn level_name(source: &[u8]) -> Option<String> {
    let source = String::from_utf8_lossy(source);
    let tokens: Vec<_> = lexer::tokens(&source).into_iter().map(|(_, token)| token).collect();
    let key = tokens.windows(2).position(|pair| pair == [Token::Name("name"), Token::Symbol("=")])?;
    tokens[key..].iter().find_map(|token| match token {
        Token::String(wording) => Some((*wording).to_owned()),
        _ => None,
    })
}

pub(super) fn has_same_files(one: &Pack, other: &Pack) -> bool {
    let is_same = |path| one.files.read(path).is_ok_and(|bytes| other.files.read(path) == Ok(bytes));
    one.zipped_paths().eq(other.zipped_paths()) && one.zipped_paths().all(is_same)
}
