//! The text of an SGF file, in the encoding that its `CA` property declares.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::sgf_syntax;
use crate::content::{decode_with_warning, tidy};
use crate::problem::Problem;

const MAX_LABEL_BYTES: usize = 40;

/// The text, and a warning if it was not read as the file declares. `None` if this is no SGF file
/// with text beyond ASCII and no byte order mark, so that its encoding is not in question.
pub fn decode_sgf(bytes: &[u8]) -> Option<(String, Option<Problem>)> {
    if bytes.is_ascii() || Encoding::for_bom(bytes).is_some() {
        return None;
    }
    // Each byte is one character here, so none can hide a bracket.
    let bytewise = decode_as(WINDOWS_1252, bytes);
    sgf_syntax::start(&bytewise)?;
    let (text, warning) = match declared_encoding(bytes) {
        Some(declared) if declared != UTF_8 => as_declared(declared, bytes),
        _ => decode_with_warning(bytes),
    };
    // In a wrong two-byte encoding, a letter can swallow the `]` after it, and with it the next move.
    if sgf_syntax::count_properties(&bytewise) > sgf_syntax::count_properties(&text) {
        let text = str::from_utf8(bytes).map_or(bytewise, tidy);
        let cause = "this file does not declare the encoding that it has, so names in it may be garbled";
        return Some((text, Some(Problem::warning(cause).with_help(advice()))));
    }
    Some((text, warning))
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let value = &bytes[bytes.windows(3).position(|window| window == b"CA[")? + 3..];
    let end = value.iter().take(MAX_LABEL_BYTES).position(|&byte| byte == b']')?;
    // A label that can be read as ASCII is not in UTF-16, whatever it says.
    Some(Encoding::for_label_no_replacement(&value[..end])?.output_encoding())
}

/// Editors often save a file as UTF-8 and leave its `CA` as it was.
fn as_declared(declared: &'static Encoding, bytes: &[u8]) -> (String, Option<Problem>) {
    let name = declared.name();
    let fits = declared.decode_without_bom_handling_and_without_replacement(bytes).is_some();
    let (encoding, cause) = match (fits, str::from_utf8(bytes).is_ok()) {
        (true, false) => return (decode_as(declared, bytes), None),
        (true, true) => {
            (declared, format!("this file was read as {name}, as its `CA` says, but may be UTF-8"))
        }
        (false, true) => {
            (UTF_8, format!("this file is not {name}, as its `CA` says, so it was read as UTF-8"))
        }
        (false, false) => (declared, format!("some of this file is not {name}, as its `CA` says")),
    };
    (decode_as(encoding, bytes), Some(Problem::warning(cause).with_help(advice())))
}

fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> String {
    tidy(&encoding.decode_without_bom_handling(bytes).0)
}

fn advice() -> String {
    "save it as UTF-8 with `CA[UTF-8]`, or name its encoding in `CA`".into()
}
