//! The one decoder, so that how a file was saved changes nothing.

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};

/// Reads UTF-8, UTF-16 or GBK, with or without a byte order mark. Every line ends in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    // A file that was converted with its mark in place has two.
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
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
    fn damage_stays_where_it_is() {
        assert_eq!(decode(b"return \"a\0b\""), "return \"a\0b\"");
        assert_eq!(decode(&"连连看".as_bytes()[..8]), "连连\u{fffd}");
        assert_eq!(decode(b"caf\xe9 x"), "caf\u{fffd} x");
        assert_eq!(decode(b""), "");
    }
}
