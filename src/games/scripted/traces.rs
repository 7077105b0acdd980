//! `game.vars` as [traces](crate::rules::TraceName).

use super::vars::{Datum, Entries};
use crate::rules::{TraceName, note_count};

pub(super) fn note_entries(table: TraceName, entries: &Entries, note: &mut dyn FnMut(u64, f32)) {
    let within = |name: TraceName, datum: &Datum| match datum {
        Datum::Integer(whole) => name.and(*whole),
        Datum::Number(bits) => name.and(*bits as i64),
        Datum::String(bytes) => name.and_bytes(bytes),
        Datum::Boolean(flag) => name.and((*flag).into()),
        Datum::Table(_) => name,
    };
    for (key, value) in entries.iter() {
        let name = within(table.and_bytes(b"."), key).and_bytes(b"=");
        match value {
            Datum::Integer(whole) => note_count(name, *whole, note),
            Datum::Number(bits) => note(name.0, f64::from_bits(*bits) as f32),
            Datum::Table(inner) => note_entries(name, inner, note),
            Datum::String(_) | Datum::Boolean(_) => note(within(name, value).0, 1.0),
        }
    }
}
