//! The order of `pairs` and `next`: numbers rising, then strings by their bytes, then false and true.

use std::cmp::Ordering;

pub const UNORDERED_KEYS: &str =
    "`pairs` and `next` cannot order keys that are tables or functions; use a list, or ids as keys";

/// A table's key, outside Lua. `Bytes` holds or borrows those of a string.
pub enum Key<Bytes> {
    Integer(i64),
    Number(f64),
    String(Bytes),
    Boolean(bool),
}

impl<Bytes: Ord> Key<Bytes> {
    pub fn compare(&self, other: &Self) -> Ordering {
        // Large integers round to the same float, so they break the tie themselves.
        let rank = |key: &Self| match *key {
            Self::Integer(whole) => (0, whole as f64, i128::from(whole)),
            Self::Number(number) => (0, number, number as i128),
            Self::String(_) => (1, 0.0, 0),
            Self::Boolean(flag) => (2, 0.0, flag.into()),
        };
        match (self, other) {
            (Self::Integer(one), Self::Integer(other)) => one.cmp(other),
            (Self::String(one), Self::String(other)) => one.cmp(other),
            _ => {
                let (one, other) = (rank(self), rank(other));
                one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)).then(one.2.cmp(&other.2))
            }
        }
    }
}
