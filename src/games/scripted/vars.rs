//! The scripts' own state in a whole game: a copy of each script's `game.vars`.

use std::cmp::Ordering;
use std::hash::Hasher;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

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

/// A table's keys and values, sorted by key. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Entries(Arc<Stored>);

#[derive(Debug, Default)]
struct Stored {
    entries: Box<[(Datum, Datum)]>,
    /// Where its own memory is counted, and how much that is.
    booking: Option<(VarsLedger, usize)>,
}

impl Drop for Stored {
    fn drop(&mut self) {
        if let Some((ledger, bytes)) = &self.booking {
            ledger.0.fetch_sub(*bytes, Relaxed);
        }
    }
}

/// Counts the memory of a game's tables for as long as any state holds them, be that for undo, for
/// the viewer or for a search. A table that many states share counts once.
#[derive(Clone, Debug, Default)]
pub struct VarsLedger(Arc<AtomicUsize>);

impl VarsLedger {
    /// `entries` must be sorted by key.
    pub fn store(&self, entries: Vec<(Datum, Datum)>) -> Entries {
        // These are the sizes on a 64-bit machine, so that the limit falls in the same place everywhere.
        const TABLE_BYTES: usize = 80;
        const ENTRY_BYTES: usize = 48;
        let text = |datum: &Datum| if let Datum::String(bytes) = datum { 16 + bytes.len() } else { 0 };
        let bytes = TABLE_BYTES
            + entries.iter().map(|(key, value)| ENTRY_BYTES + text(key) + text(value)).sum::<usize>();
        self.0.fetch_add(bytes, Relaxed);
        Entries(Arc::new(Stored { entries: entries.into(), booking: Some((self.clone(), bytes)) }))
    }

    pub fn bytes(&self) -> usize {
        self.0.load(Relaxed)
    }
}

impl Entries {
    /// Whether the two are one table in memory, and not merely equal.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The table that this one holds under `key`.
    pub fn table_at(&self, key: &Datum) -> Option<&Self> {
        let index = self.binary_search_by(|(known, _)| known.cmp(key)).ok()?;
        if let Datum::Table(inner) = &self[index].1 { Some(inner) } else { None }
    }
}

impl Deref for Entries {
    type Target = [(Datum, Datum)];

    fn deref(&self) -> &Self::Target {
        &self.0.entries
    }
}

impl PartialEq for Entries {
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || **self == **other
    }
}

impl Eq for Entries {}

impl Ord for Entries {
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl PartialOrd for Entries {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Vars {
    /// Each table that is not empty, with the number of its script, in the order of the scripts.
    tables: Vec<(usize, Entries)>,
    /// Which load of the scripts goes with these. It is 0, the real one, unless a search has made up
    /// what they drew while they loaded.
    pub world: usize,
}

impl Vars {
    /// `None` if that script's table is empty.
    pub fn of(&self, script: usize) -> Option<&Entries> {
        self.tables.iter().find(|(owner, _)| *owner == script).map(|(_, entries)| entries)
    }

    pub fn set(&mut self, script: usize, entries: Option<Entries>) {
        self.tables.retain(|(owner, _)| *owner != script);
        if let Some(entries) = entries.filter(|entries| !entries.is_empty()) {
            self.tables.insert(self.tables.partition_point(|(owner, _)| *owner < script), (script, entries));
        }
    }

    pub fn has_hidden(&self) -> bool {
        self.tables.iter().any(|(_, entries)| entries.iter().any(|(key, _)| key.is_hidden_key()))
    }

    pub fn without_hidden(&self) -> Self {
        let mut visible = Self { tables: Vec::new(), world: self.world };
        for (script, entries) in &self.tables {
            let entries = entries.iter().filter(|(key, _)| !key.is_hidden_key()).cloned().collect();
            visible.set(*script, Some(Entries(Arc::new(Stored { entries, booking: None }))));
        }
        visible
    }

    /// These, which hide nothing, with the `hidden` and the world of `other`.
    pub fn with_secrets_of(&self, other: &Self) -> Self {
        let mut joined = Self { tables: self.tables.clone(), world: other.world };
        for (script, entries) in &other.tables {
            let Some(hidden) = entries.iter().find(|(key, _)| key.is_hidden_key()) else { continue };
            let mut entries = self.of(*script).map(|entries| entries.to_vec()).unwrap_or_default();
            entries.insert(entries.partition_point(|entry| entry < hidden), hidden.clone());
            joined.set(*script, Some(Entries(Arc::new(Stored { entries: entries.into(), booking: None }))));
        }
        joined
    }

    /// About how many bytes they take.
    pub fn size(&self) -> usize {
        self.tables.iter().map(|(_, entries)| size_of_entries(entries)).sum()
    }

    /// Part of the replay format. Empty tables add nothing.
    pub fn write(&self, hash: &mut impl Hasher) {
        for (script, entries) in &self.tables {
            hash.write(&[0xef, *script as u8]);
            write_entries(hash, entries);
        }
    }
}
