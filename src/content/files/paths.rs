//! Paths inside a pack.

pub(super) fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))
}

/// What a path is looked up by, whatever its letter case and slashes.
pub(super) fn key(path: &str) -> String {
    parts(path).map(str::to_lowercase).collect::<Vec<_>>().join("/")
}

/// What systems and editors leave among people's files.
pub fn is_litter(name: &str) -> bool {
    let known = ["__MACOSX", "Thumbs.db", "desktop.ini", "Icon\r"];
    name.starts_with('.')
        || name.ends_with('~')
        || known.iter().any(|litter| name.eq_ignore_ascii_case(litter))
}
