//! Reading a file within a limit. `what` names its sort in errors, such as "script" or "replay".

use std::io::{self, Read};
use std::path::Path;

use super::decode::decode;
use super::errors::{io_problem, too_large};
use crate::host::storage;
use crate::problem::Problem;

/// Reads and decodes a file.
pub fn read_text(path: impl AsRef<Path>, limit_bytes: u64, what: &str) -> Result<String, Problem> {
    let path = path.as_ref();
    let decoded = decode_within(&read_bytes(path, limit_bytes, what)?, limit_bytes, what);
    decoded.map_err(|problem| problem.in_file(path.display()))
}

/// Reads a file that is yet to be decoded. The limit is on its text, so as UTF-16 it may be twice that.
pub fn read_bytes(path: &Path, limit_bytes: u64, what: &str) -> Result<Vec<u8>, Problem> {
    let file = storage::open(path).map_err(|error| cannot_read(what, &error));
    file.and_then(|file| bytes_within(file, limit_bytes, what)).map_err(|fault| fault.in_file(path.display()))
}

pub(super) fn bytes_within(reader: impl Read, limit_bytes: u64, what: &str) -> Result<Vec<u8>, Problem> {
    let saved_limit = limit_bytes.saturating_mul(2).saturating_add(2);
    let mut bytes = Vec::new();
    let read = reader.take(saved_limit.saturating_add(1)).read_to_end(&mut bytes);
    read.map_err(|error| cannot_read(what, &error))?;
    if bytes.len() as u64 > saved_limit { Err(too_large(what, limit_bytes)) } else { Ok(bytes) }
}

pub(super) fn decode_within(bytes: &[u8], limit_bytes: u64, what: &str) -> Result<String, Problem> {
    let text = decode(bytes)?;
    if text.len() as u64 > limit_bytes { Err(too_large(what, limit_bytes)) } else { Ok(text) }
}

fn cannot_read(what: &str, error: &io::Error) -> Problem {
    io_problem(&format!("cannot read this {what}"), error)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::MIB;

    fn text_within(reader: impl Read, limit: u64, what: &str) -> Result<String, Problem> {
        decode_within(&bytes_within(reader, limit, what)?, limit, what)
    }

    #[test]
    fn the_limit_holds_from_both_sides_in_any_encoding() {
        let narrow = |length| "a".repeat(length).into_bytes();
        let wide = |length| [&[0xff, 0xfe], &b"a\0".repeat(length)[..]].concat();
        for saved in [narrow, wide] {
            assert_eq!(text_within(&saved(1 << 20)[..], MIB, "script").unwrap().len(), 1 << 20);
            let refusal = text_within(&saved((1 << 20) + 1)[..], MIB, "script").unwrap_err();
            assert_eq!(refusal.message, "this script is past the limit of 1 MiB");
        }
        assert!(text_within(io::repeat(b'a'), MIB, "script").is_err());
    }
}
