//! The text of a record. An SGF file declares its encoding in its `CA` property.

use encoding_rs::{Encoding, UTF_8};

use super::sgf_syntax::{self, WANTED, count_properties};
use crate::content::{decode, decode_as, encoding_named, tidy};
use crate::problem::Problem;

const MAX_LABEL_BYTES: usize = 40;

/// As [`decode`], except that an SGF file is read as it declares.
pub fn decode_record(bytes: &[u8]) -> Result<String, Problem> {
    if bytes.is_ascii() || Encoding::for_bom(bytes).is_some() {
        return decode(bytes);
    }
    // Every bracket is in its place here, whatever became of the letters.
    let outline = tidy(&String::from_utf8_lossy(bytes));
    if sgf_syntax::start(&outline).is_none() {
        return decode(bytes);
    }
    decode_sgf(bytes, &outline)
        .map_err(|refusal| refusal.with_told_help(|language| language.say("encoding.save_sgf")))
}

fn decode_sgf(bytes: &[u8], outline: &str) -> Result<String, Problem> {
    let Some(declared) = declared_encoding(bytes).filter(|&declared| declared != UTF_8) else {
        return decode(&without_remarks(bytes));
    };
    let contradicted = |text: &str| {
        let line = text.lines().position(|line| !line.is_ascii()).unwrap_or(0) + 1;
        Problem::said("encoding.wrong_ca", &[&declared.name()]).at_line(line as u32, text)
    };
    // Editors save a file as UTF-8 and leave its `CA` as it was. That matters only if a name depends on it.
    if str::from_utf8(bytes).is_ok() {
        let text = decode(&without_remarks(bytes))?;
        return if text.is_ascii() { Ok(text) } else { Err(contradicted(&text)) };
    }
    // In a wrong two-byte encoding, a letter can swallow the `]` after it, and with it the next move.
    let text = decode_as(declared, bytes)?;
    if count_properties(&text) < count_properties(outline) { Err(contradicted(outline)) } else { Ok(text) }
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let value = &bytes[bytes.windows(3).position(|window| window == b"CA[")? + 3..];
    let end = value.iter().take(MAX_LABEL_BYTES).position(|&byte| byte == b']')?;
    encoding_named(&value[..end])
}

/// Blanks whatever is not ASCII in comments, labels and the like. Those are never read, so their encoding
/// does not matter. Nothing is blanked if a bracket or a backslash may be the second half of a letter.
fn without_remarks(bytes: &[u8]) -> Vec<u8> {
    let mut blanked = bytes.to_vec();
    let (mut name, mut name_used, mut in_value, mut is_escaped) = (String::new(), false, false, false);
    let is_utf8 = str::from_utf8(bytes).is_ok();
    for (index, &byte) in bytes.iter().enumerate() {
        let follows_letter = !is_utf8 && index > 0 && !bytes[index - 1].is_ascii();
        let was_escaped = std::mem::take(&mut is_escaped);
        match (in_value, byte) {
            (true, 0x80..) if !WANTED.contains(&name.as_str()) => blanked[index] = b'?',
            (true, _) if was_escaped => {}
            (true, b'\\') if follows_letter => return bytes.to_vec(),
            (false, b']') if !is_utf8 => return bytes.to_vec(),
            (true, b'\\') => is_escaped = true,
            (true, b']') => (in_value, name_used) = (false, true),
            (false, b'[') => in_value = true,
            (false, b';') => name.clear(),
            (false, b'A'..=b'Z') => {
                if std::mem::take(&mut name_used) {
                    name.clear();
                }
                name.push(byte.into());
            }
            _ => {}
        }
    }
    blanked
}
