//! Writing a pack as a zip.

use std::io;
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::contents::Pack;
use super::layout::has_extension;
use crate::content::errors::cannot_write;
use crate::content::write::write_atomic_with;
use crate::problem::Problem;

const COMPRESSED_TYPES: [&str; 7] = ["png", "jpg", "jpeg", "webp", "gif", "ogg", "mp3"];

impl Pack {
    /// Writes every file, or nothing. The same files always give the same bytes.
    pub fn write_zip(&self, target: &Path) -> Result<(), Problem> {
        let failed = |error| cannot_write(target, &io::Error::from(error));
        write_atomic_with(target, |file| {
            let mut zip = ZipWriter::new(file);
            // An earlier zip of the pack often lies in its folder, and is of no use inside.
            for path in self.files.paths().filter(|path| !has_extension(path, &["zip"])) {
                let is_compressed = has_extension(path, &COMPRESSED_TYPES);
                let method =
                    if is_compressed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
                zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(method))
                    .map_err(failed)?;
                self.files.copy(path, &mut zip)?;
            }
            zip.finish().map(drop).map_err(failed)
        })
    }
}
