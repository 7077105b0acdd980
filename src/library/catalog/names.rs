//! Comparing the names that people type with ids.

pub(super) fn same_name(one: &str, other: &str) -> bool {
    one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

/// Whether `name` is `id`, or its last part.
pub fn answers_to(id: &str, name: &str) -> bool {
    same_name(id, name) || same_name(last_part(id), name)
}

pub(super) fn last_part(id: &str) -> &str {
    id.rsplit('/').next().unwrap_or(id)
}
