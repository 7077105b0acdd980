//! The system's fonts. They are mapped, not read, since a CJK font is large.

mod shaping;

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use ab_glyph::{Font, FontRef};

pub use self::shaping::{FontInFile, shape};

static SYSTEM: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| Mutex::new(SystemFonts::list()));

/// Best first: families that draw Simplified Chinese in a plain style.
const PREFERRED: [&str; 8] =
    ["Sans CJK SC", "Sans SC", "PingFang SC", "Microsoft YaHei", "WenQuanYi", "Hei", "CJK", "Sans"];

/// `None` if no font on this system has `character`.
pub fn face_for(character: char) -> Option<FontInFile> {
    SYSTEM.lock().unwrap_or_else(PoisonError::into_inner).find(character)
}

struct SystemFonts {
    /// Best last.
    unopened: Vec<(PathBuf, u32)>,
    opened: Vec<FontInFile>,
    answers: HashMap<char, Option<FontInFile>>,
}

impl SystemFonts {
    fn list() -> Self {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        let mut faces: Vec<_> = database.faces().filter(|face| face.style == fontdb::Style::Normal).collect();
        faces.sort_by_key(|face| {
            let named = |part: &&str| face.families.iter().any(|(family, _)| family.contains(part));
            let rank = PREFERRED.iter().position(named).unwrap_or(PREFERRED.len());
            std::cmp::Reverse((rank, face.monospaced, face.weight.0.abs_diff(400)))
        });
        let path_of = |face: &fontdb::FaceInfo| match &face.source {
            fontdb::Source::File(path) => Some((path.clone(), face.index)),
            _ => None,
        };
        Self {
            unopened: faces.into_iter().filter_map(path_of).collect(),
            opened: Vec::new(),
            answers: HashMap::new(),
        }
    }

    fn find(&mut self, character: char) -> Option<FontInFile> {
        if let Some(&answer) = self.answers.get(&character) {
            return answer;
        }
        // A colour emoji font has the character but no outline for it.
        let draws = |FontInFile { face, .. }: &FontInFile| {
            face.glyph_id(character).0 != 0
                && (character.is_whitespace() || face.outline(face.glyph_id(character)).is_some())
        };
        let mut found = self.opened.iter().copied().find(draws);
        while found.is_none()
            && let Some((path, index)) = self.unopened.pop()
        {
            let face = open(&path, index);
            self.opened.extend(face);
            found = face.filter(draws);
        }
        *self.answers.entry(character).or_insert(found)
    }
}

/// Each is opened at most once, and stays for the life of the program.
fn open(path: &Path, index: u32) -> Option<FontInFile> {
    // SAFETY: installed fonts are replaced, not edited in place, so the mapping stays as it is.
    let bytes = unsafe { memmap2::Mmap::map(&File::open(path).ok()?) }.ok()?;
    let face = FontRef::try_from_slice_and_index(Box::leak(Box::new(bytes)), index).ok()?;
    Some(FontInFile { face: Box::leak(Box::new(face)), index })
}
