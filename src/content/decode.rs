//! From a file's bytes to text: UTF-8, or what a byte order mark or the format itself declares.

use encoding_rs::{Encoding, UTF_8};

use crate::problem::Problem;

/// The text of a file that is UTF-8 or has a byte order mark. Any other is refused, with its line.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    decode_as(UTF_8, bytes)
}

/// As [`decode`], for a file that declares its encoding. A byte order mark overrides the declaration.
pub fn decode_as(declared: &'static Encoding, bytes: &[u8]) -> Result<String, Problem> {
    let (text, encoding, is_malformed) = declared.decode(bytes);
    let text = tidy(&text);
    // UTF-16 with no mark can be well-formed UTF-8, but no text starts with a zero.
    if !is_malformed && !text.chars().take(2).any(|c| c == '\0') {
        return Ok(text);
    }
    let line = text.lines().position(|line| line.contains(['\u{fffd}', '\0'])).unwrap_or(0) + 1;
    Err(Problem::said("encoding.is_not", &[&encoding.name()])
        .at_line(line as u32, &text)
        .with_told_help(|language| language.say("encoding.save_as")))
}

/// As [`decode`], in the encoding that the XML declaration names, if there is one.
pub fn decode_xml(bytes: &[u8]) -> Result<String, Problem> {
    let declared = || {
        let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
        let (_, value) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
        encoding_named(value.split(['"', '\'']).nth(1)?.as_bytes())
    };
    decode_as(declared().unwrap_or(UTF_8), bytes)
}

/// What a declaration inside a file means. One that can be read as ASCII is not in UTF-16, whatever it says.
pub fn encoding_named(label: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label).map(Encoding::output_encoding)
}

/// Drops any byte order mark, and ends every line in `\n`. This is all that a string needs.
pub fn tidy(text: &str) -> String {
    // A file that was converted with its mark in place has two.
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, GBK};

    use super::*;

    const TEXT: &str = "-- luck\nreturn { name = \"好運\" }\n";

    fn wide(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn utf8_and_marked_files_give_the_same_text_with_any_line_ends() {
        for text in [TEXT.to_owned(), TEXT.replace('\n', "\r\n"), TEXT.replace('\n', "\r")] {
            let marked = format!("\u{feff}{text}");
            let (little, big) = (wide(&marked, u16::to_le_bytes), wide(&marked, u16::to_be_bytes));
            for bytes in [text.into_bytes(), marked.into_bytes(), little, big] {
                assert_eq!(decode(&bytes).unwrap(), TEXT);
            }
        }
        assert_eq!(decode(b"").unwrap(), "");
        assert_eq!(decode(b"return \"a\0b\"").unwrap(), "return \"a\0b\"");
    }

    #[test]
    fn anything_else_is_refused_with_its_line_and_the_way_to_mend_it() {
        for (bytes, line) in [
            (GBK.encode(TEXT).0.into_owned(), 2),
            (BIG5.encode(TEXT).0.into_owned(), 2),
            (b"\r\rcaf\xe9 x".to_vec(), 3),
            ("连连看".as_bytes()[..8].to_vec(), 1),
            (wide("return {}", u16::to_le_bytes), 1),
            (wide(TEXT, u16::to_be_bytes), 1),
        ] {
            let refusal = decode(&bytes).unwrap_err();
            assert_eq!((refusal.message.as_str(), refusal.line), ("this file is not UTF-8", Some(line)));
            assert!(refusal.is_error() && refusal.help.unwrap().starts_with("save it as UTF-8"));
        }
    }

    #[test]
    fn xml_is_read_as_it_declares() {
        let declared = decode_xml(b"<?xml version='1.0' encoding = 'ISO-8859-1'?><svg id='\xe9'/>");
        assert!(declared.unwrap().ends_with("<svg id='é'/>"));
        assert!(decode_xml("<?xml encoding=\"utf-16\"?><svg id='é'/>".as_bytes()).unwrap().contains('é'));
        assert!(decode_xml(b"<?xml version='1.0'?><svg encoding='latin1' id='\xe9'/>").is_err());
    }
}
