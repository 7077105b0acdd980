//! A look at what a zip holds, to tell what sort of file it is.

use std::io::BufReader;
use std::path::Path;

use zip::ZipArchive;

use crate::host::storage;

/// `None` if the file is no zip, or has lost its end. A name that is not UTF-8 loses some letters.
pub fn zip_names(path: &Path) -> Option<Vec<String>> {
    let file = storage::is_file(path).then(|| storage::open(path))?.ok()?;
    let zip = ZipArchive::new(BufReader::new(file)).ok()?;
    let directory = zip.metadata();
    let entries = (0..directory.len()).filter_map(|index| directory.entry(index).ok());
    Some(entries.map(|entry| String::from_utf8_lossy(entry.name_raw()).into_owned()).collect())
}
