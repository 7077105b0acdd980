//! The scripts' own state in a whole game: a copy of each script's `game.vars`.

use std::hash::Hasher;
use std::sync::Arc;

/// The field of `game.vars` that search is never shown.
const HIDDEN: &[u8] = b"hidden";

/// A Lua value that is plain data.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Datum {
    Integer(i64),
    /// The bits of a float.
    Number(u64),
    String(Box<[u8]>),
    Boolean(bool),
    Table(Entries),
}

/// A table's keys and values, sorted by key.
pub type Entries = Arc<[(Datum, Datum)]>;

impl Datum {
    fn write(&self, hash: &mut impl Hasher) {
        match self {
            Self::Integer(whole) => write_tagged(hash, 1, *whole as u64),
            Self::Number(bits) => write_tagged(hash, 2, *bits),
            Self::String(bytes) => {
                write_tagged(hash, 3, bytes.len() as u64);
                hash.write(bytes);
            }
            Self::Boolean(flag) => hash.write(&[4, u8::from(*flag)]),
            Self::Table(entries) => write_entries(hash, entries),
        }
    }

    fn is_hidden_key(&self) -> bool {
        matches!(self, Self::String(name) if **name == *HIDDEN)
    }

    fn size(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::String(bytes) => bytes.len(),
                Self::Table(entries) => size_of_entries(entries),
                _ => 0,
            }
    }
}

fn write_tagged(hash: &mut impl Hasher, tag: u8, number: u64) {
    hash.write(&[tag]);
    hash.write(&number.to_le_bytes());
}

fn write_entries(hash: &mut impl Hasher, entries: &Entries) {
    write_tagged(hash, 5, entries.len() as u64);
    for (key, value) in entries.iter() {
        key.write(hash);
        value.write(hash);
    }
}

fn size_of_entries(entries: &Entries) -> usize {
    entries.iter().map(|(key, value)| key.size() + value.size()).sum()
}

/// Holds each table that is not empty, with the number of its script, in the order of the scripts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Vars(Vec<(usize, Entries)>);

impl Vars {
    /// `None` if that script's table is empty.
    pub fn of(&self, script: usize) -> Option<&Entries> {
        self.0.iter().find(|(owner, _)| *owner == script).map(|(_, entries)| entries)
    }

    pub fn set(&mut self, script: usize, entries: Option<Entries>) {
        self.0.retain(|(owner, _)| *owner != script);
        if let Some(entries) = entries.filter(|entries| !entries.is_empty()) {
            self.0.insert(self.0.partition_point(|(owner, _)| *owner < script), (script, entries));
        }
    }

    pub fn has_hidden(&self) -> bool {
        self.0.iter().any(|(_, entries)| entries.iter().any(|(key, _)| key.is_hidden_key()))
    }

    pub fn without_hidden(&self) -> Self {
        let mut visible = Self::default();
        for (script, entries) in &self.0 {
            visible.set(
                *script,
                Some(entries.iter().filter(|(key, _)| !key.is_hidden_key()).cloned().collect()),
            );
        }
        visible
    }

    /// About how many bytes they take.
    pub fn size(&self) -> usize {
        self.0.iter().map(|(_, entries)| size_of_entries(entries)).sum()
    }

    /// Part of the replay format. Empty tables add nothing.
    pub fn write(&self, hash: &mut impl Hasher) {
        for (script, entries) in &self.0 {
            hash.write(&[0xef, *script as u8]);
            write_entries(hash, entries);
        }
    }
}
