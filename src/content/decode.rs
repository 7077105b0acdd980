//! From a file's bytes to text. Files should be UTF-8, or say what they are with a byte order mark.

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};

use crate::problem::Problem;

/// As [`decode_with_warning`], where nobody would read the warning.
pub fn decode(bytes: &[u8]) -> String {
    decode_with_warning(bytes).0
}

/// The text, and a warning if it is not UTF-8 and the file does not say what it is.
pub fn decode_with_warning(bytes: &[u8]) -> (String, Option<Problem>) {
    let marked = Encoding::for_bom(bytes);
    let (encoding, mark_length) = marked.unwrap_or_else(|| (assumed_encoding(bytes), 0));
    let (text, has_damage) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
    let text = tidy(&text);
    let (cause, suspect) = if has_damage {
        let cause = format!("this file is not {}, so some of it was read as `\u{fffd}`", encoding.name());
        (cause, text.lines().position(|line| line.contains('\u{fffd}')))
    } else if marked.is_none() && encoding != UTF_8 {
        let cause =
            format!("this file is not UTF-8, so it was read as {}, which may be wrong", encoding.name());
        (cause, text.lines().position(|line| !line.is_ascii()))
    } else {
        return (text, None);
    };
    let help = "save it as UTF-8: most editors offer that under Save As, as the encoding".to_owned();
    let mut warning = Problem::warning(cause).with_help(help);
    if let Some(index) = suspect {
        warning = warning.at_line(index as u32 + 1, &text);
    }
    (text, Some(warning))
}

/// Drops any byte order mark, and ends every line in `\n`. This is all that a string needs.
pub fn tidy(text: &str) -> String {
    // A file that was converted with its mark in place has two.
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

/// How the first release read a file with no mark, kept so that stored packs still open. Short texts
/// cannot be told apart by guessing, so no encoding is to be added here.
pub(super) fn assumed_encoding(bytes: &[u8]) -> &'static Encoding {
    if let Some(wide) = utf16(bytes) {
        return wide;
    }
    // UTF-8 that was cut inside its last character is still UTF-8.
    let is_utf8 = str::from_utf8(bytes)
        .err()
        .is_none_or(|error| error.error_len().is_none() && !bytes[..error.valid_up_to()].is_ascii());
    let is_gbk = || GBK.decode_without_bom_handling_and_without_replacement(bytes).is_some();
    if !is_utf8 && is_gbk() { GBK } else { UTF_8 }
}

/// Each ASCII character of UTF-16 has a zero byte, always on the same side. Other text has none.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    if !bytes.contains(&0) {
        return None;
    }
    let ascii_at = |side: usize| {
        let is_ascii = |unit: &&[u8]| matches!(unit[side], b'\t'..=b'~') && unit[1 - side] == 0;
        bytes.chunks_exact(2).filter(is_ascii).count()
    };
    let (little, big) = (ascii_at(0), ascii_at(1));
    // A stray zero in other text counts once on each side.
    (little.max(big) > 2 * little.min(big) + 1).then_some(if little > big { UTF_16LE } else { UTF_16BE })
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "-- 好運一连\nreturn { name = \"運\" }\n";

    #[test]
    fn every_way_to_save_gives_the_same_text() {
        for text in [TEXT.to_owned(), TEXT.replace('\n', "\r\n"), TEXT.replace('\n', "\r")] {
            assert_eq!(decode(&GBK.encode(&text).0), TEXT);
            for text in [format!("\u{feff}{text}"), text] {
                assert_eq!(decode(text.as_bytes()), TEXT);
                for order in [u16::to_le_bytes, u16::to_be_bytes] {
                    assert_eq!(decode(&text.encode_utf16().flat_map(order).collect::<Vec<_>>()), TEXT);
                }
            }
        }
    }

    #[test]
    fn only_an_assumed_encoding_or_damage_gets_a_warning() {
        let warning = |bytes: &[u8]| decode_with_warning(bytes).1.map(|found| (found.message, found.line));
        let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        assert_eq!((warning(TEXT.as_bytes()), warning(&wide(&format!("\u{feff}{TEXT}")))), (None, None));
        assert!(warning(&wide(TEXT)).unwrap().0.contains("not UTF-8, so it was read as UTF-16LE"));
        assert!(warning(&GBK.encode(TEXT).0).unwrap().0.contains("not UTF-8, so it was read as GBK"));
        let (message, line) = warning(b"\ncaf\xe9 x").unwrap();
        assert_eq!((message.starts_with("this file is not UTF-8"), line), (true, Some(2)));
    }

    #[test]
    fn damage_stays_where_it_is() {
        assert_eq!(decode(b"return \"a\0b\""), "return \"a\0b\"");
        assert_eq!(decode(&"连连看".as_bytes()[..8]), "连连\u{fffd}");
        assert_eq!(decode(b"caf\xe9 x"), "caf\u{fffd} x");
        assert_eq!(decode(b""), "");
    }
}
