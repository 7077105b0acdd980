//! The wording of what can go wrong with any file.

use std::io;
use std::path::Path;

use crate::host::storage::without_error_number;
use crate::problem::Problem;

pub const MIB: u64 = 1 << 20;

pub fn too_large(what: &str, limit_bytes: u64) -> Problem {
    let limit = match limit_bytes % MIB {
        0 => format!("{} MiB", limit_bytes / MIB),
        _ => format!("{limit_bytes} bytes"),
    };
    Problem::error(format!("this {what} is past the limit of {limit}"))
}

/// `doing: cause`, without the system's error number.
pub fn io_problem(doing: &str, error: &io::Error) -> Problem {
    Problem::error(format!("{doing}: {}", without_error_number(&error.to_string())))
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    io_problem("cannot write this file", error).in_file(path.display())
}
