//! Comparing the names that people type with ids.

pub(super) fn same_name(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

/// Whether `name` is `id`, or its last part.
pub fn answers_to(id: &str, name: &str) -> bool {
    same_name(id, name) || same_name(last_part(id), name)
}

pub fn last_part(id: &str) -> &str {
    id.rsplit('/').next().unwrap_or(id)
}

/// A file's name without what a browser or a file manager adds to a second copy, such as ` (1)`.
pub(super) fn without_copy_mark(name: &str) -> &str {
    let numbered = name.strip_suffix(')').and_then(|open| open.rsplit_once('('));
    // A year in brackets is part of the name.
    let plain = numbered.filter(|(_, number)| number.parse::<u8>().is_ok()).map_or(name, |(plain, _)| plain);
    let plain = plain.trim_end();
    let marks = [" - Copy", " copy", " - 副本", " 副本"];
    let plain = marks.iter().find_map(|mark| plain.strip_suffix(mark)).unwrap_or(plain);
    if plain.is_empty() { name } else { plain }
}

/// `frost` for `frost-1.2` and `frost_v2`.
pub(super) fn without_version(name: &str) -> &str {
    let plain = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let before_mark = plain.strip_suffix(['v', 'V']).filter(|rest| rest.ends_with(['-', '_', ' ']));
    before_mark.unwrap_or(plain).trim_end_matches(['-', '_', ' '])
}

/// The first of `wanted`, `wanted-2`, `wanted-3`… that is not taken.
pub(super) fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut name, mut number) = (wanted.to_owned(), 1);
    while is_taken(&name) {
        number += 1;
        name = format!("{wanted}-{number}");
    }
    name
}

/// Whether [`free_name`] could have given `name` in place of `wanted`.
pub(super) fn is_numbered_form(name: &str, wanted: &str) -> bool {
    name.rsplit_once('-')
        .is_some_and(|(plain, number)| same_name(plain, wanted) && number.parse::<u32>().is_ok())
}
