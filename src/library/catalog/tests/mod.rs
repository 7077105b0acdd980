mod chess;
mod finding;
mod go;
mod identity;
mod installing;
mod media;
mod merging;
mod positions;
mod reading;
mod sharing;
mod shipped;
mod shipped_games;
mod shipped_modifiers;
mod sudoku;
mod xiangqi;

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::*;
use crate::content::{Files, MIB, Pack, write_atomic};
use crate::library::bin;
use crate::problem::Problem;
use crate::rules::Rng;
use crate::text::Language;

const LEVEL: &str = "return { rows = 2, cols = 2 }";
const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#;

/// An author's folder and a player's home, side by side.
struct Desk {
    root: TempDir,
    home: Home,
}

impl Desk {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        Self { home: Home::at(root.path().join("玩家 home")), root }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn folder(&self, name: &str, files: &[(&str, &str)]) -> PathBuf {
        write_all(&self.path(name), files);
        self.path(name)
    }

    fn zip(&self, name: &str, files: &[(&str, &str)]) -> PathBuf {
        write_atomic(self.path(name), zipped(files)).unwrap();
        self.path(name)
    }

    fn install(&self, path: &Path) -> Result<PackInfo, Problem> {
        install(&self.home, path)
    }

    fn found(&self, name: &str) -> String {
        find_level(&self.home, name).map_or_else(|problem| problem.one_line(), |script| script.id)
    }

    fn listed(&self, id: &str) -> PackInfo {
        Catalog::scan(&self.home).pack(id).unwrap().clone()
    }

    fn mods(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let paths = fs::read_dir(self.home.mods()).into_iter().flatten().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
    }
}

fn write_all(root: &Path, files: &[(&str, &str)]) {
    files.iter().for_each(|(path, text)| write_atomic(root.join(path), text).unwrap());
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored))
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
    bytes
}

/// Rewrites the unpacked size that the directory of a zip gives for its last file.
fn declaring(mut zip: Vec<u8>, size: u64) -> Vec<u8> {
    let header = zip.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    zip[header + 24..header + 28].copy_from_slice(&u32::try_from(size).unwrap().to_le_bytes());
    zip
}

fn level_ids(pack: &PackInfo) -> Vec<&str> {
    pack.levels().map(|info| info.script.id.as_str()).collect()
}

fn theme_ids(pack: &PackInfo) -> Vec<&str> {
    pack.themes.iter().map(|info| info.id.as_str()).collect()
}

fn refusal<T>(result: Result<T, Problem>) -> String {
    result.err().expect("a refusal").one_line()
}
