//! The level key `faces`, which gives each kind its own words or pictures.

use std::collections::BTreeMap;

use super::{Keys, Value};
use crate::model::{Board, Face, MAX_KINDS, MediaFiles};

const MAX_FACES_OF_A_KIND: usize = 32;

/// For each kind that has any, the faces that its tiles take in turn.
#[derive(Debug, Default)]
pub struct Faces(BTreeMap<u8, Vec<Face>>);

impl Faces {
    pub fn read(keys: &mut Keys) -> Self {
        let media = keys.context.media.clone();
        keys.parse("faces", |value| Self::parse(value, &media)).unwrap_or_default()
    }

    fn parse(value: &Value, media: &MediaFiles) -> Result<Self, String> {
        let entries = value.numbered().ok_or("it is a table by kind, as in `{ [1] = \"cat\" }`")?;
        let mut by_kind = BTreeMap::new();
        for (kind, entry) in entries {
            if !(1..=MAX_KINDS.into()).contains(&kind) {
                return Err(format!("there is no kind {kind}; kinds go from 1 to the limit of {MAX_KINDS}"));
            }
            let listed = match entry {
                Value::List(faces) if !faces.is_empty() => faces.as_slice(),
                one => std::slice::from_ref(one),
            };
            if listed.len() > MAX_FACES_OF_A_KIND {
                return Err(format!("kind {kind} is past the limit of {MAX_FACES_OF_A_KIND} faces"));
            }
            let faces: Result<_, _> = listed.iter().map(|face| Face::read(face, media)).collect();
            by_kind.insert(kind as u8, faces.map_err(|cause| format!("for kind {kind}, {cause}"))?);
        }
        Ok(Self(by_kind))
    }

    pub fn kinds(&self) -> impl Iterator<Item = u8> {
        self.0.keys().copied()
    }

    /// The face that the first tile of `kind` gets.
    pub fn first_of(&self, kind: u8) -> Option<&Face> {
        self.0.get(&kind)?.first()
    }

    /// Gives a face to each tile that has none yet, row by row. A tile takes whichever face of its
    /// kind is rarest on the board, so a word and its translation stay equally common.
    pub fn dress(&self, board: &mut Board) {
        if self.0.is_empty() {
            return;
        }
        let bare = board.tiles().filter(|(_, tile)| tile.marks().face.is_none());
        let bare: Vec<_> =
            bare.filter_map(|(cell, tile)| Some((cell, tile.kind, self.0.get(&tile.kind)?))).collect();
        let mut counts_by_kind = BTreeMap::new();
        for (cell, kind, faces) in bare {
            let counts = counts_by_kind.entry(kind).or_insert_with(|| count_shown(board, kind, faces));
            let rarest = (0..faces.len()).min_by_key(|&index| counts[index]).unwrap_or(0);
            counts[rarest] += 1;
            if let Some(tile) = board.tile_mut(cell) {
                tile.marks_mut().face = Some(faces[rarest].clone());
            }
        }
    }
}

/// How many tiles of `kind` show each of `faces`.
fn count_shown(board: &Board, kind: u8, faces: &[Face]) -> Vec<usize> {
    let count = |face: &Face| {
        board
            .tiles()
            .filter(|(_, tile)| tile.kind == kind && tile.marks().face.as_ref() == Some(face))
            .count()
    };
    faces.iter().map(count).collect()
}
