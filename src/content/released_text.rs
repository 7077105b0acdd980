//! How the first release read text, which was by guessing. This only converts what was stored or sent with
//! that release, so that it keeps the text that it had. No file that is read today may be passed through here.

use std::io::{Cursor, Read, Write};

use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::bundle::Bundle;
use super::decode::{decode, decode_xml, encoding_named};
use super::errors::MIB;
use super::files::{Files, MAX_PACK_BYTES};
use crate::model::Media;
use crate::problem::Problem;

/// The release read no script, manifest or SVG picture that was larger.
const MAX_TEXT_BYTES: u64 = 32 * MIB;
/// The flag by which a zip's entry declares that its name is UTF-8.
const UTF8_NAME: u16 = 1 << 11;

type Reader = fn(&[u8]) -> Result<String, Problem>;

/// How today's program reads the file of this name, if it reads it as text.
fn reader_of(name: &str) -> Option<Reader> {
    match name.rsplit_once('.')?.1.to_lowercase().as_str() {
        "lua" | "ron" => Some(decode),
        "svg" => Some(decode_xml),
        _ => None,
    }
}

/// Whether this names a script, a RON file or an SVG picture.
pub fn is_text(name: &str) -> bool {
    reader_of(name).is_some()
}

/// A script, a RON file or an SVG picture, saved as UTF-8. `None` if it can be read as it is.
pub fn file_as_utf8(name: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    let is_svg = name.to_lowercase().ends_with(".svg");
    let is_unmarked_utf16 = Encoding::for_bom(bytes).is_none() && utf16(bytes).is_some();
    // The release told a bitmap by its contents, whatever it was called.
    if (reader_of(name)?(bytes).is_ok() && !is_unmarked_utf16) || (is_svg && !text_of(bytes).contains("svg"))
    {
        return None;
    }
    // The mark overrides the encoding that the picture declares.
    let mark = if is_svg { "\u{feff}" } else { "" };
    Some(format!("{mark}{}", text_of(bytes)).into_bytes()).filter(|converted| converted != bytes)
}

/// Another program's record, saved as UTF-8 with a mark, which overrides any `CA` in it.
/// `count_moves` counts the moves in the text of an SGF file.
pub fn record_as_utf8(bytes: &[u8], count_moves: impl Fn(&str) -> usize) -> Vec<u8> {
    let label = bytes.windows(3).position(|window| window == b"CA[").map(|start| &bytes[start + 3..]);
    let declared = label.and_then(|rest| encoding_named(rest.split(|&byte| byte == b']').next()?));
    let is_utf8 = str::from_utf8(bytes).is_ok();
    let mut text = match declared.filter(|&declared| declared != UTF_8).map(|declared| declared.decode(bytes))
    {
        Some((text, _, is_malformed)) if !(is_malformed && is_utf8) => text.into_owned(),
        _ => text_of(bytes),
    };
    let bytewise = if is_utf8 { UTF_8 } else { WINDOWS_1252 }.decode(bytes).0;
    if count_moves(&bytewise) > count_moves(&text) {
        text = bytewise.into_owned();
    }
    format!("\u{feff}{text}").into_bytes()
}

/// A zipped pack, with its names and its text files in UTF-8. `None` if they are already, or if the
/// release could not open it either.
pub fn zip_as_utf8(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut old = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let (names, has_other_names) = names_in(&old)?;
    let mut texts = Vec::new();
    let mut room = MAX_PACK_BYTES;
    for (index, name) in names.iter().enumerate() {
        let mut text = Vec::new();
        let is_read = is_text(name)
            && old.by_index(index).is_ok_and(|file| file.take(MAX_TEXT_BYTES).read_to_end(&mut text).is_ok());
        room = room.checked_sub(text.len() as u64)?;
        let is_whole = is_read && (text.len() as u64) < MAX_TEXT_BYTES;
        texts.push(is_whole.then(|| file_as_utf8(name, &text)).flatten());
    }
    if !has_other_names && texts.iter().all(Option::is_none) {
        return None;
    }
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for (index, (name, text)) in names.iter().zip(texts).enumerate() {
        match text {
            Some(text) => {
                new.start_file(name, SimpleFileOptions::DEFAULT).ok()?;
                new.write_all(&text).ok()?;
            }
            None => new.raw_copy_file_rename(old.by_index_raw(index).ok()?, name).ok()?,
        }
    }
    new.finish().ok().map(Cursor::into_inner)
}

/// The names, and whether any is not UTF-8. All that are not declared were read in one encoding.
fn names_in(zip: &ZipArchive<Cursor<&[u8]>>) -> Option<(Vec<String>, bool)> {
    let directory = zip.metadata();
    let entries: Vec<_> =
        (0..directory.len()).map(|index| directory.entry(index).ok()).collect::<Option<_>>()?;
    let names: Vec<_> =
        entries.iter().map(|entry| (entry.name_raw(), entry.flags().as_u16() & UTF8_NAME != 0)).collect();
    let undeclared = names.iter().filter(|(_, is_declared)| !is_declared);
    let assumed =
        assumed_encoding(&undeclared.flat_map(|(name, _)| [name, &b"\n"[..]].concat()).collect::<Vec<_>>());
    let read = |&(name, is_declared): &(&[u8], bool)| {
        if is_declared { UTF_8 } else { assumed }.decode_without_bom_handling(name).0.into_owned()
    };
    let has_others = names.iter().any(|(name, _)| str::from_utf8(name).is_err());
    Some((names.iter().map(read).collect(), has_others))
}

/// Converts the SVG pictures that a replay or a share code of the release carries.
pub fn convert_pictures(bundle: &mut Bundle) {
    let converted = |media: &Media| {
        file_as_utf8(&media.path, &media.bytes)
            .map_or_else(|| media.clone(), |bytes| Media::new(&media.path, bytes))
    };
    for script in bundle.scripts_mut() {
        script.media = script.media.map(converted);
    }
}

/// Fails on the first file that [`zip_as_utf8`] would convert.
pub fn refuse_unconverted(files: &Files) -> Result<(), Problem> {
    for (path, read) in files.paths().filter_map(|path| Some((path, reader_of(path)?))) {
        read(&files.read(path)?).map_err(|refusal| refusal.in_file(files.shown_path(path)))?;
    }
    Ok(())
}

/// With the line ends that it was saved with.
fn text_of(bytes: &[u8]) -> String {
    assumed_encoding(bytes).decode(bytes).0.into_owned()
}

fn assumed_encoding(bytes: &[u8]) -> &'static Encoding {
    if let Some(wide) = utf16(bytes) {
        return wide;
    }
    // UTF-8 that was cut inside its last character was still UTF-8.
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
