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
        write_atomic_with(target, |file| self.zip_into(file, target))
    }

    /// As [`Pack::write_zip`], but in memory.
    pub fn zip_bytes(&self) -> Result<Vec<u8>, Problem> {
        let mut bytes = io::Cursor::new(Vec::new());
        self.zip_into(&mut bytes, Path::new(&self.id))?;
        Ok(bytes.into_inner())
    }

    /// An earlier zip of the pack often lies in its folder, and is of no use inside.
    pub fn zipped_paths(&self) -> impl Iterator<Item = &str> {
        self.files.paths().filter(|path| !has_extension(path, &["zip"]))
    }

    /// `target` is only for errors.
    fn zip_into(&self, out: impl io::Write + io::Seek, target: &Path) -> Result<(), Problem> {
        let failed = |error| cannot_write(target, &io::Error::from(error));
        let mut zip = ZipWriter::new(out);
        for path in self.zipped_paths() {
            let is_compressed = has_extension(path, &COMPRESSED_TYPES);
            let method = if is_compressed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(method)).map_err(failed)?;
            self.files.copy(path, &mut zip)?;
        }
        zip.finish().map(drop).map_err(failed)
    }
}
