//! All that the player has chosen about a theme of photos, and the edits of that.

use serde::{Deserialize, Serialize};

use super::crop::Crop;
use super::frame::PhotoFrame;
use crate::model::MAX_KINDS;

pub const MAX_PHOTOS: usize = MAX_KINDS as usize;
pub(super) const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhotoList {
    format: u32,
    pub style: Style,
    /// The first is the face of kind 1.
    pub photos: Vec<Photo>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Photo {
    /// It follows from the pixels, so a file's name matters to nothing and goes nowhere.
    pub id: u64,
    /// What a screen reader calls its tile. Empty if the player has given none.
    pub name: String,
    pub crop: Crop,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    /// Empty if the player has given none.
    pub name: String,
    pub frame: PhotoFrame,
    pub backdrop: Backdrop,
    /// Whether the photos also go on the stones and pieces of board games.
    pub pieces: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Backdrop {
    #[default]
    OfLevel,
    /// One of the default theme's.
    Scene(String),
    /// All of a photo. It stays when that photo's tile is removed.
    Photo { id: u64, is_cut_out: bool, quarter_turns: u8 },
}

/// Each names a photo by its id, so that it still applies after another window has edited the list.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// At this index, or at the end.
    Insert(usize, Photo),
    Remove(u64),
    Move(u64, usize),
    Crop(u64, Crop),
    NamePhoto(u64, String),
    Name(String),
    Frame(PhotoFrame),
    Backdrop(Backdrop),
    Pieces(bool),
}

impl Photo {
    pub fn as_backdrop(&self) -> Backdrop {
        Backdrop::Photo {
            id: self.id,
            is_cut_out: self.crop.is_cut_out,
            quarter_turns: self.crop.quarter_turns,
        }
    }

    pub(super) fn original_path(&self) -> String {
        original_path(self.id, self.crop.is_cut_out)
    }
}

pub(super) fn original_path(id: u64, is_cut_out: bool) -> String {
    format!("originals/{id:016x}.{}", extension(is_cut_out))
}

pub(super) fn extension(is_cut_out: bool) -> &'static str {
    if is_cut_out { "png" } else { "jpg" }
}

impl PhotoList {
    pub fn new(style: Style) -> Self {
        Self { format: FORMAT, style, photos: Vec::new() }
    }

    pub fn index_of(&self, id: u64) -> Option<usize> {
        self.photos.iter().position(|photo| photo.id == id)
    }

    /// Of the photos that it uses.
    pub(super) fn original_paths(&self) -> Vec<String> {
        let mut paths: Vec<_> = self.photos.iter().map(Photo::original_path).collect();
        if let Backdrop::Photo { id, is_cut_out, .. } = self.style.backdrop {
            paths.push(original_path(id, is_cut_out));
        }
        paths
    }

    /// Returns the edit that undoes it, or `None` if it changed nothing.
    pub(super) fn apply(&mut self, edit: &Edit) -> Option<Edit> {
        use std::mem::replace;
        let undoing = match edit.clone() {
            Edit::Insert(_, photo)
                if self.index_of(photo.id).is_some() || self.photos.len() >= MAX_PHOTOS =>
            {
                return None;
            }
            Edit::Insert(index, photo) => {
                let id = photo.id;
                self.photos.insert(index.min(self.photos.len()), photo);
                Edit::Remove(id)
            }
            Edit::Remove(id) => {
                let index = self.index_of(id)?;
                Edit::Insert(index, self.photos.remove(index))
            }
            Edit::Move(id, to) => {
                let from = self.index_of(id)?;
                let photo = self.photos.remove(from);
                self.photos.insert(to.min(self.photos.len()), photo);
                Edit::Move(id, from)
            }
            Edit::Crop(id, crop) => Edit::Crop(id, replace(&mut self.photo_mut(id)?.crop, crop)),
            Edit::NamePhoto(id, name) => Edit::NamePhoto(id, replace(&mut self.photo_mut(id)?.name, name)),
            Edit::Name(name) => Edit::Name(replace(&mut self.style.name, name)),
            Edit::Frame(frame) => Edit::Frame(replace(&mut self.style.frame, frame)),
            Edit::Backdrop(backdrop) => Edit::Backdrop(replace(&mut self.style.backdrop, backdrop)),
            Edit::Pieces(are_on) => Edit::Pieces(replace(&mut self.style.pieces, are_on)),
        };
        (undoing != *edit).then_some(undoing)
    }

    fn photo_mut(&mut self, id: u64) -> Option<&mut Photo> {
        self.photos.iter_mut().find(|photo| photo.id == id)
    }
}

impl Edit {
    /// Whether the two are letters of one name, and so one step of undo.
    pub(super) fn goes_on_from(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::NamePhoto(one, _), Self::NamePhoto(other, _)) => one == other,
            (one, other) => matches!((one, other), (Self::Name(_), Self::Name(_))),
        }
    }
}
