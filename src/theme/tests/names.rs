use std::collections::BTreeSet;

use super::*;
use crate::model::MAX_KINDS;
use crate::text::Language;

#[test]
fn a_tile_is_called_by_its_given_name_or_else_by_its_file() {
    let manifest = "(\n names: { 1: (en: \"Rex\", zh: \"旺财\"), 9: \"Nobody\" },\n)";
    let Made { theme, problems, .. } =
        &make([("a.png", png(RED)), ("old_cat.png", png(GREEN)), ("theme.ron", manifest.into())]);
    assert_problems(problems, &["kind 9 has a name in `names`, but no picture"]);
    assert_eq!(
        [1, 2, 3].map(|kind| theme.tile_name(kind, Language::English)),
        ["Rex", "old cat", "Rex in a circle"]
    );
    assert_eq!(theme.tile_name(1, Language::Chinese), "旺财");
}

#[test]
fn two_pictures_of_one_name_are_told_apart() {
    let manifest = "(names: { 1: \"Rex\", 2: \"Rex\" })";
    let made = make([("a.png", png(RED)), ("b.png", png(GREEN)), ("theme.ron", manifest.into())]);
    assert_eq!([1, 2].map(|kind| made.theme.tile_name(kind, Language::English)), ["Rex", "Rex 2"]);
}

#[test]
fn every_shipped_theme_names_every_kind_in_both_languages() {
    for id in ["default", "contrast", "mahjong"] {
        let theme = Theme::load(id, &Files::builtin_themes().subtree(id)).0;
        for language in [Language::English, Language::Chinese] {
            let names: BTreeSet<_> = (1..=MAX_KINDS).map(|kind| theme.tile_name(kind, language)).collect();
            assert_eq!(names.len(), usize::from(MAX_KINDS), "{id}");
            let is_wrong = |name: &&String| {
                name.contains(|c: char| {
                    c.is_ascii_digit() || c.is_ascii_alphabetic() && language == Language::Chinese
                })
            };
            assert_eq!(names.iter().find(is_wrong), None, "{id}");
        }
    }
}
