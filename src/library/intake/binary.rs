//! The kinds of file that are not text.

use std::path::Path;

use super::kind::FileKind;
use crate::content::theme_files::{PICTURE_TYPES, THEME_MANIFEST};
use crate::content::{BackupZip, is_script, zip_names};

/// Enough of a file to find its signature, and to tell whether it is text.
pub(super) const HEAD_BYTES: u64 = 512;

/// How files start, where `?` is any byte. The first that fits counts.
const SIGNATURES: [(&[&[u8]], FileKind); 6] = [
    (
        &[
            b"\x89PNG",
            b"\xff\xd8\xff",
            b"GIF8",
            b"RIFF????WEBP",
            b"BM",
            b"II*\0",
            b"MM\0*",
            b"8BPS",
            b"????ftyphei",
            b"????ftypmif",
            b"????ftypavi",
        ],
        FileKind::Picture,
    ),
    (
        &[
            b"RIFF????WAVE",
            b"OggS",
            b"ID3",
            b"\xff\xfb",
            b"\xff\xf3",
            b"\xff\xf2",
            b"fLaC",
            b"MThd",
            b"????ftypM4A",
        ],
        FileKind::Sound,
    ),
    (&[b"????ftyp", b"RIFF????AVI", b"\x1a\x45\xdf\xa3"], FileKind::Video),
    (
        &[b"Rar!", b"7z\xbc\xaf", b"\x1f\x8b", b"\xfd7zXZ", b"BZh", b"\x28\xb5\x2f\xfd"],
        FileKind::OtherArchive,
    ),
    // Every old Office file starts so.
    (&[b"\xd0\xcf\x11\xe0"], FileKind::Document),
    (&[b"PK\x03\x04", b"PK\x05\x06"], FileKind::CutZip),
];

/// The kind of the file `path`, if its first bytes tell.
pub(super) fn by_signature(head: &[u8], path: &Path) -> Option<FileKind> {
    if head.starts_with(b"%PDF-") {
        return Some(FileKind::Pdf);
    }
    // A word list may well begin with "BMW".
    if str::from_utf8(head).is_ok_and(|text| !text.contains(|c: char| c.is_control() && !c.is_whitespace())) {
        return None;
    }
    let fits = |signature: &&[u8]| {
        signature.len() <= head.len()
            && signature.iter().zip(head).all(|(&wanted, &found)| wanted == found || wanted == b'?')
    };
    let is_two_letters = head.starts_with(b"BM") && !head.contains(&0);
    let (_, kind) =
        SIGNATURES.into_iter().find(|(signatures, _)| !is_two_letters && signatures.iter().any(fits))?;
    Some(match kind {
        FileKind::CutZip => of_zip(path).unwrap_or(FileKind::CutZip),
        FileKind::Document if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("xls")) => {
            FileKind::Spreadsheet
        }
        kind => kind,
    })
}

/// `None` if the file is no whole zip.
pub(super) fn of_zip(path: &Path) -> Option<FileKind> {
    let names = zip_names(path)?;
    let has = |wanted: &str| names.iter().any(|name| name == wanted);
    let is_of_theme = |name: &String| {
        let name = name.to_lowercase();
        name.ends_with(THEME_MANIFEST)
            || name.rsplit_once('.').is_some_and(|(_, end)| PICTURE_TYPES.contains(&end))
    };
    let is_named = |extension: &str| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension));
    let is_open_document = has("mimetype") && has("content.xml");
    Some(if BackupZip::open(path).is_some() {
        FileKind::Data
    } else if names.iter().any(|name| is_script(name)) {
        FileKind::Pack
    } else if has("xl/workbook.xml") || is_open_document && is_named("ods") || is_named("numbers") {
        FileKind::Spreadsheet
    } else if has("[Content_Types].xml") || is_open_document {
        FileKind::Document
    } else if names.iter().any(is_of_theme) {
        FileKind::Theme
    } else {
        FileKind::Pack
    })
}

/// Whether these bytes are no text in any encoding. UTF-16 has zeros, but no other control codes beside them.
pub(super) fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().take(HEAD_BYTES as usize).any(|byte| matches!(byte, 1..=8 | 14..=25 | 28..=31))
}
