//! The modules that also run in a browser must ask `host` for files, time and threads. The standard
//! library's own compile for WebAssembly too, and then fail or panic in the page.

use super::sources;

/// The desktop's own code, and what drives outside engines.
const DESKTOP_ONLY: [&str; 6] =
    ["src/host", "src/window", "src/cli", "src/server", "src/experts/pbrain", "src/content/build.rs"];

/// Each call, and what to use in its place.
const FORBIDDEN: [(&[&str], &str); 6] = [
    (&["std::fs", "fs::", "File::", "tempfile::", "path::absolute"], "host::storage"),
    (
        &[
            ".exists()",
            ".is_file()",
            ".is_dir()",
            "path.is_symlink()",
            ".canonicalize()",
            ".read_dir()",
            ".symlink_metadata()",
        ],
        "host::storage",
    ),
    (&["std::thread", "thread::", "mpsc::", "process::Command"], "host::Jobs"),
    (
        &["time::Instant", "Duration, Instant", "SystemTime", "cpu_time::"],
        "host::Instant or host::processor_time",
    ),
    (&["Timestamp::now", "Zoned::now", "TimeZone::system"], "host::now or host::local_time"),
    (&["RandomState", "process::id"], "host::random"),
];

/// `File::` is in `File::open`, but not in `SavedFile::new`.
fn names(line: &str, call: &str) -> bool {
    let starts_a_word = |at: usize| call.starts_with('.') || !line[..at].ends_with(char::is_alphanumeric);
    line.match_indices(call).any(|(at, _)| starts_a_word(at))
}

#[test]
fn portable_modules_reach_the_platform_only_through_the_host() {
    let (mut faults, mut files) = (Vec::new(), 0);
    for (path, _, text) in sources() {
        // The harness is compiled only for tests.
        if DESKTOP_ONLY.iter().any(|folder| path.starts_with(folder))
            || path.iter().any(|part| part.to_string_lossy().starts_with("harness"))
        {
            continue;
        }
        files += 1;
        for (number, line) in (1..).zip(text.lines()) {
            let code = line.split("//").next().unwrap();
            for (calls, instead) in FORBIDDEN {
                if let Some(call) = calls.iter().find(|call| names(code, call)) {
                    faults.push(format!("{}:{number} has `{call}`: use {instead}", path.display()));
                }
            }
        }
    }
    assert!(files > 100 && faults.is_empty(), "{}", faults.join("\n"));
}
