//! Giving a level a theme of photos.

use super::ENOUGH_PHOTOS;
use super::store::PhotoTheme;
use crate::editor::document::{Document, Refused};
use crate::editor::drawing::{DEALT, Drawing};
use crate::editor::game_kind::GameKind;
use crate::editor::properties::Property;
use crate::editor::starts::Start;
use crate::level::{Look, Value};
use crate::text::Language;

/// More kinds than this leave too few pairs on most boards.
const MOST_DEALT_KINDS: usize = 36;

/// A link level that shows the theme, and is ready to play.
pub fn new_level(theme: &PhotoTheme, language: Language) -> Result<Document, Refused> {
    let (mut level, list) = (Start::Link.document(language), theme.list());
    let (rows, cols) = if list.photos.len() <= 12 { (6, 8) } else { (8, 10) };
    level.draw(&Drawing::filled(rows, cols, DEALT))?;
    let name = Some(list.style.name.trim()).filter(|name| !name.is_empty());
    let name = name.map_or_else(|| language.say("pictures.my_pictures"), String::from);
    level.set(&Property::Name.changes(Some(Value::String(name))))?;
    name_theme(&mut level, &theme.id())?;
    deal_kinds(&mut level, list.photos.len().max(ENOUGH_PHOTOS));
    Ok(level)
}

pub fn theme_key(level: &Document) -> Option<String> {
    level.value(Property::Theme.key()).and_then(Value::wording)
}

pub fn name_theme(level: &mut Document, id: &str) -> Result<(), Refused> {
    level.set(&Property::Theme.changes(Some(Value::String(id.into()))))
}

/// Has a link level deal one kind for each photo, unless its author or its script chooses the kinds.
pub fn deal_kinds(level: &mut Document, photos: usize) {
    let is_a_count = !matches!(level.value(Property::Tiles.key()), Some(Value::List(_)));
    if !has_pieces(level) && is_a_count && level.value("faces").is_none() && photos >= ENOUGH_PHOTOS {
        let count = Value::Integer(photos.min(MOST_DEALT_KINDS) as i64);
        level.set(&Property::Tiles.changes(Some(count))).ok();
    }
}

/// Whether it is a board game, whose stones or pieces are what the photos are for.
pub fn has_pieces(level: &Document) -> bool {
    level.game() != GameKind::Link
}

/// How many kinds of piece a board game has, as far as its keys tell.
pub fn kinds_of_piece(level: &Document) -> Option<usize> {
    let loaded = level.level().ok().filter(|_| has_pieces(level))?;
    let faces = level.value("faces").and_then(Value::numbered).unwrap_or_default();
    let with_faces = faces.iter().map(|&(kind, _)| kind as usize).max();
    let stones = usize::from(*loaded.player_counts.end());
    match loaded.traits.look {
        Look::Stones | Look::Squares => Some(with_faces.unwrap_or(0).max(stones)),
        // Kinds with no face show the theme's, however many there are.
        Look::Tiles | Look::Cards => with_faces.filter(|&last| last == faces.len()),
    }
}
