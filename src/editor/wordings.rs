//! Tells the author's own words from those that came with a copied level.

use super::document::Document;
use super::own_pack::OwnPack;
use crate::library::catalog::{Catalog, LevelInfo};
use crate::text::{Language, Text};

/// Whether the key's wordings in the languages that are not shown came with the level that this is a copy
/// of. They go when the author retypes the text, or players of those languages would see the original's.
pub fn has_borrowed_wordings(
    document: &Document,
    key: &str,
    language: Language,
    catalog: Option<&Catalog>,
) -> bool {
    let Some(file) = document.file() else { return true };
    let Some(own_pack) = file.parent().and_then(OwnPack::open) else { return false };
    let text = document.text(key);
    let others: Vec<_> = text.0.iter().filter(|(_, wording)| *wording != text.get(language)).collect();
    let has_them = |theirs: &Text| others.iter().all(|&(code, wording)| theirs.0.get(code) == Some(wording));
    let lends = |info: &LevelInfo| has_them(&info.level.name) || has_them(&info.level.description);
    let packs = catalog.iter().flat_map(|catalog| &catalog.packs);
    packs.filter(|pack| pack.id != own_pack.id()).flat_map(|pack| pack.levels()).any(lends)
}
