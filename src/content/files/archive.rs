//! Reading a zip.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::paths::{is_litter, parts};
use crate::content::errors::io_problem;
use crate::host::storage::{self, Source};
use crate::problem::Problem;

/// A zip's directory. The file is open only while something is read, so any number can be installed.
#[derive(Clone)]
pub(super) struct Archive(ZipArchive<FileOnDemand>);

/// A file in a zip.
pub(super) struct Member {
    pub path: String,
    pub size: u64,
    pub index: usize,
    /// Why it may not be read.
    pub refusal: Option<&'static str>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let mut file = FileOnDemand { path: path.into(), open: None };
        file.opened().map_err(|error| io_problem("cannot read this zip", &error))?;
        let opened = ZipArchive::new(file).map_err(unreadable)?;
        // A clone has the directory, but not the open file.
        Ok(Self(opened.clone()))
    }

    /// Its files without the litter.
    pub fn members(&self) -> Result<Vec<Member>, Problem> {
        let directory = self.0.metadata();
        let entries: Result<Vec<_>, _> = (0..directory.len()).map(|index| directory.entry(index)).collect();
        let entries = entries.map_err(unreadable)?;

        let mut members = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let name = entry_name(entry.name_raw())?;
            if leads_outside(name) {
                return Err(Problem::error(format!("this zip has a path that leads outside it: `{name}`")));
            }
            if name.ends_with(['/', '\\']) || parts(name).next().is_none() || parts(name).any(is_litter) {
                continue;
            }
            let refusal = if entry.is_symlink() {
                Some("this is a link, and a zip may hold only files")
            } else if entry.encrypted() {
                Some("this file needs a password")
            } else if !matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated)
            {
                Some("this is compressed by a method that Lianlian cannot read; zip it again with Deflate")
            } else {
                None
            };
            let path = parts(name).collect::<Vec<_>>().join("/");
            members.push(Member { path, size: entry.size(), index, refusal });
        }
        Ok(members)
    }

    pub fn with_reader<T>(
        &self,
        index: usize,
        consume: impl FnOnce(&mut dyn Read) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut zip = self.0.clone();
        let file = zip.by_index(index).map_err(unreadable)?;
        consume(&mut AsDeclared { left: file.size(), file })
    }
}

/// A zip has no way to declare any other encoding for a name.
pub(in crate::content) fn entry_name(raw: &[u8]) -> Result<&str, Problem> {
    str::from_utf8(raw).map_err(|_| {
        Problem::said("encoding.zip_name", &[&String::from_utf8_lossy(raw)])
            .with_told_help(|language| language.say("encoding.zip_again"))
    })
}

fn leads_outside(name: &str) -> bool {
    let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    has_drive || name.starts_with(['/', '\\']) || parts(name).any(|part| part == "..")
}

fn unreadable(error: ZipError) -> Problem {
    let help = "a mod is a folder, a zip, or a file whose name ends in `.lua`".to_owned();
    let cause = match error {
        ZipError::InvalidArchive(_) => "it is cut short, damaged, or another kind of file".into(),
        other => other.to_string(),
    };
    Problem::error(format!("this is not a zip that can be read: {cause}")).with_help(help)
}

/// A file that is opened when it is first used. A clone starts closed.
struct FileOnDemand {
    path: Arc<Path>,
    open: Option<BufReader<Box<dyn Source>>>,
}

impl FileOnDemand {
    fn opened(&mut self) -> io::Result<&mut BufReader<Box<dyn Source>>> {
        let file = match self.open.take() {
            Some(file) => file,
            None => BufReader::new(storage::open(&self.path)?),
        };
        Ok(self.open.insert(file))
    }
}

impl Clone for FileOnDemand {
    fn clone(&self) -> Self {
        Self { path: self.path.clone(), open: None }
    }
}

impl Read for FileOnDemand {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.opened()?.read(buffer)
    }
}

impl Seek for FileOnDemand {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.opened()?.seek(to)
    }
}

/// The limits were checked against the sizes that the zip declares, so it is held to them.
struct AsDeclared<R> {
    file: R,
    left: u64,
}

impl<R: Read> Read for AsDeclared<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        let left = self.left.checked_sub(count as u64);
        self.left = left.ok_or_else(|| io::Error::other("it is larger than the zip says"))?;
        Ok(count)
    }
}
