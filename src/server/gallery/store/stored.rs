//! How values that SQLite does not know are kept in its columns.

use std::io::Read;

use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Error, Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A word such as `listed` is kept as it is, and anything else as JSON.
pub struct Stored<T>(pub T);

impl<T: Serialize> ToSql for Stored<T> {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        match serde_json::to_value(&self.0).map_err(|error| Error::ToSqlConversionFailure(error.into()))? {
            Value::String(word) => word.to_sql(column),
            other => other.to_string().to_sql(column),
        }
    }
}

impl<T: DeserializeOwned> FromSql for Stored<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let text = value.as_str()?;
        let is_json = text.starts_with(['{', '[']);
        let read = if is_json { serde_json::from_str(text) } else { serde_json::from_value(text.into()) };
        read.map(Self).map_err(|error| FromSqlError::Other(error.into()))
    }
}

pub fn column<T: DeserializeOwned>(row: &Row, name: &str) -> rusqlite::Result<T> {
    row.get(name).map(|Stored(value)| value)
}

/// Bytes that are kept through zlib.
pub struct Packed<T>(pub T);

impl ToSql for Packed<&[u8]> {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        let mut bytes = Vec::new();
        let packed = ZlibEncoder::new(self.0, Compression::fast()).read_to_end(&mut bytes);
        packed.map_err(|error| Error::ToSqlConversionFailure(error.into()))?;
        bytes.to_sql(column)
    }
}

impl FromSql for Packed<Vec<u8>> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let mut bytes = Vec::new();
        let unpacked = ZlibDecoder::new(value.as_blob()?).read_to_end(&mut bytes);
        unpacked.map(|_| Self(bytes)).map_err(|error| FromSqlError::Other(error.into()))
    }
}
